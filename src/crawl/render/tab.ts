// One tab, with a process and a storage of its own. Playwright's `route` would not see where a redirect leads, so
// requests are intercepted through the DevTools protocol.
import type { Browser, BrowserContext, CDPSession } from 'playwright-core';
import { READ_LIMIT_BYTES } from '../../core/extract/extract.js';
import { originOf } from '../../util/url.js';
import { FetchFailure } from '../fetch/transport.js';
import { onAbort, sleep, unlessAborted, waitInWords } from '../fetch/waiting.js';
import { stateOfPage, takeSnapshot, watchTimers, type PageState } from './in-page.js';
import { PageRequests, type Missing, type Requester } from './page-requests.js';

/** In milliseconds of the page's own time. */
export const DEFAULT_PATIENCE = {
  /** After its last request, for its timers and for text that still changes. */
  timersMs: 2000,
  /** The same, while it has next to no text. */
  bareMs: 5000,
  /** A page that has text is then taken as it is, with whatever requests it keeps open. Its own data gets twice this. */
  settlingMs: 10_000,
  longestMs: 30_000,
};

export type Patience = typeof DEFAULT_PATIENCE;

/** Tall, as Googlebot's is, for what is drawn only once it is in sight. */
const VIEWPORT = { width: 1280, height: 4000 };

const BARE_CHARACTERS = 150;
const LOOK_EVERY_MS = 30;
const CLEARING_MS = 2000;

export interface PageToRender extends Requester {
  userAgent: string;
  signal: AbortSignal;
}

/** `url` is the address that its scripts have given the page. There is no `html` if they left it. */
export type Rendered = { url: string; html?: string; missing?: Missing };

interface PausedRequest {
  requestId: string;
  frameId: string;
  resourceType: string;
  request: { url: string; method: string; headers: Record<string, string>; postDataEntries?: { bytes?: string }[] };
}

const unrendered = (cause: string): FetchFailure => new FetchFailure('lasting', `could not be rendered: ${cause}`);

export class Tab {
  readonly #context: BrowserContext;
  readonly #session: CDPSession;
  readonly #mainFrame: string;
  readonly #ended = new AbortController();
  #requests: PageRequests | undefined;
  #origin = '';

  private constructor(context: BrowserContext, session: CDPSession, mainFrame: string) {
    this.#context = context;
    this.#session = session;
    this.#mainFrame = mainFrame;
  }

