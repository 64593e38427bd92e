import type { Check } from '../contract/answers.js';
import type { Page } from '../contract/page.js';
import type { Catalog } from './catalog.js';
import { existingCollection, getCollection, settingsOf } from './collections.js';
import { takeIn, underSettings } from './intake.js';
import { existingPage, type CheckOptions } from './pages.js';
import { search } from './search.js';

/** Checks a page against a collection, and stores nothing. */
export async function checkPage(catalog: Catalog, name: string, page: Page, options: CheckOptions): Promise<Check> {
  const { settings } = await getCollection(catalog, name);
  const [incoming] = await takeIn(catalog.analyst, [page], settings.keywordCount);
  return catalog.store.read(async (reader) => {
    const collection = await existingCollection(reader, name);
    const current = settingsOf(collection, options);
    return search(reader, collection.key, underSettings(incoming, current), current, options.limit);
  });
}

export function checkStoredPage({ store }: Catalog, name: string, id: string, options: CheckOptions): Promise<Check> {
  return store.read(async (reader) => {
    const collection = await existingCollection(reader, name);
    const row = await existingPage(reader, collection, id);
    const subject = { ...row, analysis: await reader.analysis(row.key), shingles: await reader.shingles(row.key) };
    return search(reader, collection.key, subject, settingsOf(collection, options), options.limit);
  });
}
