import { withoutTracking } from '../util/tracking.js';
import { normaliseUrl, originOf, parseWebUrl, pathAndQueryOf, readableUrl, respellings } from '../util/url.js';

/** Stands in for the origin that a logged path lacks. */
const ANY_ORIGIN = 'http://host';
const SEVERAL = Symbol('several sites');

interface Origin {
  origin: string;
  hostname: string;
  port: string;
  site: string;
  urls: number;
}

/** The origins at which to look for a path, the likeliest first. */
export type Origins = readonly Origin[];

export interface KnownUrl {
  url: string;
  site: string;
  /** Whether it matched only without its tracking parameters. */
  isVariant: boolean;
}

const siteOfHost = (hostname: string): string => hostname.replace(/^www\./, '').replace(/\.$/, '');
const portOf = ({ port, protocol }: URL): string => port || (protocol === 'https:' ? '443' : '80');

/** A normalised path in Unicode's composed form. Text that has been through macOS has its accents apart. */
function composed(path: string): string {
  if (!/%[C-F]/.test(path)) return path;
  const readable = readableUrl(path);
  const joined = readable.normalize('NFC');
  return joined === readable ? path : (normaliseUrl(ANY_ORIGIN + joined)?.slice(ANY_ORIGIN.length) ?? path);
}

/** A collection's URLs, to be found by the addresses in exports and logs. */
export class KnownUrls {
  readonly #urls = new Set<string>();
  readonly #originsOfSite = new Map<string, Origin[]>();
  /** Filled only if there are several sites. */
  readonly #siteOfPath = new Map<string, string | typeof SEVERAL>();
  /** The paths that are not composed, by their composed form. */
  readonly #decomposed = new Map<string, string>();

  /** `groups` may be gone through twice, and may repeat a URL. */
  static async of(groups: AsyncIterable<string[]> | Iterable<string[]>): Promise<KnownUrls> {
    const known = new KnownUrls();
    const origins = new Map<string, Origin>();
    for await (const urls of groups) {
      for (const url of urls) {
        if (known.#urls.has(url)) continue;
        known.#urls.add(url);
        const [name, path] = [originOf(url), pathAndQueryOf(url)];
        if (composed(path) !== path) known.#decomposed.set(composed(path), path);
        const origin = origins.get(name) ?? originAndSiteOf(new URL(url));
        origin.urls += 1;
        origins.set(name, origin);
      }
    }
    for (const origin of [...origins.values()].sort((a, b) => b.urls - a.urls || (a.origin > b.origin ? -1 : 1))) {
      const ofSite = known.#originsOfSite.get(origin.site) ?? [];
      ofSite.push(origin);
      known.#originsOfSite.set(origin.site, ofSite);
    }
    if (known.#originsOfSite.size < 2) return known;
    for await (const urls of groups)
      for (const url of urls) {
        const [site = '', path] = [origins.get(originOf(url))?.site, pathAndQueryOf(url)];
        known.#siteOfPath.set(path, (known.#siteOfPath.get(path) ?? site) === site ? site : SEVERAL);
      }
    return known;
  }

  get isEmpty(): boolean {
    return this.#urls.size === 0;
  }

  /** The known URL that a normalised one is, or stands for. */
  like(url: string): string | undefined {
    const origin = originOf(url);
    const find = (address: string): string | undefined =>
      this.#inAnyForm(address.slice(origin.length), (path) => this.#respelt(origin + path));
    const bare = withoutTracking(url);
    return find(url) ?? (bare === url ? undefined : find(bare));
  }

  #respelt(url: string): string | undefined {
    if (this.#urls.has(url)) return url;
    const bare = withoutTracking(url);
    if (this.#urls.has(bare)) return bare;
    const spellings = respellings(bare);
    const path = pathAndQueryOf(bare);
    const known = spellings.filter((spelling) => this.#urls.has(spelling));
    return known.find((spelling) => pathAndQueryOf(spelling) === path) ?? known.at(0);
  }

  /** Those of the site of a host, which may have a scheme or a port. None if the site is not known. */
  originsOf(host: string): Origins {
    const hasScheme = host.includes('://');
    const url = parseWebUrl(hasScheme ? host : `http://${host}`);
    if (url === undefined) return [];
    const port = hasScheme || /:\d+$/.test(host) ? portOf(url) : undefined;
    const likeness = (origin: Origin): number =>
      2 * Number(origin.hostname === url.hostname) + Number(origin.port === port);
    return (this.#originsOfSite.get(siteOfHost(url.hostname)) ?? []).toSorted((a, b) => likeness(b) - likeness(a));
  }

  /** Finds a path with its query. Without `origins` it may be on any site, but must be on only one. */
  atPath(path: string, origins: Origins | undefined): KnownUrl | 'ambiguous' | undefined {
    // Most paths are in their normal form already, and parsing them would take much of an import's time.
    const asWritten = this.#exactly(path, origins, false);
    if (asWritten !== undefined) return asWritten;
    const url = normaliseUrl(ANY_ORIGIN + path);
    if (url === undefined) return undefined;
    const find = (address: string, isVariant: boolean): KnownUrl | 'ambiguous' | undefined =>
      this.#inAnyForm(address.slice(ANY_ORIGIN.length), (form) => this.#exactly(form, origins, isVariant));
    return find(url, false) ?? find(withoutTracking(url), true);
  }

  /** What `find` gives for a normalised path, or else for the same letters in another Unicode form. */
  #inAnyForm<Found>(path: string, find: (path: string) => Found | undefined): Found | undefined {
    const asWritten = find(path);
    if (asWritten !== undefined) return asWritten;
    const joined = composed(path);
    const apart = this.#decomposed.get(joined);
    return (joined === path ? undefined : find(joined)) ?? (apart === undefined ? undefined : find(apart));
  }

  #exactly(path: string, origins: Origins | undefined, isVariant: boolean): KnownUrl | 'ambiguous' | undefined {
    const candidates = origins ?? this.#originsWith(path);
    if (candidates === SEVERAL) return 'ambiguous';
    for (const { origin, site } of candidates)
      if (this.#urls.has(origin + path)) return { url: origin + path, site, isVariant };
    return undefined;
  }

  #originsWith(path: string): Origins | typeof SEVERAL {
    if (this.#originsOfSite.size === 1) return this.#originsOfSite.values().next().value ?? [];
    const site = this.#siteOfPath.get(path) ?? '';
    return site === SEVERAL ? site : (this.#originsOfSite.get(site) ?? []);
  }
}

const originAndSiteOf = (url: URL): Origin => ({
  origin: url.origin,
  hostname: url.hostname,
  port: portOf(url),
  site: siteOfHost(url.hostname),
  urls: 0,
});
