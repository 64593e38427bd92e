import type { Check } from '../contract/answers.js';
import type { Page } from '../contract/page.js';
import type { Catalog } from './catalog.js';
import { existingCollection, settingsOf } from './collections.js';
import { takeIn, underSettings } from './intake.js';
import { existingPage, type CheckOptions } from './pages.js';
import { search } from './search.js';

/** Checks a page against a collection, and stores nothing. */
export async function checkPage(catalog: Catalog, name: string, page: Page, options: CheckOptions): Promise<Check> {
  const { store, analyst, texts } = catalog;
  const analysed = await takeIn(
    analyst,
    [page],
    settingsOf(await store.read((reader) => existingCollection(reader, name))),
  );
  return store.read(async (reader) => {
    const collection = await existingCollection(reader, name);
    const settings = settingsOf(collection, options);
    const [incoming] = await underSettings(analyst, analysed, settings);
    return search(reader, texts, collection.key, incoming, settings, options.limit);
  });
}

export function checkStoredPage(
  { store, texts }: Catalog,
  name: string,
  id: string,
  options: CheckOptions,
): Promise<Check> {
  return store.read(async (reader) => {
    const collection = await existingCollection(reader, name);
    const row = await existingPage(reader, collection, id);
    const subject = { ...row, analysis: await reader.analysis(row.key) };
    return search(reader, texts, collection.key, subject, settingsOf(collection, options), options.limit);
  });
}
