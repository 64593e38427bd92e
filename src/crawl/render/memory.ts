import { readFile } from 'node:fs/promises';
import type { Browser } from 'playwright-core';

const MOST_PAGE_KIB = 1024 * 1024;
const EVERY_MS = 250;

/** Ends any page's process that outgrows its limit, as V8 bounds neither buffers nor elements. Only Linux tells. */
export async function boundMemory(browser: Browser): Promise<void> {
  if (process.platform !== 'linux') return;
  const session = await browser.newBrowserCDPSession();
  async function look(): Promise<void> {
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    for (const { id, type } of processInfo) {
      const status = type === 'renderer' ? await readFile(`/proc/${id}/status`, 'utf8').catch(() => '') : '';
      if (Number(/RssAnon:\s*(\d+)/.exec(status)?.[1]) > MOST_PAGE_KIB) process.kill(id, 'SIGKILL');
    }
  }
  const timer = setInterval(() => void look().catch(() => {}), EVERY_MS).unref();
  browser.on('disconnected', () => clearInterval(timer));
}
