// Real Chromium, which can reach nothing but loopback.
import axe from 'axe-core';
import { chromium, firefox } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { trustingFlag } from '../../support/https.js';
import { program } from './installed.js';

export const WIDE = { width: 1280, height: 900 };
export const PHONE = { width: 360, height: 740 };

export const launchChromium = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? program('chromium', 'chromium-browser'),
    args: [
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      ...(process.env.BEHIND_HTTPS ? [trustingFlag()] : []),
    ],
  });

/** Playwright sets a colour scheme for every context, with a command that Firefox ESR lacks. */
async function launchFirefox() {
  const browser = await firefox.launch({
    channel: 'moz-firefox',
    executablePath: process.env.FIREFOX,
    firefoxUserPrefs: { 'dom.confirm_repost.testing.always_accept': true },
  });
  const session = browser._connection.toImpl(browser)._browserSession;
  const send = session.send.bind(session);
  session.send = async (command, fields) => (command.endsWith('MediaFeaturesOverride') ? {} : send(command, fields));
  return browser;
}

/**
 * One browser for the file. The function opens a tab, and fails its test if that asks another origin for anything,
 * breaks the Content-Security-Policy or throws.
 */
export function useChromium() {
  let browser;
  beforeAll(async () => (browser = await (process.env.FIREFOX ? launchFirefox : launchChromium)()) && undefined);
  afterAll(() => browser?.close());
  return async function open(url, options = {}) {
    const context = await browser.newContext({ viewport: WIDE, ignoreHTTPSErrors: true, ...options });
    const page = await context.newPage();
    const faults = [];
    page.on(
      'request',
      (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()),
    );
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

/** Waits until no part of the view is still being worked out. */
export async function settled(page) {
  await page.waitForLoadState();
  await page.locator('[data-pending], [aria-busy]').first().waitFor({ state: 'detached', timeout: 60_000 });
}

/** Presses a button or follows a link, and waits for the view that answers. */
export async function press(page, name, within = page) {
  const control = within.getByRole('button', { name }).or(within.getByRole('link', { name }));
  await Promise.all([page.waitForEvent('load'), control.first().click()]);
  await settled(page);
}

/** In Firefox, `fill` adds to what a number's field holds. */
export async function retype(field, text) {
  await field.press('ControlOrMeta+a');
  await field.pressSequentially(text);
}

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('link', { name }).click()]);
  return download;
}

export const textOf = async (page, selector = 'main') =>
  (await page.locator(selector).first().innerText()).replace(/\s+/g, ' ');

/** What axe finds serious or critical, and whether the view is wider than the screen. */
export async function accessibilityFaults(page) {
  await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate('axe.run({ preload: false, resultTypes: ["violations"] })');
  expect(passes.map(({ id }) => id)).toContain('color-contrast');
  const faults = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  const isTooWide = await page.evaluate('document.documentElement.scrollWidth > innerWidth');
  return isTooWide ? [...faults, 'It scrolls sideways.'] : faults;
}
