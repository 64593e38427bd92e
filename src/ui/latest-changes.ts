import type { Client } from '../client/client.js';
import { ServiceError } from '../client/errors.js';
import type { ScanChanges } from '../contract/changes.js';
import type { Scan } from '../contract/scan.js';

/** Those of `scan`, or else of the collection's last scan that has figures. Undefined if there is nothing to compare. */
export async function latestChanges(
  client: Client,
  collection: string,
  limit: number,
  scan?: Scan,
): Promise<ScanChanges | undefined> {
  const id = scan ? scan.figures && scan.id : (await client.getScanSummary(collection)).lastDone;
  try {
    return id === null ? undefined : await client.getScanChanges(collection, id, { limit });
  } catch (error) {
    if (error instanceof ServiceError && error.code === 'scan_without_result') return undefined;
    throw error;
  }
}
