import { isStaging, stagingTarget } from '../catalog/collections.js';
import { examineCollection, type CollectionReport } from '../catalog/examination.js';
import { walk } from '../catalog/walk.js';
import { examineFile, type FileReport } from '../store/sqlite/examine.js';
import { isDamage } from '../store/sqlite/failures.js';
import { openSqliteStore } from '../store/sqlite/sqlite-store.js';
import { counted, grouped } from '../text/figures.js';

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
export async function diagnose(db: string, onProgress: (status: string) => void): Promise<Diagnosis> {
  let file: FileReport | undefined;
  try {
    file = examineFile(db);
    const { format, newestFormat, faults } = file;
    if (faults.length > 0) return { sound: false, format, faults, collections: [], notes: [] };
    if (format < newestFormat) {
      const note = `Its pages were not examined: it first needs the upgrade to format ${newestFormat}, which "pageprint serve" makes.`;
      return { sound: true, format, faults, collections: [], notes: [note] };
    }
    const collections = await examineCollections(db, onProgress);
    const sound = collections.every((collection) => collection.faults.length === 0);
    return { sound, format, faults, collections, notes: collections.flatMap(notesOn) };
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

async function examineCollections(db: string, onProgress: (status: string) => void): Promise<CollectionReport[]> {
  const store = await openSqliteStore(db, { onlyReads: true });
  try {
    return await store.read(async (reader) => {
      const reports: CollectionReport[] = [];
      for await (const collections of walk(reader.collections.bind(reader), ({ name }) => name)) {
        for (const collection of collections) {
          const onPages = (done: number): void =>
            onProgress(`Examining "${collection.name}": ${grouped(done)} of ${counted(collection.pages, 'page')}`);
          reports.push(await examineCollection(reader, collection, onPages));
        }
      }
      return reports;
    });
  } finally {
    await store.close();
  }
}

function notesOn({ name, stalePages }: CollectionReport): string[] {
  if (isStaging(name))
    return [`An import into "${stagingTarget(name)}" is under way, or was killed. The next one there clears it away.`];
  if (stalePages === 0) return [];
  return [`Pages of "${name}" that wait to be derived again, and so were only read: ${grouped(stalePages)}.`];
}
