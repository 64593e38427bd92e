import { isStaging } from '../catalog/collections.js';
import { examineCollection, type CollectionReport } from '../catalog/doctor/examination.js';
import { isPostgres } from '../store/location.js';
import { openPostgresStore } from '../store/postgres/postgres-store.js';
import { examineFile, type FileReport } from '../store/sqlite/examine.js';
import { isDamage } from '../store/sqlite/failures.js';
import { openSqliteStore } from '../store/sqlite/sqlite-store.js';
import type { Store } from '../store/store.js';
import { counted, grouped } from '../util/figures.js';
import { walk } from '../util/walk.js';

export interface Diagnosis {
  sound: boolean;
  /** Null if the file is too damaged to tell. */
  format: number | null;
  /** Of the file as a whole. */
  faults: string[];
  collections: CollectionReport[];
  notes: string[];
}

/** Examines a database and changes nothing. It throws if the file cannot be judged, as one of a newer release. */
export async function diagnose(db: string, onProgress: (status: string) => void, sample?: number): Promise<Diagnosis> {
  if (isPostgres(db)) {
    const store = await openPostgresStore(db, { onlyReads: true });
    return examinePages(store, store.format, onProgress, sample);
  }
  let file: FileReport | undefined;
  try {
    file = examineFile(db);
    const { format, newestFormat, faults } = file;
    if (faults.length > 0) return { sound: false, format, faults, collections: [], notes: [] };
    if (format < newestFormat) {
      const note = `Its pages were not examined: it first needs the upgrade to format ${newestFormat}, which "pageprint serve" makes.`;
      return { sound: true, format, faults, collections: [], notes: [note] };
    }
    return await examinePages(await openSqliteStore(db, { onlyReads: true }), format, onProgress, sample);
  } catch (error) {
    if (!isDamage(error)) throw error;
    return {
      sound: false,
      format: file?.format ?? null,
      faults: [`SQLite: ${(error.cause as Error).message}`],
      collections: [],
      notes: [],
    };
  }
}

/** It closes the store. */
async function examinePages(
  store: Store,
  format: number,
  onProgress: (status: string) => void,
  sample?: number,
): Promise<Diagnosis> {
  const reports: CollectionReport[] = [];
  try {
    await store.read(async (reader) => {
      for await (const collections of walk(reader.collections.bind(reader), ({ name }) => name)) {
        for (const collection of collections) {
          const onPages = (done: number): void =>
            onProgress(`Examining "${collection.name}": ${grouped(done)} of ${counted(collection.pages, 'page')}`);
          reports.push(await examineCollection(reader, collection, onPages, sample));
        }
      }
    });
  } finally {
    await store.close();
  }
  const sound = reports.every(({ faults }) => faults.length === 0);
  return { sound, format, faults: [], collections: reports, notes: reports.flatMap(notesOn) };
}

function notesOn({ name, stalePages }: CollectionReport): string[] {
  if (isStaging(name)) return [`"${name}" is hidden. Unless its import is under way, the next start deletes it.`];
  if (stalePages === 0) return [];
  return [`Pages of "${name}" that wait to be reindexed, and so were only read: ${grouped(stalePages)}.`];
}
