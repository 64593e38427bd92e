import type { Catalog } from '../catalog/catalog.js';
import { existingCollection } from '../catalog/collections.js';
import { undefinedIfDamaged } from '../catalog/doctor/examination.js';
import { readableCollections } from './damage.js';
import { linesWithEnd } from './lines.js';
import { recordsOf } from './records.js';

/** Sends a collection as it is at one moment, as fast as `send` takes it. Nothing is sent of an unknown one. */
export function exportCollection(
  { store }: Catalog,
  name: string,
  { secrets }: { secrets: boolean },
  send: (lines: string) => Promise<void>,
): Promise<void> {
  return store.read(async (reader) => {
    const collection = await existingCollection(reader, name).catch(async (error: unknown) => {
      undefinedIfDamaged(error);
      const salvaged = (await readableCollections(reader)).find((one) => one.name === name);
      if (salvaged === undefined) throw error;
      return salvaged;
    });
    for await (const lines of linesWithEnd(recordsOf(reader, collection, secrets))) await send(lines);
  });
}
