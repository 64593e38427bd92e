import type { AnalysedPage, List, PageSummary, StoredCheck } from '../contract/answers.js';
import type { Page } from '../contract/page.js';
import { Problem } from '../contract/problem.js';
import type { Rule } from '../match/methods.js';
import type { PageRow, Reader, StoredCollection } from '../store/store.js';
import { searchFor, searchable } from '../text/search.js';
import { byCodePoint } from '../text/strings.js';
import type { Catalog } from './catalog.js';
import { existingCollection, settingsOf, writableCollection } from './collections.js';
import { editing } from './editing.js';
import { namelessVersions } from './identity.js';
import { takeIn, underSettings, type Incoming } from './intake.js';
import { keyAfter, listed, type Paging } from './paging.js';
import { describePage, search } from './search.js';
import { walk } from './walk.js';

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

/** Analyses pages for a collection that need not exist yet. */
export async function takeInFor({ store, analyst }: Catalog, name: string, pages: Page[]): Promise<Incoming[]> {
  return takeIn(analyst, pages, settingsOf(await store.read((reader) => reader.collection(name))));
}

/**
 * Checks a page and stores it in one transaction, so that of several copies sent at once just one is unique.
 * It is checked first, so that its verdict is that of a check.
 */
export async function addPage(catalog: Catalog, name: string, page: Page, options: CheckOptions): Promise<StoredCheck> {
  const analysed = await takeInFor(catalog, name, [page]);
  return editing(catalog, name, writableCollection, async (editor, writer, collection) => {
    const settings = settingsOf(collection, options);
    const [incoming] = await underSettings(catalog.analyst, analysed, settings);
    const check = await search(writer, catalog.texts, collection.key, incoming, settings, options.limit);
    const { status, page: stored } = await editor.submit(incoming);
    return { status, ...check, page: describePage(stored) };
  });
}

export function getPage({ store }: Catalog, name: string, id: string): Promise<AnalysedPage> {
  return store.read(async (reader) => {
    const row = await existingPage(reader, await existingCollection(reader, name), id);
    return describePage({ ...row, analysis: await reader.analysis(row.key) });
  });
}

type PageFilter = Paging & { search?: string; url?: string };

export function listPages({ store }: Catalog, name: string, paging: PageFilter): Promise<List<PageSummary>> {
  return store.read(async (reader) => {
    const rows = await pagesFollowing(reader, (await existingCollection(reader, name)).key, paging);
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

async function pagesFollowing(reader: Reader, collection: number, filter: PageFilter): Promise<PageRow[]> {
  const [after, most, isSought] = [keyAfter(filter), filter.limit + 1, searchFor(filter.search ?? '')];
  if (filter.url !== undefined) {
    return (await reader.pageRows(await reader.pagesAt(collection, filter.url)))
      .filter((page) => byCodePoint(page.id, after) > 0 && isSought(searchable(page)))
      .sort((a, b) => byCodePoint(a.id, b.id));
  }
  if (!filter.search) return reader.pages(collection, after, most);
  const [{ sites }, keys] = [reader, [] as number[]];
  for await (const pages of walk(sites.outlines.bind(sites, collection), ({ id }) => id, after)) {
    for (const page of pages) if (isSought(searchable(page))) keys.push(page.key);
    if (keys.length >= most) break;
  }
  return reader.pageRows(keys.slice(0, most));
}

/** With `url`, what a scan stored under that address goes too. */
export function deletePage(catalog: Catalog, name: string, id: string, url?: string): Promise<void> {
  return editing(catalog, name, existingCollection, async (editor, writer, collection) => {
    const scanned = await namelessVersions(writer, collection.key, { id, url: url ?? null }, undefined);
    for (const page of scanned) await editor.withdraw(page);
    const page = await (scanned.length > 0 ? writer.page(collection.key, id) : existingPage(writer, collection, id));
    if (page !== undefined) await editor.withdraw(page);
  });
}
