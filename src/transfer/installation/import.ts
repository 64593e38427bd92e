import { setTimeout as sleep } from 'node:timers/promises';
import type { Catalog } from '../../catalog/catalog.js';
import type { InstallationRecord, Moved, MovedCollection, MoveResult } from '../../contract/installation.js';
import { Problem } from '../../contract/problem.js';
import type { Reader, Store, Writer } from '../../store/store.js';
import { walk } from '../../util/walk.js';
import { warningsOfLoss } from '../damage.js';
import { contentCounts, fill } from '../fill.js';
import { collectionNamesIn, readInstallation, refusal, type RecordStream } from '../read.js';
import { isFact, restore } from '../restore.js';
import { Staging, occupantsOf } from '../staging.js';
import { restoreKey } from './keys.js';
import { Sections } from './sections.js';
import { SuspendedWork } from './suspended.js';

const [ATTEMPTS, PAUSE_MS] = [10, 1000];

interface Staged {
  staging: Staging;
  suspended: SuspendedWork;
}

/** Adds the collections and keys of an export to the store, all or none. Its other collections and keys stay. */
export const importInstallation: typeof stageAndPublish = (catalog, ...rest) =>
  catalog.store.importing(() => stageAndPublish(catalog, ...rest));

async function stageAndPublish(
  catalog: Catalog,
  chunks: AsyncIterable<Uint8Array>,
  { replace }: { replace: boolean },
): Promise<MoveResult> {
  const { store } = catalog;
  const lost: string[] = [];
  const records = readInstallation(chunks, lost);
  const staged = new Map<string, Staged>();
  try {
    const names = await collectionNamesIn(records);
    if (!replace) await store.read((reader) => assertAllVacant(reader, names));
    const sections = new Sections(records);
    const keys = await keysIn(sections.body());
    const collections: MovedCollection[] = [];
    for (let head = sections.head; head !== undefined; head = sections.head) {
      const { name, settings } = head;
      if (staged.has(name)) throw refusal(`The export has the collection "${name}" twice.`);
      const one = { staging: await Staging.open(catalog, name, settings, replace), suspended: new SuspendedWork() };
      staged.set(name, one);
      collections.push(await stage(name, one, sections.body()));
    }
    const warnings = await writeWhenFree(store, async (writer) => {
      for (const { staging, suspended } of staged.values()) {
        await staging.takePlace(writer);
        await suspended.wake(writer);
      }
      for (const key of keys) await restoreKey(writer, key);
      return warningsOfOtherKeys(writer, keys);
    });
    return { collections, keys: keys.length, warnings: [...warningsOfLoss(lost), ...warnings] };
  } catch (error) {
    for (const { staging } of staged.values()) await staging.discard();
    throw error;
  } finally {
    await records.return();
  }
}

/** Hours of work are not given up because another process's write holds the database for a while. */
async function writeWhenFree<Result>(store: Store, work: (writer: Writer) => Promise<Result>): Promise<Result> {
  for (let attempt = 1; ; attempt += 1) {
    let hasBegun = false;
    try {
      return await store.write((writer) => ((hasBegun = true), work(writer)));
    } catch (error) {
      if (hasBegun || attempt === ATTEMPTS) throw error;
      await sleep(PAUSE_MS);
    }
  }
}

/** Asked at the start, so that the last collection's refusal does not come after hours of work on the others. */
async function assertAllVacant(reader: Reader, names: string[]): Promise<void> {
  const taken: string[] = [];
  for (const name of names) {
    const occupants = await occupantsOf(reader, name);
    if (occupants !== undefined) taken.push(`"${name}" already has ${occupants}`);
  }
  if (taken.length === 0) return;
  throw new Problem(
    'collection_not_empty',
    `The collection ${taken.join(', ')}. Import into another database, or give --replace.`,
  );
}

async function keysIn(records: RecordStream<InstallationRecord>): Promise<Moved<'key'>[]> {
  const keys: Moved<'key'>[] = [];
  for await (const { record, line } of records) {
    if (record.type !== 'key') throw refusal(`Line ${line} belongs to no collection.`);
    keys.push(record);
  }
  return keys;
}

async function stage(
  name: string,
  { staging, suspended }: Staged,
  records: RecordStream<InstallationRecord>,
): Promise<MovedCollection> {
  const countOf = await fill(staging, records, async (writer, collection, { record, line }) => {
    if (record.type === 'installation' || record.type === 'key' || record.type === 'collection')
      throw refusal(`Line ${line} has no place in a collection.`);
    await (isFact(record) ? restore(writer, collection, record) : suspended.put(writer, collection.key, record));
  });
  return {
    ...{ collection: name, ...contentCounts(countOf), scans: suspended.scans },
    ...{ webhooks: countOf('webhook'), deliveries: countOf('delivery'), watch: countOf('watch') > 0 },
  };
}

/** Whoever holds a key of the new place may now reach what was moved there. */
async function warningsOfOtherKeys({ keys }: Reader, imported: Moved<'key'>[]): Promise<string[]> {
  const known = new Set(imported.map(({ id }) => id));
  const others: string[] = [];
  for await (const some of walk(keys.list.bind(keys), ({ id }) => id))
    others.push(...some.filter(({ id, revokedAt }) => revokedAt === null && !known.has(id)).map(({ id }) => id));
  return others.length === 0 ? [] : [`These keys are not in the export, and stay valid: ${others.join(', ')}.`];
}
