import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type Database from 'better-sqlite3';
import { drizzle } from 'drizzle-orm/better-sqlite3';
import { LocalCoordinator } from '../local-coordinator.js';
import { pace } from '../pace.js';
import { Pool } from '../pool.js';
import type { Reader, Store, Writer } from '../store.js';
import { explained, isBusy, isDamage, isReadOnly } from './failures.js';
import { assertUncut, connect, createPrivate, makePrivate, refuseEmpty, removeIfEmpty, tolerateCut } from './file.js';
import { isImportLockHeld, shareImportLock } from './import-lock.js';
import { formatOf, migrate, readMigrations } from './migrate.js';
import type { Db } from './parameters.js';
import { PostingMemory } from './postings/memory.js';
import { Postings } from './postings/postings.js';
import { SqliteReader } from './reader.js';
import { assertRoom, emptyLog, vacuumIfSmall, vacuumOnce, vacuumSome } from './space.js';
import { SqliteWriter } from './writer.js';

const READERS = 4;
/** Exports, findings and huge pages hold a reader for long. A check does not wait for them. */
const MORE_READERS = { most: 16, afterMs: 20 };
const WRITER_CACHE_KIB = 48 * 1024;
const WAL_KEPT_BYTES = 64 * 1024 * 1024;

/** How long what a write has replaced may stay in the file and its log. */
const ERASING_MS = 1000;

/** How long another process may hold the write lock before a write fails. */
const LOCK_PATIENCE_MS = 30_000;
const LOCK_RETRY_MS = 5;

interface Connection<Access> {
  db: Database.Database;
  access: Access;
  postings: Postings;
}

export interface SqliteOptions {
  /** Called with each statement as it runs, its parameters filled in. */
  trace?: (statement: string) => void;
  lockPatienceMs?: number;
  /** How many pages the posting index takes between two of its runs. Tests lower it, to reach its merges. */
  entriesPerRun?: number;
  /** How many connections it starts with for reading. */
  readers?: number;
  /** Leaves a file of the newest format as it is, and reads it even if it is cut. An earlier one is only migrated. */
  onlyReads?: boolean;
}

/** Opens the database in `path`, creating it or bringing its format up to date as needed. */
export async function openSqliteStore(
  path: string,
  { trace, lockPatienceMs = LOCK_PATIENCE_MS, entriesPerRun, readers: length = READERS, onlyReads }: SqliteOptions = {},
): Promise<Store> {
  // An absolute path is never one of SQLite's special names, which would give each connection a database of its own.
  const file = resolve(path);
  const opened: Database.Database[] = [];
  const isNew = !existsSync(file);
  let staysAsItIs = onlyReads === true;
  const open = (options?: Database.Options): Database.Database => {
    const db = connect(file, { ...options, verbose: trace && ((statement): void => trace(String(statement))) });
    opened.push(db);
    return staysAsItIs ? tolerateCut(db) : db;
  };
  try {
    const migrations = readMigrations();
    if (isNew) createPrivate(file);
    else {
      await refuseEmpty(file);
      // A writable connection would fold a left-over log into the file; a read-only one would leave a new log behind.
      const first = open({ readonly: existsSync(`${file}-wal`) });
      if (formatOf(first, migrations.length) < migrations.length) staysAsItIs = false;
      if (!staysAsItIs) assertUncut(first);
      first.close();
    }
    const writer = open();
    // Only now is there a file behind a link that led nowhere.
    makePrivate(file);
    if (staysAsItIs) writer.pragma('query_only = ON');
    else await whenUnlocked(() => prepareWriter(writer, migrations), Date.now() + lockPatienceMs);
    if (!onlyReads) vacuumOnce(writer);
    const memory = new PostingMemory();
    const withAccess = <Access>(
      db: Database.Database,
      Of: new (db: Db, postings: Postings) => Access,
    ): Connection<Access> => {
      const postings = new Postings(drizzle(db), memory, entriesPerRun);
      return { db, postings, access: new Of(drizzle(db), postings) };
    };
    const make = (): Connection<Reader> => withAccess(open(), SqliteReader);
    const readers = new Pool(Array.from({ length }, make), { make, ...MORE_READERS });
    return new SqliteStore(withAccess(writer, SqliteWriter), readers, lockPatienceMs, !staysAsItIs);
  } catch (error) {
    for (const db of opened) db.close();
    if (isNew && !isBusy(error)) removeIfEmpty(file);
    throw explained(error, file);
  }
}

function prepareWriter(db: Database.Database, migrations: string[][]): void {
  // SQLite's own wait for a lock would stop the whole thread.
  db.pragma('busy_timeout = 0');
  // It counts for a new file only. Two pages' rows of `contents` would leave much of a smaller one empty.
  db.pragma('page_size = 8192');
  try {
    if (db.pragma('page_count', { simple: true }) === 0) db.pragma('auto_vacuum = INCREMENTAL');
    db.pragma('journal_mode = WAL');
  } catch (error) {
    // A backup is in another mode, and can be read in it.
    if (!isReadOnly(error)) throw error;
  }
  // In WAL mode, only FULL syncs the log at every commit.
  db.pragma('synchronous = FULL');
  // FAST would leave the blocks that become free as they are.
  db.pragma('secure_delete = ON');
  db.pragma(`cache_size = -${WRITER_CACHE_KIB}`);
  db.pragma(`journal_size_limit = ${WAL_KEPT_BYTES}`);
  migrate(db, migrations);
}

