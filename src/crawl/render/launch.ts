import type * as Playwright from 'playwright-core';
import { packageOnDemand } from '../../util/on-demand.js';

const JAVASCRIPT_HEAP_MB = 512;
const STARTING_MS = 60_000;

/**
 * The browser can reach no address at all: its requests are intercepted, and made by the scan. So whatever slips past
 * the interception, such as a socket or a shared worker's request, fails.
 */
const FLAGS = [
  // This holds for literal addresses too.
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--no-proxy-server',
  // WebRTC asks no resolver. Chrome and its headless shell each have their own name for this.
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--disable-gpu',
  `--js-flags=--max-old-space-size=${JAVASCRIPT_HEAP_MB}`,
];

const SECRET = /^(?:PAGEPRINT_|PG)|_PROXY$/i;

export async function launchBrowser(executablePath: string): Promise<Playwright.Browser> {
  const { chromium } = (await packageOnDemand('playwright-core')) as typeof Playwright;
  return chromium.launch({
    executablePath,
    args: FLAGS,
    ignoreDefaultArgs: ['--disable-popup-blocking'],
    // Chromium does not start as root with it.
    chromiumSandbox: process.getuid?.() !== 0,
    env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !SECRET.test(name))),
    timeout: STARTING_MS,
    // A scan that is interrupted has work to commit first.
    ...{ handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false },
  });
}

/** Playwright's own message has the whole command line and the browser's log. */
export function whyNotStarted(error: unknown, executablePath: string): string {
  const message = error instanceof Error ? error.message : String(error);
  const cause = /sandbox(?:ing)? failed|no usable sandbox|namespace/i.test(message)
    ? 'its sandbox needs user namespaces, which this system or container forbids'
    : (/\[err\] (.+)/.exec(message)?.[1] ?? message.split('\n', 1)[0].replace(/^browserType\.launch: /, ''));
  return `${executablePath} did not start: ${cause}`;
}
