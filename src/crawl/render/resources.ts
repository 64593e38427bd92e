// What a page that is being rendered may ask for, and the answers that a scan keeps for its other pages.
import { LRUCache } from 'lru-cache';
import { parseWebUrl } from '../../util/url.js';
import { contentTypeOf } from '../fetch/content-type.js';
import { readStart } from '../fetch/replies.js';
import { FetchFailure, type FetchRequest, type Reply } from '../fetch/transport.js';
import { isAnalytics } from './analytics.js';

const LARGEST_RESOURCE = 32 * 1024 * 1024;
const CACHED_BYTES = 64 * 1024 * 1024;
const CACHED_MS = 10 * 60_000;
const BYTES_OF_ENTRY = 1024;

/** A worker's script is of the type Other. */
const LOADED_TYPES = ['Document', 'Script', 'Stylesheet', 'XHR', 'Fetch', 'Preflight', 'Other'];

/** Many pages read their content with a POST, as from GraphQL. */
const METHODS = ['GET', 'HEAD', 'POST', 'OPTIONS'];

const MEDIA = /^(?:image|audio|video|font)\/|^text\/event-stream/;

/** Those that are ours to set, or that would make an answer hold only for the browser that asked. */
const OWN_HEADERS = /^(?:host|user-agent|accept-encoding|connection|content-length|range|if-|sec-ch-|upgrade)/;

/** The body is passed on unpacked, and no report is sent. */
const DROPPED_HEADERS = /^(?:content-(?:encoding|length)|transfer-encoding|connection|alt-svc|nel|report)/;

export interface ResourceRequest extends Pick<FetchRequest, 'url' | 'headers' | 'body'> {
  method: string;
  /** As the browser calls it. */
  type: string;
}

export interface Resource {
  status: number;
  headers: { name: string; value: string }[];
  /** In base64, as the browser takes it. */
  body: string;
}

export interface Loading {
  /** Resolves once the request no longer waits for its turn at the host. */
  started: Promise<unknown>;
  /** It rejects as a scan's own requests do. */
  answer: Promise<Resource>;
}

/** Makes a request of `page` as the scan makes its own. Without a `signal`, it lasts as long as the scan. */
export type PageFetch = <Result>(
  page: string,
  request: Omit<ResourceRequest, 'type'> & Pick<FetchRequest, 'onTurn'> & { signal?: AbortSignal },
  read: (reply: Reply) => Promise<Result>,
) => Promise<Result>;

export function isLoaded({ url, method, type, headers }: ResourceRequest, page: string): boolean {
  const parsed = parseWebUrl(url);
  const isUnneeded = MEDIA.test(headers.accept ?? '') || (headers['sec-purpose'] ?? headers.purpose) !== undefined;
  if (parsed === undefined || isUnneeded || !LOADED_TYPES.includes(type) || !METHODS.includes(method)) return false;
  return !isAnalytics(parsed, page);
}

async function resourceOf(reply: Reply): Promise<Resource> {
  const bytes = MEDIA.test(contentTypeOf(reply)) ? Buffer.alloc(0) : await readStart(reply.body, LARGEST_RESOURCE + 1);
  if (bytes.length > LARGEST_RESOURCE) throw new FetchFailure('lasting', 'is over 32 MB');
  const names = reply.headerNames.filter((name) => !DROPPED_HEADERS.test(name));
  return {
    status: reply.status,
    headers: names.flatMap((name) => reply.header(name).map((value) => ({ name, value }))),
    body: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('base64'),
  };
}

/** Of one scan. A site's scripts are fetched once, and not for each page. */
export class Resources {
  readonly #fetch: PageFetch;
  readonly #cache = new LRUCache<string, Loading>({ maxSize: CACHED_BYTES, ttl: CACHED_MS });

  constructor(fetch: PageFetch) {
    this.#fetch = fetch;
  }

  /** `signal` ends the requests that no other page can share. */
  load(page: string, request: ResourceRequest, signal: AbortSignal): Loading {
    const headers = Object.entries(request.headers).filter(([name]) => !OWN_HEADERS.test(name));
    const isFile = request.type === 'Script' || request.type === 'Stylesheet';
    const varying = headers.filter(([name]) => name !== 'referer' && !(isFile && name === 'cookie'));
    const key = JSON.stringify([new URL(page).origin, request.url, varying]);
    const known = request.method === 'GET' ? this.#cache.get(key) : undefined;
    if (known !== undefined) return known;

    let onTurn = (): void => {};
    const turn = new Promise<void>((resolve) => (onTurn = resolve));
    const sent = { ...request, headers: Object.fromEntries(headers), onTurn, signal: isFile ? undefined : signal };
    const answer = this.#fetch(page, sent, resourceOf);
    const loading = { answer, started: Promise.race([turn, answer.catch(() => {})]) };
    if (request.method !== 'GET') return loading;
    if (isFile) this.#cache.set(key, loading, { size: BYTES_OF_ENTRY });
    answer.then(
      (resource) => {
        const size = key.length + resource.body.length + BYTES_OF_ENTRY;
        if (isFile ? resource.status < 400 : mayBeShared(resource)) this.#cache.set(key, { ...loading }, { size });
        else this.#cache.delete(key);
      },
      () => this.#cache.delete(key),
    );
    return loading;
  }
}

const mayBeShared = ({ status, headers }: Resource): boolean =>
  status === 200 &&
  !headers.some(
    ({ name, value }) =>
      name === 'set-cookie' || (/^(?:cache-control|vary)$/.test(name) && /no-store|referer|\*/i.test(value)),
  );