async function whenUnlocked(attempt: () => void, deadline: number): Promise<void> {
  for (; ; await sleep(LOCK_RETRY_MS)) {
    try {
      return attempt();
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
    }
  }
}

/** One connection writes; the others read their snapshots of the write-ahead log meanwhile. */
class SqliteStore implements Store {
  readonly coordinator = new LocalCoordinator();
  readonly #writing: Connection<SqliteWriter>;
  readonly #writer: Pool<Connection<SqliteWriter>>;
  readonly #readers: Pool<Connection<Reader>>;
  readonly #lockPatienceMs: number;
  #lastLockedAt = 0;
  #erasing: NodeJS.Timeout | undefined;
  #hasDeleted = false;

  constructor(
    writer: Connection<SqliteWriter>,
    readers: Pool<Connection<Reader>>,
    lockPatienceMs: number,
    writes: boolean,
  ) {
    this.#writing = writer;
    this.#writer = new Pool([writer]);
    this.#readers = readers;
    this.#lockPatienceMs = lockPatienceMs;
    // A killed process may have left a log.
    if (writes) this.#eraseSoon();
  }

  read<Result>(work: (reader: Reader) => Promise<Result>): Promise<Result> {
    return this.#readers.lend((connection) =>
      inTransaction(connection, 'BEGIN', work, Date.now() + this.#lockPatienceMs),
    );
  }

  write<Result>(work: (writer: Writer) => Promise<Result>): Promise<Result> {
    const askedAt = Date.now();
    const noted = (writer: Writer): Promise<Result> => work(writer).finally(() => (this.#lastLockedAt = Date.now()));
    // The writes in the queue wait for another process's lock together, and not each in its turn.
    return this.#writer.lend(async (connection) => {
      const { db, access } = connection;
      const [deadline, deletions] = [Math.max(askedAt, this.#lastLockedAt) + this.#lockPatienceMs, access.deletions];
      const result = await inTransaction(connection, 'BEGIN IMMEDIATE', noted, deadline).finally(() =>
        this.#eraseSoon(),
      );
      // What is deleted for good is gone by the time that is acknowledged.
      if (access.deletions > deletions) {
        emptyLog(db);
        this.#hasDeleted = true;
      }
      return result;
    });
  }

  writeTo<Result>(_names: string | string[], work: (writer: Writer) => Promise<Result>): Promise<Result> {
    return this.write(work);
  }

  standAside<Result>(work: () => Promise<Result>): Promise<Result> {
    const noted = (): Promise<Result> => work().finally(() => (this.#lastLockedAt = Date.now()));
    return this.#writer.lend(noted).finally(() => this.#eraseSoon());
  }

  async importing<Result>(work: () => Promise<Result>): Promise<Result> {
    const lock = await this.write(async () => shareImportLock(this.#writing.db.name));
    try {
      return await work();
    } finally {
      lock.close();
      // For the lock's file to be removed.
      await this.isImporting().catch(() => {});
    }
  }

  isImporting(): Promise<boolean> {
    return this.write(async () => isImportLockHeld(this.#writing.db.name));
  }

  assertRoom(bytes: number): Promise<void> {
    return this.#writer
      .lend(async ({ db }) => assertRoom(db, bytes))
      .catch((error: unknown) => {
        throw explained(error, 'The database');
      });
  }

  /** In short steps, each on an empty log, so that it needs little room. */
  async shrink(): Promise<void> {
    const { db, postings } = this.#writing;
    for (let hasMore = true; hasMore; await pace()) {
      hasMore = await this.write(async () => vacuumSome(db) || postings.purge());
      await this.#writer.lend(async () => emptyLog(db));
    }
  }

  async close(): Promise<void> {
    clearTimeout(this.#erasing);
    this.#readers.stopGrowing();
    for (const { db } of this.#readers.items) db.close();
    if (this.#hasDeleted) vacuumIfSmall(this.#writing.db);
    // SQLite does so itself only if no other process has the file open.
    if (this.#erasing !== undefined) emptyLog(this.#writing.db);
    this.#writing.db.close();
  }

  #eraseSoon(): void {
    const erase = async ({ db }: Connection<Writer>): Promise<void> => {
      this.#erasing = undefined;
      // Once for many deletions, in a pause between the writes.
      if (this.#hasDeleted && Date.now() - this.#lastLockedAt >= ERASING_MS) {
        this.#hasDeleted = false;
        vacuumIfSmall(db);
      }
      if (!emptyLog(db) || this.#hasDeleted) this.#eraseSoon();
    };
    this.#erasing ??= setTimeout(() => void this.#writer.lend(erase), ERASING_MS).unref();
  }
}

async function inTransaction<Access, Result>(
  { db, access, postings }: Connection<Access>,
  begin: string,
  work: (access: Access) => Promise<Result>,
  deadline: number,
): Promise<Result> {
  try {
    await whenUnlocked(() => db.exec(begin), deadline);
    const result = await work(access);
    // Once a statement has met damage, SQLite refuses to commit even what has only read.
    db.exec(begin === 'BEGIN' ? 'ROLLBACK' : 'COMMIT');
    postings.release(true);
    return result;
  } catch (error) {
    postings.release(false);
    if (db.inTransaction) db.exec('ROLLBACK');
    const failure = explained(error, 'The database');
    // Damaged pages would otherwise stay in the connection's cache after the disk gives sound ones again.
    if (isDamage(failure)) db.pragma('shrink_memory');
    throw failure;
  }
}
