// What is asked of a database's name before it is opened.
import { accessSync, chmodSync, constants, statSync } from 'node:fs';
import { Problem } from '../contract/problem.js';
import { databaseName, isPostgres } from './location.js';

export function assertLocation(db: string, field = '--db'): void {
  if (isPostgres(db)) return void databaseName(db);
  if (db === '') throw new Problem('invalid_request', `${field}: must not be empty.`);
  // As a file's name, a mistyped URL or a connection string would put its password on the disk and in the log.
  if (/\w\w:\/\/|^\W*postgres(?:ql)?:|(?:^|[\s;])(?:host|server|dbname|password|pwd)\s*=/i.test(db))
    throw new Problem(
      'invalid_request',
      `${field}: must be the path of a SQLite file, or a URL that starts with postgres://.`,
    );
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
