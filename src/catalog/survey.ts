import type { Address } from '../store/sites.js';
import type { PageRow, Reader, StoredCollection } from '../store/store.js';
import type { Catalog } from './catalog.js';
import { Importance, type Standing } from './importance.js';
import { byKey } from './walk.js';

/** A whole collection without its texts, as of one snapshot. */
export interface Survey {
  /** In the order of their ids. */
  pages: PageRow[];
  pageAt(url: string): PageRow | undefined;
  /** By URL. */
  addresses: Map<string, Address>;
  /** Where a URL's known redirects end. */
  destinationOf(url: string): string;
  standingOf(page: Pick<PageRow, 'url' | 'views'>): Standing;
  /** The sites' own URLs that are linked, but were never asked for. Some may be files. */
  unreadLinks: ReadonlySet<string>;
}

export async function surveyOf({ graphs }: Catalog, reader: Reader, collection: StoredCollection): Promise<Survey> {
  const { sites } = reader;
  const importance = await Importance.of(reader, graphs, collection);
  const addresses = await byKey(sites.addresses.bind(sites, collection.key), ({ url }) => url);
  const rows = await byKey(reader.pages.bind(reader, collection.key), ({ id }) => id);
  const pages = [...rows.values()].map((page) => withPlainCanonical(page, addresses));
  const byUrl = new Map(pages.map((page) => [page.url, page]));
  return {
    pages,
    pageAt: (url) => byUrl.get(url),
    addresses,
    destinationOf: (url) => importance.graph.destinationOf(url),
    standingOf: (page) => importance.standingOf(page),
    unreadLinks: importance.graph.unread,
  };
}

/** In a folder, a canonical of `/a/index.html` names the page `/a/`. */
function withPlainCanonical(page: PageRow, addresses: Map<string, Address>): PageRow {
  const { outcome, redirectsTo = null } = addresses.get(page.canonical ?? '') ?? {};
  return outcome === 'stored' && redirectsTo !== null ? { ...page, canonical: redirectsTo } : page;
}
