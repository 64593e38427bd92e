import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type Database from 'better-sqlite3';
import { Problem } from '../../contract/problem.js';
import { explained } from './failures.js';
import { assertUncut, connect, makePrivate } from './file.js';
import { formatAfter, formatOf, readMigrations } from './migrate.js';

export interface UnchangedFile {
  db: Database.Database;
  format: number;
  newestFormat: number;
}

/** Opens one of pageprint's databases to look at it. It is neither created nor migrated. */
export function openUnchanged(path: string): UnchangedFile {
  const file = resolve(path);
  const newestFormat = formatAfter(readMigrations());
  let db: Database.Database | undefined;
  try {
    // A writable connection would fold a left-over log into the file; a read-only one would leave a new log behind.
    db = connect(file, { fileMustExist: true, readonly: existsSync(`${file}-wal`) });
    const format = formatOf(db, newestFormat);
    if (format === 0) throw new Problem('store_unavailable', `${file} is empty: it holds no database of pageprint.`);
    makePrivate(file);
    assertUncut(db);
    return { db, format, newestFormat };
  } catch (error) {
    db?.close();
    throw explained(error, file);
  }
}
