// Which pool of threads takes a task.
import type { Page } from '../contract/page.js';
import type { PageSource } from '../core/fingerprint/analysis.js';
import type { Catalog, PoolName } from './catalog.js';
import { existingCollection } from './collections.js';
import { sourceOf } from './ingest/submission.js';

const CHARACTERS_PER_WORD = 6;

/** In characters of text. Most of a page of HTML is markup and scripts, which cost less. */
const MOST_QUICK_WEIGHT = 256 * 1024;
const HTML_WEIGHT = 1 / 4;
const MOST_QUICK_PAGES = 2;

/** From this many characters, a page would hold up even a batch. */
const LARGE_PAGE = 2 * 1024 * 1024;

interface Size {
  format: PageSource['format'];
  content: { length: number };
}

/** Work that no one waits for is never `quick`, however small. */
export function poolFor(pages: Size[], least: PoolName = 'quick'): PoolName {
  if (pages.some(({ content }) => content.length >= LARGE_PAGE)) return 'large';
  const weight = pages.reduce((sum, page) => sum + page.content.length * (page.format === 'html' ? HTML_WEIGHT : 1), 0);
  return pages.length <= MOST_QUICK_PAGES && weight <= MOST_QUICK_WEIGHT ? least : 'bulk';
}

/** The pool for a task on pages that are sent, or stored under an id. */
export async function poolForPages({ store }: Catalog, name: string, pages: (Page | string)[]): Promise<PoolName> {
  const sizeOf = async (page: Page | string): Promise<Size> => {
    if (typeof page !== 'string') return sourceOf(page);
    const row = await store.read(async (reader) => reader.page((await existingCollection(reader, name)).key, page));
    return { format: 'text', content: { length: CHARACTERS_PER_WORD * (row?.words ?? 0) } };
  };
  return poolFor(await Promise.all(pages.map(sizeOf)));
}
