// The room that a database takes on its disk, and what deleted rows leave there.
import { statSync, statfsSync } from 'node:fs';
import Database from 'better-sqlite3';
import { explained } from './failures.js';

const INCREMENTAL = 2;
const BLOCKS_AT_ONCE = 128;

/** A write's rows, index entries and log take several times the bytes that were sent, and it may merge a shard. */
const ROOM = { least: 1024 * 1024, perByte: 8, shareOfFile: 1 / 32 };

const numberOf = (db: Database.Database, pragma: string): number => db.pragma(pragma, { simple: true }) as number;

/**
 * Writes a file anew, unless it can already shrink. That also erases what earlier releases left of deleted pages.
 * If there is no room, or another process writes, the next start tries again.
 */
export function vacuumOnce(db: Database.Database): void {
  try {
    if (numberOf(db, 'auto_vacuum') === INCREMENTAL) return;
    assertFree(db, 2 * statSync(db.name).size);
    // It would hide damage from `doctor`.
    if (db.pragma('quick_check(1)', { simple: true }) !== 'ok') return;
    db.exec('PRAGMA auto_vacuum = INCREMENTAL; VACUUM');
  } catch (error) {
    if (explained(error, db.name) === error) throw error;
  }
}

/** Cuts some free blocks off the file, and gives whether there were any. */
export function vacuumSome(db: Database.Database): boolean {
  const before = numberOf(db, 'page_count');
  db.exec(`PRAGMA incremental_vacuum(${BLOCKS_AT_ONCE})`);
  return numberOf(db, 'page_count') < before;
}

/** The log has earlier versions of the blocks. Gives false while another connection still needs it. */
export function emptyLog(db: Database.Database): boolean {
  try {
    return numberOf(db, 'wal_checkpoint(TRUNCATE)') === 0;
  } catch {
    // Nothing is lost: the writes meet the same trouble, and report it.
    return true;
  }
}

/** Once the file cannot take in its log and the log cannot grow, not even a deletion can be written. */
export function assertRoom(db: Database.Database, bytes: number): void {
  // This fails under a quota or a limit on a file's size, which the disk's figures do not show.
  db.pragma('wal_checkpoint(PASSIVE)');
  const size = numberOf(db, 'page_count') * numberOf(db, 'page_size');
  const onlyInLog = size - statSync(db.name).size;
  assertFree(db, ROOM.least + ROOM.perByte * bytes + ROOM.shareOfFile * size + onlyInLog);
}

function assertFree(db: Database.Database, bytes: number): void {
  const { bavail, blocks, bsize } = statfsSync(db.name);
  // Some file systems give no figures.
  if (blocks > 0 && bavail * bsize < bytes) throw new Database.SqliteError('disk is nearly full', 'SQLITE_FULL');
}
