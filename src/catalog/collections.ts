import type { Collection, List } from '../contract/answers.js';
import { Problem } from '../contract/problem.js';
import { DEFAULT_COLLECTION, DEFAULT_SETTINGS, overridden, type Settings } from '../contract/settings.js';
import { withKeywordCount } from '../fingerprint/analysis.js';
import type { Reader, StoredCollection, Writer } from '../store/store.js';
import type { Catalog } from './catalog.js';
import { pace } from './pace.js';
import { keyAfter, listed, type Paging } from './paging.js';

const PAGES_AT_ONCE = 1000;

export const settingsOf = (collection: StoredCollection | undefined, overrides: Partial<Settings> = {}): Settings =>
  overridden({ ...DEFAULT_SETTINGS, ...collection?.settings }, overrides);

/** An unknown collection is an error, so that a typo never passes for "unique". */
export async function existingCollection(reader: Reader, name: string): Promise<StoredCollection> {
  const collection = await reader.collection(name);
  if (collection === undefined) throw new Problem('collection_not_found', `There is no collection named "${name}".`);
  return collection;
}

export async function writableCollection(writer: Writer, name: string): Promise<StoredCollection> {
  return (await writer.collection(name)) ?? writer.createCollection(name);
}

const described = (collection: StoredCollection): Collection => ({
  name: collection.name,
  pages: collection.pages,
  settings: settingsOf(collection),
});

export async function getCollection({ store }: Catalog, name: string): Promise<Collection> {
  return described(await store.read((reader) => existingCollection(reader, name)));
}

export async function listCollections({ store }: Catalog, paging: Paging): Promise<List<Collection>> {
  const following = await store.read((reader) => reader.collections(keyAfter(paging), paging.limit + 1));
  return listed(following.map(described), paging, ({ name }) => name);
}

/** Creates a collection or changes its settings. Those that are not named stay as they are. */
export function putCollection(
  { store }: Catalog,
  name: string,
  changes: Partial<Settings>,
): Promise<{ created: boolean; collection: Collection }> {
  return store.write(async (writer) => {
    const existing = await writer.collection(name);
    const before = existing ?? (await writer.createCollection(name));
    const after = { ...before, settings: { ...before.settings, ...changes } };
    await writer.setSettings(after.key, after.settings);
    const [old, { keywordCount, keepHtml }] = [settingsOf(before), settingsOf(after)];
    if (keywordCount !== old.keywordCount) await recountKeywords(writer, after.key, keywordCount);
    if (old.keepHtml && !keepHtml) await writer.dropHtml(after.key);
    return { created: existing === undefined, collection: described(after) };
  });
}

/** Hashes of different numbers of keywords are never equal, so all pages must change with the setting. */
async function recountKeywords(writer: Writer, collection: number, keywordCount: number): Promise<void> {
  for (let after: string | undefined = ''; after !== undefined;) {
    const pages = await writer.pages(collection, after, PAGES_AT_ONCE);
    for (const { key } of pages) {
      await writer.replaceAnalysis(collection, key, withKeywordCount(await writer.analysis(key), keywordCount));
      await pace();
    }
    after = pages.at(-1)?.id;
  }
}

/** The default collection always exists, so deleting it leaves it empty. */
export function deleteCollection({ store }: Catalog, name: string): Promise<void> {
  return store.write(async (writer) => {
    await writer.deleteCollection((await existingCollection(writer, name)).key);
    if (name === DEFAULT_COLLECTION) await writer.createCollection(name);
  });
}
