// A database as a file: who may read it, and whether all of it is there.
import { chmodSync, closeSync, mkdirSync, openSync, realpathSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { Problem } from '../../contract/problem.js';

export const SIDE_FILES = ['-wal', '-shm', '-journal'];

/** It holds the webhooks' secrets and the scans' credentials. */
export const PRIVATE_MODE = 0o600;

/** A file that another process has just created is empty for a moment. */
const [CREATING_MS, POLL_MS] = [2000, 10];

export function connect(file: string, options?: Database.Options): Database.Database {
  const db = new Database(file, options);
  // On macOS, a plain fsync leaves the data in the drive's cache. Whichever connection closes last writes, too.
  db.pragma('fullfsync = ON');
  return db;
}

/** Only with this setting does SQLite open a file that is shorter than its header says. */
export function tolerateCut(db: Database.Database): Database.Database {
  return db.unsafeMode().exec('PRAGMA writable_schema = ON');
}

/** SQLite would make it readable by all. Its side files take the mode that it has. */
export function createPrivate(file: string): void {
  mkdirSync(dirname(file), { recursive: true });
  try {
    closeSync(openSync(file, 'wx', PRIVATE_MODE));
  } catch {
    // Another process was first, or SQLite is about to name the cause.
  }
}

/** Takes all rights from the group and from others. */
export function makePrivate(file: string): void {
  for (const suffix of ['', ...SIDE_FILES]) {
    try {
      const path = realpathSync(file) + suffix;
      const { mode } = statSync(path);
      if ((mode & 0o077) !== 0) chmodSync(path, mode & 0o700);
    } catch {
      // It is not there, is another user's, or is on a disk that is read-only or has no modes.
    }
  }
}

/** SQLite takes a file of up to one byte for a new database, which would have no keys, and deletes its log. */
export async function refuseEmpty(file: string): Promise<void> {
  const deadline = Math.min(statSync(file).mtimeMs, Date.now()) + CREATING_MS;
  for (; statSync(file).size <= 1; await sleep(POLL_MS)) {
    if (Date.now() < deadline) continue;
    throw new Problem(
      'store_unavailable',
      `${file} is empty: it may have been cut. Restore a backup, or delete it to start a new database.`,
    );
  }
}

/** What a failed first start has made, as on a full disk, would pass for a cut database at the next. */
export function removeIfEmpty(file: string): void {
  try {
    if (statSync(file).size === 0) rmSync(realpathSync(file));
  } catch {
    // It could not even be made.
  }
}

/** SQLite notices only whole blocks that are missing, and reads the rest of a cut one as zeros. */
export function assertUncut(db: Database.Database): void {
  // After a full disk, the log has the block that the file has only a part of.
  if (statSync(`${realpathSync(db.name)}-wal`, { throwIfNoEntry: false })?.size) return;
  if (statSync(db.name).size % (db.pragma('page_size', { simple: true }) as number) !== 0)
    throw new Database.SqliteError('the file is cut short', 'SQLITE_CORRUPT');
}
