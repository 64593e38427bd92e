// The requests of one page while it is rendered, and how much of its time it has used.
import { unescape } from 'node:querystring';
import { normaliseUrl, originOf, pathAndQueryOf, pathOf } from '../../util/url.js';
import { answered } from '../fetch/replies.js';
import { FetchFailure } from '../fetch/transport.js';
import { isSameSite } from '../scan/scope.js';
import { isLoaded, type Loading, type Resource, type ResourceRequest } from './resources.js';

const MOST_REQUESTS = 1000;
const MOST_BYTES = 128 * 1024 * 1024;

/** A page that asks for one path more often than this is polling it. */
const MOST_REPEATS = 5;

export interface Requester {
  url: string;
  html: string;
  /** The `Set-Cookie` headers that came with it. */
  cookies: string[];
  load(request: ResourceRequest, signal: AbortSignal): Loading;
}

/** A script, or data for one, that the page did not get. */
export interface Missing {
  url: string;
  failure: FetchFailure;
  /** Whether it may be there the next time. */
  mayPass: boolean;
  /** Whether it names the page, as a request for its text does. */
  isOwnData: boolean;
}

const isData = ({ type }: ResourceRequest): boolean => type === 'XHR' || type === 'Fetch';
const withoutQuery = (url: string): string => url.split('?', 1)[0];
const partsOf = (text: string): string =>
  ` ${unescape(text)
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()} `;
const gravityOf = ({ mayPass, isOwnData }: Missing): number => 2 * Number(mayPass) + Number(isOwnData);

export class PageRequests {
  /** Where a script has sent the visitor. */
  redirect: string | undefined;
  missing: Missing | undefined;
  readonly #page: Requester;
  readonly #halt: AbortController;
  readonly #open = new Set<ResourceRequest>();
  readonly #timesAsked = new Map<string, number>();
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

  get isIdle(): boolean {
    return this.#open.size === 0;
  }

  get awaitsOwnData(): boolean {
    return [...this.#open].some((request) => this.#isOwnData(request));
  }

  /** Call it when the page is read without them. */
  missOpenOnes(): void {
    for (const request of this.#open)
      if (this.#isOwnData(request)) this.#miss(request, new FetchFailure('passing', 'timed out: no answer in time'));
  }

  /** Waiting for a turn at a host is our doing, and does not count. */
  usedMs(): number {
    const now = performance.now();
    if (this.#queued === 0) this.#usedMs += now - this.#countedAt;
    this.#countedAt = now;
    return this.#usedMs;
  }

  /** Since the last answer to a request that was no polling. */
  quietMs(): number {
    return this.usedMs() - this.#activeAtMs;
  }

  /** Undefined refuses it. */
  async answer(request: ResourceRequest, isMainFrame: boolean): Promise<Resource | undefined> {
    const { url: page, html, cookies } = this.#page;
    const url = normaliseUrl(request.url) ?? '';
    const isNavigation = request.type === 'Document' && isMainFrame;
    if (isNavigation && this.#count === 0) {
      this.#count += 1;
      const headers = [{ name: 'content-type', value: 'text/html; charset=utf-8' }];
      for (const value of cookies) if (/^[ -~]+$/.test(value)) headers.push({ name: 'set-cookie', value });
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
    const times = (this.#timesAsked.get(withoutQuery(request.url)) ?? 0) + 1;
    this.#timesAsked.set(withoutQuery(request.url), times);
    const isNew = times <= MOST_REPEATS;
    const { started, answer } = this.#page.load(request, this.#halt.signal);
    this.usedMs();
    this.#open.add(request);
    this.#queued += Number(isNew);
    await started;
    this.usedMs();
    this.#queued -= Number(isNew);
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
      this.#open.delete(request);
      if (isNew) this.#activeAtMs = this.usedMs();
    }
  }

  #isOwnData(request: ResourceRequest): boolean {
    const name = pathOf(this.#page.url)
      .split('/')
      .findLast(Boolean)
      ?.replace(/\.\w+$/, '');
    const asked = `${pathAndQueryOf(request.url)} ${Buffer.from(request.body ?? []).toString()}`;
    return isData(request) && name !== undefined && partsOf(asked).includes(partsOf(name));
  }

  #miss(request: ResourceRequest, failure: FetchFailure): void {
    if (request.type === 'Stylesheet' || request.type === 'Document') return;
    // A robots.txt that fails forbids everything, for now.
    const mayPass = failure.kind === 'passing' || (failure.kind === 'blocked' && (failure.status ?? 0) >= 429);
    // Its query may hold a key.
    const missing = { url: withoutQuery(request.url), failure, mayPass, isOwnData: this.#isOwnData(request) };
    if (this.missing === undefined || gravityOf(missing) > gravityOf(this.missing)) this.missing = missing;
  }
}
