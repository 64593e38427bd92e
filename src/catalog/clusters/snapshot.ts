import { siteOf } from '../../core/template/site.js';
import { SITE_RECORDS } from '../../store/collections.js';
import type { PageRow } from '../../store/pages.js';
import type { Address } from '../../store/sites.js';
import type { Reader } from '../../store/store.js';
import { byKey, walk } from '../../util/walk.js';
import type { Catalog } from '../catalog.js';
import { CollectionCache, withChanges } from '../collection-cache.js';
import { Importance, type PageStats } from '../importance/importance.js';
import { PageNotes } from './page-notes.js';
import { inScope, type Scope } from './scope.js';

/** Some 1,500 bytes each, with their addresses and what the findings note of them. */
const CACHED_PAGES = 200_000;

/** The pages of a scope without its texts, as of one snapshot. */
export interface ScopeSnapshot {
  /** In the order of their ids. */
  pages: PageRow[];
  /** In the order of the keys. */
  rowsOf: (keys: number[]) => PageRow[];
  /** Of the whole collection. */
  pageAt(url: string): PageRow | undefined;
  /** By URL. */
  addresses: Map<string, Address>;
  /** Where a URL's known redirects end. */
  destinationOf(url: string): string;
  statsOf(page: PageRow): PageStats;
  /** The sites' own URLs that are linked, but were never asked for. Some may be files. */
  unreadLinks: ReadonlySet<string>;
  importance: Importance;
  known: PageNotes;
}

interface Rows {
  addresses: Map<string, Address>;
  /** In the order of their ids. */
  all: PageRow[];
  byKey: Map<number, PageRow>;
  /** Of several at one URL, the last. */
  byUrl: Map<string | null, PageRow>;
  importance?: Importance;
  notes: PageNotes;
}

const cache = new CollectionCache<Rows>({ mostPages: CACHED_PAGES, read, update });

/** `use` must keep nothing of the snapshot but its rows, as a later call changes it. */
export function withSnapshot<Result>(
  catalog: Catalog,
  reader: Reader,
  scope: Scope,
  use: (snapshot: ScopeSnapshot) => Promise<Result>,
): Promise<Result> {
  const [{ graphs }, { collection, scan }] = [catalog, scope];
  return cache.with(catalog, reader, collection, async (rows) => {
    const { addresses, all, byKey, byUrl, notes } = rows;
    // New traffic counts as a change to every page.
    if (rows.importance?.graph !== (await graphs.of(reader, collection))) {
      rows.importance = await Importance.of(reader, graphs, collection);
      notes.forgetAll(statsOf);
    }
    const [pages, { importance }] = [await inScope(reader, scope, all), rows as Required<Rows>];
    const found = scan === undefined ? byKey : new Map(pages.map((page) => [page.key, page]));
    return use({
      pages,
      rowsOf: (keys) => keys.flatMap((key) => found.get(key) ?? []),
      pageAt: (url) => byUrl.get(url),
      addresses: scan === undefined ? addresses : addressesAmong(pages, addresses, byUrl),
      destinationOf: (url) => importance.graph.destinationOf(url),
      statsOf: notes.each(statsOf, importance),
      unreadLinks: importance.graph.unread,
      importance,
      known: notes,
    });
  });
}

const statsOf = (page: PageRow, importance: Importance): PageStats => importance.statsOf(page);

async function read(reader: Reader, collection: number): Promise<Rows> {
  const { sites } = reader;
  const addresses = await byKey(sites.addresses.bind(sites, collection), ({ url }) => url);
  const all: PageRow[] = [];
  for await (const pages of walk(reader.pages.bind(reader, collection), ({ id }) => id))
    all.push(...pages.map((page) => withPlainCanonical(page, addresses)));
  const byUrl = new Map(all.map((page) => [page.url, page]));
  return { addresses, all, byKey: new Map(all.map((page) => [page.key, page])), byUrl, notes: new PageNotes() };
}

async function update(reader: Reader, collection: number, rows: Rows, changed: number[]): Promise<Rows> {
  if (changed.includes(SITE_RECORDS)) return read(reader, collection);
  const fresh = (await reader.pageRows(changed)).map((page) => withPlainCanonical(page, rows.addresses));
  const urls = new Set([...changed.flatMap((key) => rows.byKey.get(key) ?? []), ...fresh].map(({ url }) => url));
  rows.all = withChanges(rows.all, changed, fresh);
  rows.notes.forget(changed);
  for (const key of changed) rows.byKey.delete(key);
  for (const page of fresh) rows.byKey.set(page.key, page);
  urls.delete(null);
  for (const url of urls) rows.byUrl.delete(url);
  for (const page of urls.size === 0 ? [] : rows.all) if (urls.has(page.url)) rows.byUrl.set(page.url, page);
  return rows;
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
