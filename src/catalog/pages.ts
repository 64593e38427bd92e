import type { AnalysedPage, List, PageSummary, StoredCheck } from '../contract/answers.js';
import type { Page } from '../contract/page.js';
import { Problem } from '../contract/problem.js';
import type { Rule } from '../match/methods.js';
import type { PageRow, Reader, StoredCollection } from '../store/store.js';
import type { Catalog } from './catalog.js';
import { existingCollection, settingsOf, writableCollection } from './collections.js';
import { takeIn, underSettings, type Incoming } from './intake.js';
import { Linker } from './linker.js';
import { keyAfter, listed, type Paging } from './paging.js';
import { describePage, search } from './search.js';

export interface CheckOptions extends Partial<Rule> {
  limit: number;
}

export async function existingPage(reader: Reader, collection: StoredCollection, id: string): Promise<PageRow> {
  const page = await reader.page(collection.key, id);
  if (page === undefined)
    throw new Problem('page_not_found', `The collection "${collection.name}" has no page with the id "${id}".`);
  return page;
}

/** Analyses pages for a collection that need not exist yet. */
export async function takeInFor({ store, analyst }: Catalog, name: string, pages: Page[]): Promise<Incoming[]> {
  return takeIn(analyst, pages, settingsOf(await store.read((reader) => reader.collection(name))).keywordCount);
}

/** Checks a page and stores it in one transaction, so that of several copies sent at once just one is unique. */
export async function addPage(catalog: Catalog, name: string, page: Page, options: CheckOptions): Promise<StoredCheck> {
  const [analysed] = await takeInFor(catalog, name, [page]);
  return catalog.store.write(async (writer) => {
    const collection = await writableCollection(writer, name);
    const settings = settingsOf(collection, options);
    const incoming = underSettings(analysed, settings);
    const check = await search(writer, collection.key, incoming, settings, options.limit);
    return {
      status: await storePage(new Linker(writer, catalog.texts, collection.key), incoming),
      ...check,
    };
  });
}

export async function storePage(linker: Linker, page: Incoming): Promise<StoredCheck['status']> {
  const { writer, collection } = linker;
  const old = await writer.page(collection, page.id);
  if (old?.digest === page.digest && old.url === page.url) return refresh(linker, old, page);
  if (old !== undefined) await linker.delete(old);
  await linker.insert(page);
  return old === undefined ? 'created' : 'updated';
}

/** A page whose text and URL are the same keeps its shingles and pairs. */
async function refresh({ writer, collection }: Linker, old: PageRow, page: Incoming): Promise<StoredCheck['status']> {
  const stored = await writer.analysis(old.key);
  const isSame = (['title', 'lang', 'summary', 'truncated'] as const).every(
    (field) => stored[field] === page.analysis[field],
  );
  if (!isSame) await writer.replaceAnalysis(collection, old.key, page.analysis);
  await writer.refreshPage(collection, old.key, page);
  return isSame && old.views === page.views && old.publishedAt === page.publishedAt ? 'unchanged' : 'updated';
}

export function getPage({ store }: Catalog, name: string, id: string): Promise<AnalysedPage> {
  return store.read(async (reader) => {
    const row = await existingPage(reader, await existingCollection(reader, name), id);
    return describePage({ ...row, analysis: await reader.analysis(row.key) });
  });
}

export function listPages({ store }: Catalog, name: string, paging: Paging): Promise<List<PageSummary>> {
  return store.read(async (reader) => {
    const rows = await reader.pages((await existingCollection(reader, name)).key, keyAfter(paging), paging.limit + 1);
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

export function deletePage({ store, texts }: Catalog, name: string, id: string): Promise<void> {
  return store.write(async (writer) => {
    const collection = await existingCollection(writer, name);
    await new Linker(writer, texts, collection.key).delete(await existingPage(writer, collection, id));
  });
}
