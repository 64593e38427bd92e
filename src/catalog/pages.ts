import type { AnalysedPage, List, PageSummary } from '../contract/answers.js';
import { Problem } from '../contract/problem.js';
import type { Rule } from '../core/match/methods.js';
import type { StoredCollection } from '../store/collections.js';
import type { PageRow } from '../store/pages.js';
import type { Reader } from '../store/store.js';
import { firstWhere } from '../util/lists.js';
import { searchFor, searchable } from '../util/search.js';
import { byCodePoint } from '../util/strings.js';
import { walk } from '../util/walk.js';
import type { Catalog } from './catalog.js';
import { describePage } from './check/search.js';
import { CollectionCache, withChanges } from './collection-cache.js';
import { existingCollection } from './collections.js';
import { keyAfter, listed, type Paging } from './paging.js';

/** For searches, at some 250 bytes each. */
const CACHED_PAGES = 250_000;

export interface CheckOptions extends Partial<Rule> {
  limit: number;
}

export async function existingPage(reader: Reader, collection: StoredCollection, id: string): Promise<PageRow> {
  const page = await reader.page(collection.key, id);
  if (page === undefined)
    throw new Problem('page_not_found', `The collection "${collection.name}" has no page with the id "${id}".`);
  return page;
}

export const pageAt = async (reader: Reader, collection: number, url: string): Promise<PageRow | undefined> =>
  (await reader.pageRows(await reader.pagesAt(collection, url))).at(0);

export function getPage({ store }: Catalog, name: string, id: string): Promise<AnalysedPage> {
  return store.read(async (reader) => {
    const row = await existingPage(reader, await existingCollection(reader, name), id);
    return describePage({ ...row, analysis: await reader.analysis(row.key) });
  });
}

type PageFilter = Paging & { search?: string; url?: string };

export function listPages(catalog: Catalog, name: string, paging: PageFilter): Promise<List<PageSummary>> {
  return catalog.store.read(async (reader) => {
    const rows = await pagesFollowing(catalog, reader, await existingCollection(reader, name), paging);
    const summaries = rows.map(({ id, url, title, lang, words, publishedAt, views }) => ({
      id,
      url,
      title,
      lang,
      words,
      publishedAt,
      views,
    }));
    return listed(summaries, paging, ({ id }) => id);
  });
}

async function pagesFollowing(
  catalog: Catalog,
  reader: Reader,
  collection: StoredCollection,
  filter: PageFilter,
): Promise<PageRow[]> {
  const [after, most, isSought] = [keyAfter(filter), filter.limit + 1, searchFor(filter.search ?? '')];
  if (filter.url !== undefined) {
    return (await reader.pageRows(await reader.pagesAt(collection.key, filter.url)))
      .filter((page) => byCodePoint(page.id, after) > 0 && isSought(searchable(page)))
      .sort((a, b) => byCodePoint(a.id, b.id));
  }
  if (!filter.search) return reader.pages(collection.key, after, most);
  const [{ sites }, keys] = [reader, [] as number[]];
  for await (const pages of walk(sites.outlines.bind(sites, collection.key), ({ id }) => id, after)) {
    for (const page of pages) if (isSought(searchable(page))) keys.push(page.key);
    if (keys.length >= most) break;
    // What the first pages do not answer is quicker sought in memory, if the collection fits there.
    if (collection.pages < CACHED_PAGES)
      return searchables.with(catalog, reader, collection, (all) =>
        reader.pageRows(keysAmong(all, after, most, isSought)),
      );
  }
  return reader.pageRows(keys.slice(0, most));
}

function keysAmong(pages: Searchable[], after: string, most: number, isSought: (text: string) => boolean): number[] {
  const found: number[] = [];
  for (let at = firstWhere(pages, ({ id }) => byCodePoint(id, after) > 0); at < pages.length; at += 1)
    if (isSought(pages[at].text) && found.push(pages[at].key) === most) break;
  return found;
}

type Searchable = Pick<PageRow, 'key' | 'id'> & { text: string };

const searchableOf = (page: Pick<PageRow, 'key' | 'id' | 'url' | 'title'>): Searchable => ({
  key: page.key,
  id: page.id,
  text: searchable(page),
});

const searchables = new CollectionCache<Searchable[]>({
  mostPages: CACHED_PAGES,
  async read({ sites }, collection) {
    const all: Searchable[] = [];
    for await (const pages of walk(sites.outlines.bind(sites, collection), ({ id }) => id))
      all.push(...pages.map(searchableOf));
    return all;
  },
  update: async (reader, _collection, pages, changed) =>
    withChanges(pages, changed, (await reader.pageRows(changed)).map(searchableOf)),
});
