// The room that a database takes on its disk, and what deleted rows leave there.
import { statSync, statfsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { explained } from './failures.js';

const INCREMENTAL = 2;
const BLOCKS_AT_ONCE = 128;

/** A vacuum stops the thread, for about half a second at this size. */
const SMALL_BYTES = 32 * 1024 * 1024;

/** A write's rows, index entries and log take several times the bytes that were sent, and it may merge a shard. */
const ROOM = { least: 1024 * 1024, perByte: 8, shareOfFile: 1 / 32 };

/** Enough for the checks under way to end, and then those that began before the log was copied into the file. */
const SHORT_READS_MS = 500;
const RETRY_MS = 5;

const numberOf = (db: Database.Database, pragma: string): number => db.pragma(pragma, { simple: true }) as number;

const sizeOf = (db: Database.Database): number => numberOf(db, 'page_count') * numberOf(db, 'page_size');

/**
 * Writes a file anew, unless it can already shrink. That also erases what earlier releases left of deleted pages.
 * If there is no room, or another process writes, the next start tries again.
 */
export function vacuumOnce(db: Database.Database): void {
  try {
    if (numberOf(db, 'auto_vacuum') === INCREMENTAL) return;
    if (!mayVacuum(db)) return;
    // Those releases kept the sent events, which name pages by their titles.
    db.exec("UPDATE deliveries SET body = '' WHERE due_at IS NULL; PRAGMA auto_vacuum = INCREMENTAL; VACUUM");
  } catch (error) {
    if (explained(error, db.name) === error) throw error;
  }
}

/** SQLite overwrites a deleted row, but not a copy that it left behind when it moved the row to another block. */
export function vacuumIfSmall(db: Database.Database): void {
  try {
    if (sizeOf(db) <= SMALL_BYTES && mayVacuum(db)) db.exec('VACUUM');
  } catch {
    // The file stays as it was, and the next deletion tries again.
  }
}

function mayVacuum(db: Database.Database): boolean {
  assertFree(db, 2 * sizeOf(db));
  // It would hide damage from `doctor`.
  return db.pragma('quick_check(1)', { simple: true }) === 'ok';
}

/** Cuts some free blocks off the file, and gives whether there were any. */
export function vacuumSome(db: Database.Database): boolean {
  const before = numberOf(db, 'page_count');
  db.exec(`PRAGMA incremental_vacuum(${BLOCKS_AT_ONCE})`);
  return numberOf(db, 'page_count') < before;
}

/** The log has earlier versions of the blocks. Gives false while another connection still needs it. */
export const emptyLog = (db: Database.Database): boolean => checkpoint(db) === undefined;

/** Gives how many of the log's blocks are in the file, if a reader keeps it from being emptied. */
function checkpoint(db: Database.Database): number | undefined {
  try {
    const [{ busy, checkpointed }] = db.pragma('wal_checkpoint(TRUNCATE)') as { busy: number; checkpointed: number }[];
    return busy === 0 ? undefined : checkpointed;
  } catch {
    // Nothing is lost: the writes meet the same trouble, and report it.
    return undefined;
  }
}

/** Checks on other threads overlap, so a single attempt to empty the log would hardly ever find it free. */
export class LogEraser {
  /** Where a long read held the log when the last wait ran out. It is not waited for again. */
  #heldAt: number | undefined;

  /** Like `emptyLog`, but outwaits short reads while `mayWait` holds. No write may come between. */
  async empty(db: Database.Database, mayWait = (): boolean => true): Promise<boolean> {
    const deadline = performance.now() + SHORT_READS_MS;
    for (let at; (at = checkpoint(db)) !== undefined; await sleep(RETRY_MS)) {
      if (performance.now() > deadline) this.#heldAt = at;
      if (at === this.#heldAt || !mayWait()) return false;
    }
    this.#heldAt = undefined;
    return true;
  }
}

/** Once the file cannot take in its log and the log cannot grow, not even a deletion can be written. */
export function assertRoom(db: Database.Database, bytes: number): void {
  // This fails under a quota or a limit on a file's size, which the disk's figures do not show.
  db.pragma('wal_checkpoint(PASSIVE)');
  const size = sizeOf(db);
  const onlyInLog = size - statSync(db.name).size;
  assertFree(db, ROOM.least + ROOM.perByte * bytes + ROOM.shareOfFile * size + onlyInLog);
}

function assertFree(db: Database.Database, bytes: number): void {
  const { bavail, blocks, bsize } = statfsSync(db.name);
  // Some file systems give no figures.
  if (blocks > 0 && bavail * bsize < bytes) throw new Database.SqliteError('disk is nearly full', 'SQLITE_FULL');
}
