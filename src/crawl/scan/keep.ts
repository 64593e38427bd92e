// A scan's result is stored in the transaction that ends it, so a scan that is killed before that makes it again.
import { once } from 'node:events';
import type { Task } from '../../catalog/catalog.js';
import { existingCollection } from '../../catalog/collections.js';
import { countUnembedded } from '../../catalog/meaning/embedder.js';
import { Problem } from '../../contract/problem.js';
import type { ScanFigures } from '../../contract/scan.js';
import type { StoredCollection } from '../../store/collections.js';
import type { Reader } from '../../store/store.js';
import type { ScanJob } from './job.js';

export interface KeptScan {
  figures: ScanFigures;
  packed: Uint8Array;
}

/** It is given to the scanner, as the findings rest on this folder. */
export type ResultTask = Task<[collection: string, scan: string], KeptScan>;

/** The pages are stored all the same, so a fault here is an error of the scan, and does not fail it. */
export async function resultOf(job: ScanJob, task: ResultTask, signal: AbortSignal): Promise<KeptScan | undefined> {
  signal.throwIfAborted();
  const work = catchUp(job, signal).then(() => {
    signal.throwIfAborted();
    return job.catalog.workers.report(task, job.collectionName, job.id);
  });
  try {
    return await Promise.race([work, once(signal, 'abort').then(() => Promise.reject(signal.reason as Error))]);
  } catch (error) {
    if (signal.aborted || (error instanceof Problem && error.code === 'store_unavailable')) throw error;
    job.error(null, `The findings could not be kept: ${(error as Error).message}`);
    return undefined;
  }
}

/** The findings rest on the template and the embeddings. If either fails, their notes count the pages that wait. */
async function catchUp({ catalog, collectionName }: ScanJob, signal: AbortSignal): Promise<void> {
  const { store, background, embedder } = catalog;
  const whileAny =
    (count: (reader: Reader, collection: StoredCollection) => Promise<number>) => async (): Promise<boolean> =>
      !signal.aborted &&
      (await store.read(async (reader) => count(reader, await existingCollection(reader, collectionName)))) > 0;
  await background.finish(whileAny((reader, { key }) => reader.countStale(key))).catch(() => {});
  await embedder.finish(whileAny(countUnembedded)).catch(() => {});
}
