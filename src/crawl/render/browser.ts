import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { Browser as Chromium } from 'playwright-core';
import { FetchFailure } from '../fetch/transport.js';
import { unlessAborted } from '../fetch/waiting.js';
import { INSTALL_A_BROWSER, installedBrowser } from './installed.js';
import { launchBrowser, whyNotStarted } from './launch.js';
import { boundMemory } from './memory.js';
import { DEFAULT_PATIENCE, Tab, type PageToRender, type Patience, type Rendered } from './tab.js';

/** A page mostly waits, for its requests or its timers. */
const TABS = Math.min(8, 2 * availableParallelism());

/** After this long without a page the browser is closed, and one that did not start is tried again. */
const IDLE_MS = 30_000;

/** There is none, or it does not start. */
export class NoBrowser extends FetchFailure {
  constructor(readonly reason: string) {
    super('lasting', `could not be rendered: ${reason}`);
  }
}

/** The installed browser, which all the scans of a process share. It runs only while pages need it. */
export class Browser {
  readonly #path: () => string | undefined;
  readonly #patience: Patience;
  readonly #turns = pLimit(TABS);
  /** A tab that is used again keeps its process, and the scripts that it has compiled. */
  #idleTabs: { tab: Tab; owner: object }[] = [];
  #running: Promise<Chromium> | undefined;
  #idle: NodeJS.Timeout | undefined;

  /** Without a `path`, the usual places are searched. Null stands for no browser. */
  constructor(path?: string | null, patience: Partial<Patience> = {}) {
    this.#path = path === undefined ? installedBrowser : (): string | undefined => path ?? undefined;
    this.#patience = { ...DEFAULT_PATIENCE, ...patience };
  }

  get isInstalled(): boolean {
    return this.#path() !== undefined;
  }

  /** Tabs are shared only among the pages of one `owner`. It rejects with a FetchFailure if the page is at fault. */
  render(page: PageToRender, owner: object): Promise<Rendered> {
    const rendering = this.#turns(async () => {
      page.signal.throwIfAborted();
      clearTimeout(this.#idle);
      try {
        const browser = await this.#started();
        return await this.#renderIn(browser, page, owner).catch(async (error: unknown) => {
          // Another page may have brought the whole browser down.
          if (browser.isConnected() || page.signal.aborted) throw error;
          return this.#renderIn(await this.#started(), page, owner);
        });
      } finally {
        if (this.#turns.activeCount === 1) this.#idle = setTimeout(() => void this.close(), IDLE_MS).unref();
      }
    });
    return unlessAborted(rendering, [page.signal]);
  }

  async close(): Promise<void> {
    const running = this.#running;
    clearTimeout(this.#idle);
    [this.#running, this.#idleTabs] = [undefined, []];
    await running?.then((browser) => browser.close()).catch(() => {});
  }

  async #renderIn(browser: Chromium, page: PageToRender, owner: object): Promise<Rendered> {
    const at = this.#idleTabs.findIndex((idle) => idle.owner === owner);
    const [idle] = this.#idleTabs.splice(Math.max(0, at), 1) as ({ tab: Tab; owner: object } | undefined)[];
    if (at < 0) void idle?.tab.close();
    let tab = at < 0 ? undefined : idle?.tab;
    try {
      tab ??= await Tab.open(browser, page.userAgent).catch(() => {
        throw new FetchFailure('lasting', 'could not be rendered: the browser opened no tab');
      });
      const rendered = await tab.render(page, this.#patience);
      // A page that has left was not there to have its session's storage cleared.
      if (rendered.html !== undefined && (await tab.clear())) this.#idleTabs.push({ tab, owner });
      else void tab.close();
      return rendered;
    } catch (error) {
      void tab?.close();
      throw error;
    }
  }

  #started(): Promise<Chromium> {
    return (this.#running ??= this.#start());
  }

  async #start(): Promise<Chromium> {
    const path = this.#path();
    if (path === undefined) throw new NoBrowser(INSTALL_A_BROWSER);
    try {
      const browser = await launchBrowser(path);
      const running = this.#running;
      browser.on('disconnected', () => {
        if (this.#running === running) [this.#running, this.#idleTabs] = [undefined, []];
      });
      await boundMemory(browser);
      return browser;
    } catch (error) {
      throw new NoBrowser(whyNotStarted(error, path));
    }
  }
}
