import type { Catalog } from '../catalog/catalog.js';
import { existingCollection } from '../catalog/collections.js';
import { EXPORT_FORMAT, EXPORT_VERSION } from '../contract/transfer.js';
import { VERSION } from '../contract/version.js';
import { inChunks, lineOf } from './lines.js';
import { recordsOf } from './records.js';

/** Sends a collection as it is at one moment, as fast as `send` takes it. Nothing is sent of an unknown one. */
export function exportCollection(
  { store }: Catalog,
  name: string,
  { secrets }: { secrets: boolean },
  send: (lines: string) => Promise<void>,
): Promise<void> {
  return store.read(async (reader) => {
    const collection = await existingCollection(reader, name);
    await send(lineOf({ type: 'header', format: EXPORT_FORMAT, version: EXPORT_VERSION, release: VERSION }));
    let records = 1;
    for await (const chunk of inChunks(recordsOf(reader, collection, secrets))) {
      await send(chunk.text);
      records += chunk.records;
    }
    await send(lineOf({ type: 'end', records }));
  });
}
