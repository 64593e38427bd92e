// What a command asks of the path in --db before it opens it.
import { accessSync, constants, existsSync } from 'node:fs';
import { Problem } from '../contract/problem.js';

export function assertPath(db: string): void {
  if (/^[a-z][a-z0-9+]+:\/\//i.test(db))
    throw new Problem('invalid_request', '--db: must be the path of a SQLite file, not a URL.');
}

/** An empty database would call every page unique. */
export function assertExisting(db: string): void {
  assertPath(db);
  if (existsSync(db)) return;
  throw new Problem(
    'store_unavailable',
    `There is no database at ${db}. Store pages with "pageprint add", or name another with --db.`,
  );
}

/** SQLite would open such a file without a word, and refuse every write even after its rights were mended. */
export function assertChangeable(db: string): void {
  for (const file of [db, `${db}-wal`, `${db}-shm`]) {
    try {
      accessSync(file, constants.W_OK);
    } catch (cause) {
      if (!['EACCES', 'EPERM', 'EROFS'].includes((cause as NodeJS.ErrnoException).code ?? '')) continue;
      throw new Problem('store_unavailable', `${file} is read-only: let this user write to it.`, { cause });
    }
  }
}
