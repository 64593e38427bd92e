import { text } from 'node:stream/consumers';
import type { Client } from '../../client/client.js';
import type { MigrationQuery } from '../../client/inputs.js';
import type { MigrationList, MigrationRow } from '../../contract/migration.js';

/** From the export, since each page of the list costs as much as all rows. */
export async function wholeMap(client: Client, collection: string, query: MigrationQuery): Promise<MigrationList> {
  const lines = (await text(await client.exportMigration(collection, 'ndjson', query))).split('\n');
  const items = lines.filter(Boolean).map((line) => JSON.parse(line) as MigrationRow);
  return { ...(await client.listMigration(collection, { ...query, limit: 1 })), items, next: null };
}