  static async open(browser: Browser, userAgent: string): Promise<Tab> {
    const options = { userAgent, viewport: VIEWPORT, serviceWorkers: 'block', acceptDownloads: false } as const;
    const context = await browser.newContext(options);
    await context.addInitScript(watchTimers, DEFAULT_PATIENCE.timersMs);
    const page = await context.newPage();
    const session = await context.newCDPSession(page);
    const tab = new Tab(context, session, (await session.send('Page.getFrameTree')).frameTree.frame.id);
    const end = (): void => tab.#ended.abort(unrendered('it crashed its tab, or took too much memory'));
    page.on('crash', end).on('close', end);
    context.on('page', (popup) => void popup.close().catch(() => {}));
    session.on('Fetch.requestPaused', (paused) => void tab.#answer(paused).catch(() => {}));
    await session.send('Fetch.enable');
    return tab;
  }

  async render(page: PageToRender, patience: Patience): Promise<Rendered> {
    const halt = new AbortController();
    const requests = (this.#requests = new PageRequests(page, halt));
    this.#origin = originOf(page.url);
    const stopWatching = onAbort([page.signal, this.#ended.signal], (reason) => halt.abort(reason));
    const watchdog = setInterval(() => {
      if (requests.usedMs() > patience.longestMs)
        halt.abort(unrendered(`it was not ready after ${waitInWords(patience.longestMs)}`));
    }, 10 * LOOK_EVERY_MS);
    const rendering = this.#render(page.url, requests, patience, halt.signal).catch((error: unknown) => {
      throw error instanceof FetchFailure ? error : unrendered('the browser lost the page');
    });
    try {
      return await unlessAborted(rendering, [halt.signal, page.signal]);
    } finally {
      clearInterval(watchdog);
      stopWatching();
      this.#requests = undefined;
      halt.abort(unrendered('the page is over'));
    }
  }

  /** Leaves nothing of a page for the next. Gives whether the tab is fit for one. */
  async clear(): Promise<boolean> {
    const clearing = async (): Promise<void> => {
      await this.#session.send('Page.navigate', { url: 'about:blank' });
      // A page may hang as it is left.
      while ((await this.#evaluate(() => location.href, undefined)) !== 'about:blank') continue;
      await this.#session.send('Storage.clearDataForOrigin', { origin: this.#origin, storageTypes: 'all' });
    };
    return unlessAborted(clearing(), [AbortSignal.timeout(CLEARING_MS), this.#ended.signal]).then(
      () => true,
      () => false,
    );
  }

  close(): Promise<void> {
    return this.#context.close().catch(() => {});
  }

  async #render(url: string, requests: PageRequests, patience: Patience, signal: AbortSignal): Promise<Rendered> {
    const { errorText } = await this.#session.send('Page.navigate', { url });
    if (errorText !== undefined && requests.redirect === undefined) throw unrendered(errorText);
    for (let last: PageState | undefined; requests.redirect === undefined;) {
      await sleep(LOOK_EVERY_MS, [signal]);
      const isOverdue = requests.usedMs() > patience.settlingMs * (requests.awaitsOwnData ? 2 : 1);
      const before = !requests.isIdle && !isOverdue ? undefined : requests.quietMs();
      // There is no state between two documents, as when a page loads itself again.
      const state = before === undefined ? undefined : await this.#evaluate(stateOfPage, BARE_CHARACTERS);
      const quietMs = requests.quietMs();
      const isIdle = state?.isLoaded === true && requests.isIdle && quietMs >= (before ?? Infinity);
      if (state !== undefined && isOverdue && (!state.isBare || isIdle)) break;
      const isChanging = state?.hasTimers === true || state?.length !== last?.length;
      const owedMs = state?.isBare ? patience.bareMs : isChanging ? patience.timersMs : 0;
      if (isIdle && last !== undefined && quietMs >= owedMs) break;
      last = isIdle ? state : undefined;
    }
    if (requests.redirect !== undefined) return { url: requests.redirect, missing: requests.missing };
    requests.missOpenOnes();
    // One character past the limit is kept, by which the analysis knows that the page was cut.
    const snapshot = await this.#evaluate(takeSnapshot, READ_LIMIT_BYTES + 1);
    if (typeof snapshot?.html !== 'string' || !snapshot.url.startsWith('http')) throw unrendered('it left no document');
    return { ...snapshot, missing: requests.missing };
  }

  /** Undefined if the function throws, or its document goes away. */
  async #evaluate<Argument, Result>(
    work: (argument: Argument) => Result,
    argument: Argument,
  ): Promise<Awaited<Result> | undefined> {
    this.#ended.signal.throwIfAborted();
    const expression = `(${String(work)})(${JSON.stringify(argument)})`;
    const answer = await this.#session
      .send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true })
      .catch(() => undefined);
    return answer?.exceptionDetails === undefined ? (answer?.result.value as Awaited<Result>) : undefined;
  }

  async #answer({ requestId, frameId, resourceType: type, request }: PausedRequest): Promise<void> {
    const { url, method, postDataEntries } = request;
    const headers = Object.fromEntries(
      Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value]),
    );
    const body =
      postDataEntries && Buffer.concat(postDataEntries.map(({ bytes = '' }) => Buffer.from(bytes, 'base64')));
    const resource = await this.#requests?.answer({ url, method, type, headers, body }, frameId === this.#mainFrame);
    // A navigation that is aborted leaves the page in place, where any other failure would show an error.
    const refuse = (): Promise<unknown> =>
      this.#session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
    if (resource === undefined) return void (await refuse());
    const answer = { requestId, responseCode: resource.status, responseHeaders: resource.headers, body: resource.body };
    await this.#session.send('Fetch.fulfillRequest', { ...answer, responsePhrase: 'Answered' }).catch(refuse);
  }
}
