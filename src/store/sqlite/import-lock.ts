// Imports share a lock on an empty file beside the database. SQLite's locks end with their process, on every system.
// Call these within a write, so that the file is not removed between another's opening and locking it.
import { existsSync, realpathSync, rmSync } from 'node:fs';
import Database from 'better-sqlite3';
import { isBusy } from './failures.js';
import { createPrivate } from './file.js';

const lockOf = (file: string): string => `${realpathSync(file)}-import`;

/** Gives the connection that holds the lock until it is closed. */
export function shareImportLock(file: string): Database.Database {
  createPrivate(lockOf(file));
  return new Database(lockOf(file)).exec('BEGIN; SELECT 1 FROM sqlite_schema');
}

/** Removes the lock's file if no one holds it. */
export function isImportLockHeld(file: string): boolean {
  const lock = lockOf(file);
  if (!existsSync(lock)) return false;
  const db = new Database(lock, { timeout: 0 });
  try {
    db.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (error) {
    if (isBusy(error)) return true;
    throw error;
  } finally {
    db.close();
  }
  rmSync(lock);
  return false;
}
