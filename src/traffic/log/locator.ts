import { LRUCache } from 'lru-cache';
import type { KnownUrls, KnownUrl, Origins } from '../known-urls.js';
import type { LoggedRequest } from './request.js';

const ABSOLUTE = /^(https?:\/\/[^/?#]*)\/?(.*)$/is;
const REMEMBERED_HOSTS = 200;

/** A target's path and query, and its origin if it has one, as a request to a proxy does. */
export function partsOf(target: string): { origin?: string; path: string } {
  const absolute = target.startsWith('/') ? null : ABSOLUTE.exec(target);
  return absolute === null ? { path: target } : { origin: absolute[1], path: `/${absolute[2]}` };
}

/** Finds the known URL that a request asked for. */
export class Locator {
  /** How many requests were for a host on which no URL is known. */
  foreign = 0;
  readonly #origins: LRUCache<string, Origins>;
  readonly #hasHostField: boolean;

  constructor(
    private readonly known: KnownUrls,
    private readonly site: string | undefined,
    sample: LoggedRequest[],
  ) {
    this.#origins = new LRUCache({ max: REMEMBERED_HOSTS, memoMethod: (host): Origins => known.originsOf(host) });
    // An extra field is the virtual host if it ever names one of the collection's sites.
    this.#hasHostField = sample.some(({ possibleHost }) => possibleHost && this.#origins.memo(possibleHost).length > 0);
  }

  locate({ target, host, possibleHost, plusMayBeSpace }: LoggedRequest): KnownUrl | 'ambiguous' | undefined {
    const { origin, path } = partsOf(target);
    if (!path.startsWith('/')) return undefined;
    const named = origin ?? host ?? (this.#hasHostField ? possibleHost : undefined) ?? this.site;
    const origins = named === undefined ? undefined : this.#origins.memo(named);
    if (origins?.length === 0) this.foreign += 1;
    const match = this.known.atPath(path, origins);
    if (match !== undefined || !plusMayBeSpace || !path.includes('+')) return match;
    const spaced = path.replace(/^[^?]*/, (stem) => stem.replaceAll('+', '%20'));
    return this.known.atPath(spaced, origins);
  }
}
