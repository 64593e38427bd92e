import type { ChangedCollection, Collection, List } from '../contract/answers.js';
import { Problem } from '../contract/problem.js';
import { DEFAULT_COLLECTION, DEFAULT_SETTINGS, overridden, type Settings } from '../contract/settings.js';
import { derivationKey, selectionOf } from '../core/fingerprint/analysis.js';
import type { StoredScan } from '../store/scans.js';
import type { Reader, StoredCollection, Writer } from '../store/store.js';
import type { Catalog } from './catalog.js';
import { keyAfter, listed, type Paging } from './paging.js';
import { assertOwnMethod } from './reindex/versions.js';
import { outdateCollection } from './template/rulings.js';

export const settingsOf = (collection: StoredCollection | undefined, overrides: Partial<Settings> = {}): Settings =>
  overridden({ ...DEFAULT_SETTINGS, ...collection?.settings }, overrides);

const STAGING = ' (being imported)';

/** Where an import gathers a collection. No user can give or reach such a name. */
export const stagingName = (name: string): string => name + STAGING;
export const isStaging = (name: string): boolean => name.endsWith(STAGING);

/** An unknown collection is an error, so that a typo never passes for "unique". */
export async function existingCollection(reader: Reader, name: string): Promise<StoredCollection> {
  const collection = await reader.collection(name);
  if (collection === undefined) throw new Problem('collection_not_found', `There is no collection named "${name}".`);
  assertOwnMethod(collection);
  return collection;
}

export async function existingScan(reader: Reader, collection: StoredCollection, id: string): Promise<StoredScan> {
  const scan = await reader.scans.find(collection.key, id);
  if (scan === undefined)
    throw new Problem('scan_not_found', `The collection "${collection.name}" has no scan with the id "${id}".`);
  return scan;
}

export async function newCollection(writer: Writer, name: string): Promise<StoredCollection> {
  assertOwnMethod(await writer.collection(DEFAULT_COLLECTION));
  return writer.createCollection(name);
}

export async function writableCollection(writer: Writer, name: string): Promise<StoredCollection> {
  return (await writer.collection(name)) ?? newCollection(writer, name);
}

async function described(reader: Reader, collection: StoredCollection): Promise<Collection> {
  const { name, pages, key } = collection;
  const stale = await reader.countStale(key);
  return {
    name,
    pages,
    settings: settingsOf(collection),
    rederiving: stale === 0 ? null : { done: pages - stale, total: pages },
  };
}

export function getCollection({ store }: Catalog, name: string): Promise<Collection> {
  return store.read(async (reader) => described(reader, await existingCollection(reader, name)));
}

export function listCollections(
  { store }: Catalog,
  paging: Paging,
  isShown: (name: string) => boolean,
): Promise<List<Collection>> {
  return store.read(async (reader) => {
    const following: StoredCollection[] = [];
    for (let after = keyAfter(paging); following.length <= paging.limit;) {
      const some = await reader.collections(after, paging.limit + 1);
      if (some.length === 0) break;
      following.push(...some.filter(({ name }) => !isStaging(name) && isShown(name)));
      after = some[some.length - 1].name;
    }
    return listed(await Promise.all(following.map((one) => described(reader, one))), paging, ({ name }) => name);
  });
}

/** Creates a collection or changes its settings. Those that are not named stay as they are. */
export async function putCollection(
  { store, background }: Catalog,
  name: string,
  changes: Partial<Settings>,
): Promise<{ created: boolean; collection: ChangedCollection }> {
  const result = await store.writeTo(name, async (writer) => {
    const existing = await writer.collection(name);
    const before = existing ?? (await newCollection(writer, name));
    const after = { ...before, settings: { ...before.settings, ...changes } };
    await writer.setSettings(after.key, after.settings);
    const [old, current] = [settingsOf(before), settingsOf(after)];
    if (derivationKey(old) !== derivationKey(current)) await outdateCollection(writer, after);
    if (old.keepHtml && !current.keepHtml) await writer.dropHtml(after.key);
    const hasNewSelectors = JSON.stringify(selectionOf(old)) !== JSON.stringify(selectionOf(current));
    const warnings = warningsOf(hasNewSelectors ? await writer.countWithoutHtml(after.key) : 0);
    return { created: existing === undefined, collection: { ...(await described(writer, after)), warnings } };
  });
  background.wake();
  return result;
}

const warningsOf = (withoutHtml: number): string[] =>
  withoutHtml === 0
    ? []
    : [
        `The new selectors cannot be applied to pages whose HTML was not kept (${withoutHtml}). Store those pages again.`,
      ];

/** The default collection always exists, so deleting it leaves it empty. */
export function deleteCollection({ store }: Catalog, name: string): Promise<void> {
  return store.writeTo(name, async (writer) => {
    await writer.deleteCollection((await existingCollection(writer, name)).key);
    if (name === DEFAULT_COLLECTION) await writer.createCollection(name);
  });
}
