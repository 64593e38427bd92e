import type { Catalog } from '../catalog/catalog.js';
import { existingCollection } from '../catalog/collections.js';
import { pace } from '../store/pace.js';
import { EXPORT_FORMAT, EXPORT_VERSION, type ExportRecord } from '../contract/transfer.js';
import { VERSION } from '../contract/version.js';
import { recordsOf } from './records.js';

const CHUNK_CHARACTERS = 64 * 1024;

/** Sends a collection as it is at one moment, as fast as `send` takes it. Nothing is sent of an unknown one. */
export function exportCollection(
  { store }: Catalog,
  name: string,
  { secrets }: { secrets: boolean },
  send: (lines: string) => Promise<void>,
): Promise<void> {
  const lineOf = (record: ExportRecord): string => `${JSON.stringify(record)}\n`;
  return store.read(async (reader) => {
    const collection = await existingCollection(reader, name);
    await send(lineOf({ type: 'header', format: EXPORT_FORMAT, version: EXPORT_VERSION, release: VERSION }));
    let [chunk, records] = ['', 1];
    for await (const record of recordsOf(reader, collection, secrets)) {
      chunk += lineOf(record);
      records += 1;
      await pace();
      if (chunk.length < CHUNK_CHARACTERS) continue;
      await send(chunk);
      chunk = '';
    }
    await send(chunk + lineOf({ type: 'end', records }));
  });
}
