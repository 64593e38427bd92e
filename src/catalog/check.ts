import type { Check } from '../contract/answers.js';
import type { Page } from '../contract/page.js';
import type { Settings } from '../contract/settings.js';
import type { Reader, StoredCollection } from '../store/store.js';
import type { Catalog } from './catalog.js';
import { existingCollection, settingsOf } from './collections.js';
import { takeIn, underSettings, type Incoming } from './intake.js';
import { existingPage, type CheckOptions } from './pages.js';
import { search, type Subject } from './search.js';

/** Analyses a page under a collection's settings, and runs `work` on one snapshot. */
export async function withAnalysed<Result>(
  { store, analyst, vet }: Catalog,
  name: string,
  page: Page,
  overrides: Partial<Settings>,
  work: (reader: Reader, collection: StoredCollection, page: Incoming & Subject, settings: Settings) => Promise<Result>,
): Promise<Result> {
  const before = settingsOf(await store.read((reader) => existingCollection(reader, name)));
  const analysed = await takeIn(analyst, [page], before);
  return store.read(async (reader) => {
    const collection = await existingCollection(reader, name);
    const settings = settingsOf(collection, overrides);
    const [incoming] = await underSettings(analyst, analysed, settings);
    return work(reader, collection, { ...incoming, vet }, settings);
  });
}

/** Checks a page against a collection, and stores nothing. */
export function checkPage(catalog: Catalog, name: string, page: Page, options: CheckOptions): Promise<Check> {
  return withAnalysed(catalog, name, page, options, (reader, collection, incoming, settings) =>
    search(reader, catalog.texts, collection.key, incoming, settings, options.limit),
  );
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
