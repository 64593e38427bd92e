import { statSync, type Stats } from 'node:fs';
import { Problem } from '../contract/problem.js';
import { assertLocation } from '../store/database-file.js';
import { isPostgres } from '../store/location.js';
import { unreadable } from './read-page.js';

/** An empty database would call every page unique. A server's is looked at when it is opened. */
export function assertExisting(db: string): void {
  assertLocation(db);
  if (isPostgres(db)) return;
  const entry = entryAt(db);
  if (entry === undefined)
    throw new Problem(
      'store_unavailable',
      `There is no database at ${db}. Store pages with "pageprint add", or name another with --db.`,
    );
  // SQLite would take what a failed download leaves for a new database.
  if (entry.isFile() && entry.size === 0)
    throw new Problem('store_unavailable', `${db} is empty: it holds no database of pageprint.`);
}

function entryAt(db: string): Stats | undefined {
  try {
    return statSync(db, { throwIfNoEntry: false });
  } catch (error) {
    throw new Problem('store_unavailable', `${db} cannot be opened: ${unreadable(error).message}.`);
  }
}
