// The requests of one page while it is rendered, and how much of its time it has used.
import { md5 } from '../../core/fingerprint/md5.js';
import { normaliseUrl, originOf } from '../../util/url.js';
import { answered } from '../fetch/replies.js';
import { FetchFailure } from '../fetch/transport.js';
import { isSameSite } from '../scan/scope.js';
import { isLoaded, type Loading, type Resource, type ResourceRequest } from './resources.js';

const MOST_REQUESTS = 1000;
const MOST_BYTES = 128 * 1024 * 1024;

export interface Requester {
  url: string;
  html: string;
  load(request: ResourceRequest, signal: AbortSignal): Loading;
}

/** A script, or data for one, that the page did not get. */
export interface Missing {
  url: string;
  failure: FetchFailure;
}

export class PageRequests {
  /** Those under way. */
  open = 0;
  /** Where a script has sent the visitor. */
  redirect: string | undefined;
  missing: Missing | undefined;
  readonly #page: Requester;
  readonly #halt: AbortController;
  readonly #seen = new Set<string>();
  #count = 0;
  #bytes = 0;
  #queued = 0;
  #usedMs = 0;
  #countedAt = performance.now();
  #activeAtMs = 0;

  /** `halt` is aborted with any failure that is the scan's, and not the page's. */
  constructor(page: Requester, halt: AbortController) {
    this.#page = page;
    this.#halt = halt;
  }

  /** Waiting for a turn at a host is our doing, and does not count. */
  usedMs(): number {
    const now = performance.now();
    if (this.#queued === 0) this.#usedMs += now - this.#countedAt;
    this.#countedAt = now;
    return this.#usedMs;
  }

  /** Since the last answer to a request that it had not made before. */
  quietMs(): number {
    return this.usedMs() - this.#activeAtMs;
  }

  /** Undefined refuses it. */
  async answer(request: ResourceRequest, isMainFrame: boolean): Promise<Resource | undefined> {
    const { url: page, html } = this.#page;
    const url = normaliseUrl(request.url) ?? '';
    const isNavigation = request.type === 'Document' && isMainFrame;
    if (isNavigation && this.#count === 0) {
      this.#count += 1;
      const headers = [{ name: 'content-type', value: 'text/html; charset=utf-8' }];
      return { status: 200, headers, body: Buffer.from(html).toString('base64') };
    }
    if (isNavigation && request.method === 'GET' && url !== page && url !== '') this.redirect ??= url;
    // What a frame shows is no part of the page, but the page may wait for one of its own.
    const isStray = request.type === 'Document' && !(isMainFrame ? url === page : isSameSite(url, page));
    if (isStray || this.#count === 0 || !isLoaded(request, page)) return undefined;
    if ((this.#count += 1) > MOST_REQUESTS || this.#bytes > MOST_BYTES) {
      this.#miss(request, new FetchFailure('lasting', 'is past the 1,000 requests and 128 MB that a page may have'));
      return undefined;
    }
    // The cookies that the page has set stay with its origin.
    const { cookie: _cookie, ...others } = request.headers;
    return this.#load(originOf(url) === originOf(page) ? request : { ...request, headers: others });
  }

  async #load(request: ResourceRequest): Promise<Resource | undefined> {
    const key = md5(`${request.url} ${Buffer.from(request.body ?? []).toString()}`);
    const isNew = !this.#seen.has(key);
    this.#seen.add(key);
    const { started, answer } = this.#page.load(request, this.#halt.signal);
    this.usedMs();
    this.open += 1;
    this.#queued += 1;
    await started;
    this.usedMs();
    this.#queued -= 1;
    try {
      const resource = await answer;
      const { status, body } = resource;
      this.#bytes += (body.length * 3) / 4;
      if (status >= 400) this.#miss(request, new FetchFailure('lasting', answered(status), status));
      return resource;
    } catch (error) {
      if (error instanceof FetchFailure) this.#miss(request, error);
      else this.#halt.abort(error);
      return undefined;
    } finally {
      this.open -= 1;
      if (isNew) this.#activeAtMs = this.usedMs();
    }
  }

  /** A failure that may pass says most. */
  #miss({ url, type }: ResourceRequest, failure: FetchFailure): void {
    if (type === 'Stylesheet' || type === 'Document' || this.missing?.failure.kind === 'passing') return;
    // Its query may hold a key.
    if (this.missing === undefined || failure.kind === 'passing') this.missing = { url: url.split('?', 1)[0], failure };
  }
}
