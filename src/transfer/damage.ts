// An export of a damaged database holds all that can be read, and a `lost` record for each thing that cannot.
import { undefinedIfDamaged } from '../catalog/doctor/examination.js';
import { InstallationRecord } from '../contract/installation.js';
import { ExportRecord, type RecordOf } from '../contract/transfer.js';
import type { SalvagedCollection } from '../store/salvage.js';
import type { Reader } from '../store/store.js';
import { walk } from '../util/walk.js';

export type Lost = RecordOf<'lost'>;

const MOST_NAMED = 5;

/** An import would refuse the whole file for one record that is not. */
export const isValid = (record: unknown): boolean =>
  [ExportRecord, InstallationRecord].some((schema) => schema.safeParse(record).success);

/** The records up to the first that is damaged, and then `what`. */
export async function* orLost<Record>(what: string, records: AsyncIterable<Record>): AsyncGenerator<Record | Lost> {
  try {
    for await (const record of records) {
      if (!isValid(record)) throw new Error('The record is damaged.');
      yield record;
    }
  } catch (error) {
    undefinedIfDamaged(error);
    yield { type: 'lost', what };
  }
}

export async function readableCollections(reader: Reader): Promise<SalvagedCollection[]> {
  const collections: SalvagedCollection[] = [];
  try {
    for await (const some of walk(reader.collections.bind(reader), ({ name }) => name)) collections.push(...some);
    return collections;
  } catch (error) {
    const salvaged = reader.salvage?.collections() ?? [];
    if (salvaged.length === 0) throw error;
    return salvaged;
  }
}

/** For whoever imports such a file. */
export function warningsOfLoss(lost: string[]): string[] {
  if (lost.length === 0) return [];
  const more = lost.length > MOST_NAMED ? `, and ${lost.length - MOST_NAMED} more that its "lost" records name` : '';
  return [`The export is of a damaged database, and lacks ${lost.slice(0, MOST_NAMED).join(', ')}${more}.`];
}
