import { Problem } from '../contract/problem.js';
import { DEFAULT_COLLECTION, DEFAULT_SETTINGS, overridden, type Settings } from '../contract/settings.js';
import type { StoredCollection } from '../store/collections.js';
import type { StoredScan } from '../store/scans.js';
import type { Reader, Writer } from '../store/store.js';
import { assertNotNewer } from './reindex/versions.js';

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
  assertNotNewer(collection);
  return collection;
}

export async function existingScan(reader: Reader, collection: StoredCollection, id: string): Promise<StoredScan> {
  const scan = await reader.scans.find(collection.key, id);
  if (scan === undefined)
    throw new Problem('scan_not_found', `The collection "${collection.name}" has no scan with the id "${id}".`);
  return scan;
}

export async function newCollection(writer: Writer, name: string): Promise<StoredCollection> {
  assertNotNewer(await writer.collection(DEFAULT_COLLECTION));
  return writer.createCollection(name);
}

export async function writableCollection(writer: Writer, name: string): Promise<StoredCollection> {
  return (await writer.collection(name)) ?? newCollection(writer, name);
}

/** For the failure of background work on a collection. */
export function unlessDeleted(error: unknown): void {
  if (!(error instanceof Problem && error.code === 'collection_not_found')) throw error;
}
