// What a command asks of the value of --db before it opens it.
import { accessSync, chmodSync, constants, statSync, type Stats } from 'node:fs';
import { Problem } from '../contract/problem.js';
import { databaseName, isPostgres } from '../store/location.js';
import { unreadable } from './read-page.js';

export function assertLocation(db: string): void {
  if (isPostgres(db)) return void databaseName(db);
  if (db === '') throw new Problem('invalid_request', '--db: must not be empty.');
  // As a file's name, a mistyped URL or a connection string would put its password on the disk and in the log.
  if (/\w\w:\/\/|^\W*postgres(?:ql)?:|(?:^|[\s;])(?:host|server|dbname|password|pwd)\s*=/i.test(db))
    throw new Problem(
      'invalid_request',
      '--db: must be the path of a SQLite file, or a URL that starts with postgres://.',
    );
}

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

/** SQLite would open a read-only file without a word, and refuse every write even after its rights were mended. */
export function assertChangeable(db: string): void {
  const refusal = (file: string): Problem =>
    new Problem('store_unavailable', `${file} is read-only: let this user write to it.`);
  if (isReadOnly(db)) throw refusal(db);
  // Reading a database while it was read-only leaves these behind, with the rights that it had then.
  for (const file of [`${db}-wal`, `${db}-shm`].filter(isReadOnly)) {
    try {
      chmodSync(file, statSync(db).mode);
    } catch {
      throw refusal(file);
    }
  }
}

function isReadOnly(file: string): boolean {
  try {
    accessSync(file, constants.W_OK);
    return false;
  } catch (error) {
    return ['EACCES', 'EPERM', 'EROFS'].includes((error as NodeJS.ErrnoException).code ?? '');
  }
}
