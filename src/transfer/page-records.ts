// A collection's pages as the records of an export.
import { hasOwnText, undefinedIfDamaged } from '../catalog/doctor/examination.js';
import { fromHtml } from '../catalog/reindex/reindex.js';
import type { ContentRecord, RecordOf } from '../contract/transfer.js';
import type { PageRow } from '../store/pages.js';
import type { SalvagedCollection } from '../store/salvage.js';
import type { Reader } from '../store/store.js';
import { counted } from '../util/figures.js';
import { walk } from '../util/walk.js';
import { isValid } from './damage.js';

const PAGES_AT_ONCE = 500;

/** JSON writes a character as up to six bytes, and a line may have 32 MiB. */
const PART_CHARACTERS = 1024 * 1024;

type Records = AsyncGenerator<ContentRecord>;

export async function* pageRecords(reader: Reader, collection: SalvagedCollection): Records {
  const { name, pages = 0 } = collection;
  const lost = (page: string): ContentRecord => ({ type: 'lost', what: `the page "${page}" of "${name}"`, page });
  const { keys, unreadable } = await listPages(reader, collection);
  yield* unreadable.map(lost);
  for (let i = 0; i < keys.length; i += PAGES_AT_ONCE) {
    for (const row of await reader.pageRows(keys.slice(i, i + PAGES_AT_ONCE))) {
      const page = await pageRecord(reader, collection, row).catch(undefinedIfDamaged);
      if (page === undefined) yield lost(row.id);
      else yield* withLinks(reader, name, row, page);
    }
  }
  const nameless = pages - keys.length - unreadable.length;
  if (nameless > 0) yield { type: 'lost', what: `${counted(nameless, 'further page')} of "${name}"` };
}

/** Storing the pages in the order of these keys tells again which of two was there first. */
async function listPages(
  reader: Reader,
  collection: SalvagedCollection,
): Promise<{ keys: number[]; unreadable: string[] }> {
  const [firstKeys, unreadable] = [new Map<number, number>(), [] as string[]];
  try {
    for await (const rows of walk(reader.pages.bind(reader, collection.key), ({ id }) => id))
      for (const { key, firstKey } of rows) firstKeys.set(key, firstKey);
  } catch (error) {
    undefinedIfDamaged(error);
  }
  for (const [key, id] of firstKeys.size === collection.pages ? [] : (reader.salvage?.pages(collection.key) ?? [])) {
    const row = (await reader.pageRows([key]).catch(undefinedIfDamaged))?.at(0);
    firstKeys.delete(key);
    if (row?.id === id) firstKeys.set(key, row.firstKey);
    else unreadable.push(id);
  }
  return { keys: [...firstKeys].sort((a, b) => a[1] - b[1]).map(([key]) => key), unreadable };
}

/** Undefined if what is read is not what was stored. */
async function pageRecord(
  reader: Reader,
  { methodVersion }: SalvagedCollection,
  row: PageRow,
): Promise<RecordOf<'page'> | undefined> {
  const { key, id, url, publishedAt, views } = row;
  const { stated, html } = await reader.source(key);
  const analysis = await reader.analysis(key);
  const { title, summary, lang } = analysis;
  const page: RecordOf<'page'> = {
    ...{ type: 'page', id, url, publishedAt, views, stated },
    extracted: { title, summary, lang, ...fromHtml(analysis) },
    hasHtml: html !== undefined,
    content: html ?? analysis.text,
  };
  return isValid(page) && (page.hasHtml || hasOwnText(row, analysis, methodVersion)) ? page : undefined;
}

async function* withLinks(reader: Reader, name: string, { key, id }: PageRow, page: RecordOf<'page'>): Records {
  let { content, references } = page;
  try {
    if (!page.hasHtml) references = await reader.sites.references(key);
  } catch (error) {
    undefinedIfDamaged(error);
    yield { type: 'lost', what: `any links of the page "${id}" of "${name}"` };
  }
  for (; content.length > PART_CHARACTERS; content = content.slice(PART_CHARACTERS))
    yield { type: 'part', content: content.slice(0, PART_CHARACTERS) };
  yield { ...page, references, content };
}
