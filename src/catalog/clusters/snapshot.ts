import { siteOf } from '../../core/template/site.js';
import type { PageRow } from '../../store/pages.js';
import type { Address } from '../../store/sites.js';
import type { Reader } from '../../store/store.js';
import { byKey } from '../../util/walk.js';
import type { Catalog } from '../catalog.js';
import { Importance, type PageStats } from '../importance/importance.js';
import { inScope, type Scope } from './scope.js';

/** The pages of a scope without its texts, as of one snapshot. */
export interface ScopeSnapshot {
  /** In the order of their ids. */
  pages: PageRow[];
  /** Of the whole collection. */
  pageAt(url: string): PageRow | undefined;
  /** By URL. */
  addresses: Map<string, Address>;
  /** Where a URL's known redirects end. */
  destinationOf(url: string): string;
  statsOf(page: Pick<PageRow, 'url' | 'views'> & { key?: number }): PageStats;
  /** The sites' own URLs that are linked, but were never asked for. Some may be files. */
  unreadLinks: ReadonlySet<string>;
  importance: Importance;
}

export async function snapshotOf({ graphs }: Catalog, reader: Reader, scope: Scope): Promise<ScopeSnapshot> {
  const [{ sites }, { collection }] = [reader, scope];
  const importance = await Importance.of(reader, graphs, collection);
  const addresses = await byKey(sites.addresses.bind(sites, collection.key), ({ url }) => url);
  const rows = await byKey(reader.pages.bind(reader, collection.key), ({ id }) => id);
  const all = [...rows.values()].map((page) => withPlainCanonical(page, addresses));
  const byUrl = new Map(all.map((page) => [page.url, page]));
  const pages = await inScope(reader, scope, all);
  return {
    pages,
    pageAt: (url) => byUrl.get(url),
    addresses: scope.scan === undefined ? addresses : addressesAmong(pages, addresses, byUrl),
    destinationOf: (url) => importance.graph.destinationOf(url),
    statsOf: (page) => importance.statsOf(page),
    unreadLinks: importance.graph.unread,
    importance,
  };
}

/** Without other sites' addresses, and those of other pages. */
function addressesAmong(
  pages: PageRow[],
  addresses: Map<string, Address>,
  stored: Map<string | null, PageRow>,
): Map<string, Address> {
  const [urls, sites] = [new Set(pages.map(({ url }) => url)), new Set(pages.map(({ url }) => siteOf(url)))];
  return new Map([...addresses].filter(([url]) => urls.has(url) || (!stored.has(url) && sites.has(siteOf(url)))));
}

/** In a folder, a canonical of `/a/index.html` names the page `/a/`. */
function withPlainCanonical(page: PageRow, addresses: Map<string, Address>): PageRow {
  const { outcome, redirectsTo = null } = addresses.get(page.canonical ?? '') ?? {};
  return outcome === 'stored' && redirectsTo !== null ? { ...page, canonical: redirectsTo } : page;
}
