import type { Catalog } from '../catalog/catalog.js';
import { existingCollection, writableCollection } from '../catalog/collections.js';
import type { TrafficResult } from '../contract/traffic.js';
import { findPagesTable } from './export/archive.js';
import { importExport } from './export/import.js';
import type { TrafficJob } from './job.js';
import { kindOf } from './kind.js';
import { KnownUrls } from './known-urls.js';
import { importLog } from './log/import.js';
import { TrafficReport } from './report.js';
import { storedUrlsOf } from './stored-urls.js';
import { Upload, type TableFinder } from './upload.js';

export interface TrafficFile {
  chunks: AsyncIterable<Uint8Array>;
  /** Only its charset counts, and only for a file that is not UTF-8. */
  contentType: string;
}

/** Imports a Search Console export or an access log, whichever the file turns out to be. */
export async function importTraffic(
  { store, workers }: Catalog,
  name: string,
  file: TrafficFile,
  { site, dryRun }: { site?: string; dryRun?: boolean } = {},
): Promise<TrafficResult> {
  const collection = await store.read((reader) => reader.collection(name));
  const known = await KnownUrls.of(
    collection ? { [Symbol.asyncIterator]: () => storedUrlsOf(store, collection.key) } : [],
  );
  const write: TrafficJob['write'] = (work) =>
    store.writeTo(name, async (writer) => work(writer.traffic, (await writableCollection(writer, name)).key));
  // However small an archive is, it may unpack to much.
  const findTable: TableFinder = (archive) => workers.analyse('large', findPagesTable, archive);
  return readTraffic(file, { known, site, write: dryRun ? async (): Promise<void> => {} : write }, findTable);
}

/** The part of an import that needs no catalog. */
export async function readTraffic(
  { chunks, contentType }: TrafficFile,
  { known, site, write }: Pick<TrafficJob, 'known' | 'site' | 'write'>,
  findTable: TableFinder,
): Promise<TrafficResult> {
  const upload = new Upload(chunks, contentType, findTable);
  try {
    const sample = await upload.sample();
    const report = new TrafficReport(kindOf(sample));
    if (upload.warning !== undefined) report.warn(upload.warning);
    await (report.result.kind === 'log' ? importLog : importExport)({ upload, sample, known, site, report, write });
    if (upload.fault !== undefined) report.cutAt(upload.lastLine + 1, upload.fault);
    return report.result;
  } finally {
    await upload.close();
  }
}

export function clearTraffic({ store }: Catalog, name: string): Promise<void> {
  return store.writeTo(name, async (writer) => writer.traffic.clear((await existingCollection(writer, name)).key));
}
