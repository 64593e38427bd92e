import type { Client } from '../client/client.js';
import { warn } from './print.js';

/** Says so if a collection's results are partial, as its last scan failed or was cut short. */
export async function warnOfScans(client: Client, collection: string): Promise<void> {
  for (const { detail } of (await client.getScanSummary(collection)).warnings) warn(detail);
}
