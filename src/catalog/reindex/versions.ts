// Fingerprints of two versions do not meet, so one database is worked on by one version at a time.
import { Problem } from '../../contract/problem.js';
import { MATCHERS, matcherVersions } from '../../core/match/matchers/matchers.js';
import { passageMatcher } from '../../core/match/matchers/passages.js';
import type { StoredCollection } from '../../store/collections.js';
import type { Reader, Store, Writer } from '../../store/store.js';
import { outdateCollection } from '../template/rulings.js';

const EVERY_COLLECTION = 2 ** 31;

const versionIn = ({ methodVersion, matchers }: StoredCollection, name: string): number =>
  name === passageMatcher.name ? methodVersion : (matchers.versions?.[name] ?? 1);

/** A process of a newer release may take the database over at any time, as in a rolling upgrade. */
export function assertNotNewer(collection: StoredCollection | undefined): void {
  const newer = collection && MATCHERS.find(({ name, version }) => versionIn(collection, name) > version);
  if (collection === undefined || newer === undefined) return;
  throw new Problem(
    'store_unavailable',
    `The database was written by a newer release of pageprint (method ${versionIn(collection, newer.name)} of ${newer.name}; this one has ${newer.version}). It was not changed. Upgrade pageprint to open it.`,
  );
}

const outdatedIn = (collection: StoredCollection): string[] =>
  MATCHERS.flatMap(({ name, version }) => (versionIn(collection, name) < version ? name : []));

/** Marks the pages whose fingerprints an earlier version made. */
export async function outdateOldVersions(store: Store): Promise<void> {
  const outdated = async (reader: Reader): Promise<StoredCollection[]> => {
    const collections = await reader.collections('', EVERY_COLLECTION);
    collections.forEach(assertNotNewer);
    return collections.filter((collection) => outdatedIn(collection).length > 0);
  };
  if ((await store.read(outdated)).length === 0) return;
  await store.write(async (writer) => {
    for (const collection of await outdated(writer)) await outdateMatchers(writer, collection);
  });
}

async function outdateMatchers(writer: Writer, collection: StoredCollection): Promise<void> {
  const { key, methodVersion } = collection;
  const outdated = outdatedIn(collection);
  // Pages that are stale already may wait for more than these matchers.
  if (outdated.includes(passageMatcher.name) || (await writer.countStale(key)) > 0)
    return outdateCollection(writer, collection);
  await writer.outdateAll(key);
  await writer.setVersions(key, { methodVersion, matchers: { versions: matcherVersions(), outdated } });
}
