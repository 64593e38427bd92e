import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import type Database from 'better-sqlite3';
import { getTableName } from 'drizzle-orm';
import pLimit from 'p-limit';
import { once } from '../../util/once.js';
import type { SharedIndex } from '../fingerprints.js';
import { LocalCoordinator } from '../local-coordinator.js';
import { readerOf, withWriter } from '../shared/access.js';
import type { Engine } from '../shared/engine.js';
import type { Reader, Store, Writer } from '../store.js';
import { SqliteChanges } from './changes.js';
import { tables } from './dialect.js';
import { explained, isBusy, isDamage, isReadOnly } from './failures.js';
import { assertUncut, connect, createPrivate, makePrivate, refuseEmpty, removeIfEmpty, tolerateCut } from './file.js';
import { sqliteIndex } from './fingerprints.js';
import { isImportLockHeld, shareImportLock } from './import-lock.js';
import { formatAfter, formatOf, migrate, readMigrations } from './migrate.js';
import { PostingMemory } from './postings/memory.js';
import { Postings } from './postings/postings.js';
import { SharedRuns } from './postings/shared-runs.js';
import { PostingTables } from './postings/tables.js';
import { salvageOf } from './salvage.js';
import { LogEraser, assertRoom, emptyLog, vacuumIfSmall, vacuumOnce, vacuumSome } from './space.js';
import { SqliteTransaction } from './transaction.js';

/** An export or an audit holds a reader for long, and other reads do not wait for it. */
const MOST_READERS = 16;

/** Each thread has readers, and any write empties their caches. */
const READER_CACHE_KIB = 4 * 1024;
const WRITER_CACHE_KIB = 32 * 1024;
const WAL_KEPT_BYTES = 64 * 1024 * 1024;

/** How long what a write has replaced may stay in the file and its log. */
const ERASING_MS = 1000;

/** How long another process may hold the write lock before a write fails. */
const LOCK_PATIENCE_MS = 30_000;
const LOCK_RETRY_MS = 5;

interface Connection extends Engine {
  db: Database.Database;
  changes: SqliteChanges;
  postings: Postings;
}

export interface SqliteOptions {
  /** Called with each statement as it runs, its parameters filled in. */
  trace?: (statement: string) => void;
  lockPatienceMs?: number;
  /** How many pages the posting index takes between two of its runs. Tests lower it, to reach its merges. */
  entriesPerRun?: number;
  /** Leaves a file of the newest format as it is, and reads it even if it is cut. An earlier one is only migrated. */
  onlyReads?: boolean;
}

/** Opens the database in `path`, creating it or bringing its format up to date as needed. */
export async function openSqliteStore(
  path: string,
  { trace, lockPatienceMs = LOCK_PATIENCE_MS, entriesPerRun, onlyReads }: SqliteOptions = {},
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
      const newest = formatAfter(migrations);
      if (formatOf(first, newest) < newest) staysAsItIs = false;
      if (!staysAsItIs) assertUncut(first);
      first.close();
    }
    const writer = open();
    // Only now is there a file behind a link that led nowhere.
    makePrivate(file);
    if (staysAsItIs) writer.pragma('query_only = ON');
    else await whenUnlocked(() => prepareWriter(writer, migrations), Date.now() + lockPatienceMs);
    if (!onlyReads) vacuumOnce(writer);
    const store = new SqliteStore(open, () => writer, { lockPatienceMs, entriesPerRun });
    // A schema that is damaged shows here.
    for (const table of Object.values(tables)) writer.prepare(`SELECT 1 FROM "${getTableName(table)}"`);
    store.connectWriter();
    // A killed process may have left a log.
    if (!staysAsItIs) store.eraseSoon();
    return store;
  } catch (error) {
    for (const db of opened) db.close();
    if (isNew && !isBusy(error)) removeIfEmpty(file);
    throw explained(error, file);
  }
}

export function joinSqliteStore(path: string): Store {
  const open = (): Database.Database => connect(resolve(path), { fileMustExist: true });
  return new SqliteStore(open, () => setUpWriter(open()), {});
}

function prepareWriter(db: Database.Database, migrations: string[][]): void {
  setUpWriter(db);
  // It counts for a new file only. Two pages' rows of `contents` would leave much of a smaller one empty.
  db.pragma('page_size = 8192');
  try {
    if (db.pragma('page_count', { simple: true }) === 0) db.pragma('auto_vacuum = INCREMENTAL');
    db.pragma('journal_mode = WAL');
  } catch (error) {
    // A backup is in another mode, and can be read in it.
    if (!isReadOnly(error)) throw error;
  }
  migrate(db, migrations);
}

function setUpWriter(db: Database.Database): Database.Database {
  // SQLite's own wait for a lock would stop the whole thread.
  db.pragma('busy_timeout = 0');
  // In WAL mode, only FULL syncs the log at every commit.
  db.pragma('synchronous = FULL');
  // FAST would leave the blocks that become free as they are.
  db.pragma('secure_delete = ON');
  db.pragma(`cache_size = -${WRITER_CACHE_KIB}`);
  db.pragma(`journal_size_limit = ${WAL_KEPT_BYTES}`);
  return db;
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
  readonly #open: () => Database.Database;
  readonly #options: SqliteOptions;
  readonly #memory = new PostingMemory();
  readonly #log = new LogEraser();
  readonly #writing: () => Connection;
  readonly #writer = pLimit(1);
  readonly #readers = pLimit(MOST_READERS);
  readonly #idleReaders: Connection[] = [];
  readonly #connections = new Set<Database.Database>();
  #lastLockedAt = 0;
  #erasing: NodeJS.Timeout | undefined;
  #hasDeleted = false;
  #isClosed = false;

  constructor(open: () => Database.Database, openWriter: () => Database.Database, options: SqliteOptions) {
    this.#open = (): Database.Database => open().exec(`PRAGMA cache_size = -${READER_CACHE_KIB}`);
    this.#options = options;
    this.#writing = once(() => this.#connection(openWriter));
  }

  readonly index = {
    since: (version: number): SharedIndex | undefined => {
      try {
        return this.#sharedSince()(version);
      } catch {
        // A thread that needs the index meets the same trouble, and reports it.
        return undefined;
      }
    },
    adopt: ({ runs }: SharedIndex): void => this.#memory.adopt(runs),
    release: (): void => this.#memory.forget(),
  };

  readonly #sharedSince = once(() => {
    const db = this.#open();
    this.#connections.add(db);
    const [shared, tables] = [new SharedRuns(), new PostingTables(db)];
    return db.transaction((version: number) => shared.since(tables, version));
  });

  connectWriter(): void {
    this.#writing();
  }

  read<Result>(work: (reader: Reader) => Promise<Result>): Promise<Result> {
    return this.#readers(async () => {
      const connection = this.#idleReaders.pop() ?? this.#connection(this.#open);
      return inTransaction(connection, 'BEGIN', () => work(readerOf(connection)), this.#deadline(Date.now())).finally(
        () => this.#idleReaders.push(connection),
      );
    });
  }

  write<Result>(work: (writer: Writer) => Promise<Result>): Promise<Result> {
    const askedAt = Date.now();
    const noted = (): Promise<Result> =>
      withWriter(this.#writing(), work).finally(() => (this.#lastLockedAt = Date.now()));
    // The writes in the queue wait for another process's lock together, and not each in its turn.
    return this.#writer(async () => {
      const { db, changes } = this.#writing();
      const [deadline, deletions] = [this.#deadline(Math.max(askedAt, this.#lastLockedAt)), changes.deletions];
      const result = await inTransaction(this.#writing(), 'BEGIN IMMEDIATE', noted, deadline).finally(() =>
        this.eraseSoon(),
      );
      // What is deleted for good is gone by the time that is acknowledged.
      if (changes.deletions > deletions) {
        this.#hasDeleted = true;
        await this.#log.empty(db);
      }
      return result;
    });
  }

  writeTo<Result>(_names: string | string[], work: (writer: Writer) => Promise<Result>): Promise<Result> {
    return this.write(work);
  }

  async importing<Result>(work: () => Promise<Result>): Promise<Result> {
    const lock = await this.write(async () => shareImportLock(this.#writing().db.name));
    try {
      return await work();
    } finally {
      lock.close();
      // For the lock's file to be removed.
      await this.isImporting().catch(() => {});
    }
  }

  isImporting(): Promise<boolean> {
    return this.write(async () => isImportLockHeld(this.#writing().db.name));
  }

  assertRoom(bytes: number): Promise<void> {
    return this.#writer(async () => assertRoom(this.#writing().db, bytes)).catch((error: unknown) => {
      throw explained(error, 'The database');
    });
  }

  /** In short steps, each on an empty log, so that it needs little room. */
  async shrink(): Promise<void> {
    const { db, postings } = this.#writing();
    for (let hasMore = true; hasMore;) {
      hasMore = await this.write(async () => vacuumSome(db) || postings.purge());
      await this.#writer(async () => emptyLog(db));
    }
  }

  async close(): Promise<void> {
    const writer = this.#erasing === undefined && !this.#hasDeleted ? undefined : this.#writing().db;
    this.#isClosed = true;
    clearTimeout(this.#erasing);
    for (const db of this.#connections) if (db !== writer) db.close();
    if (writer === undefined) return;
    if (this.#hasDeleted) vacuumIfSmall(writer);
    // SQLite does so itself only if no other process has the file open.
    emptyLog(writer);
    writer.close();
  }

  eraseSoon(): void {
    const erase = async (): Promise<void> => {
      const { db } = this.#writing();
      // Once for many deletions, in a pause between the writes.
      if (this.#hasDeleted && Date.now() - this.#lastLockedAt >= ERASING_MS) {
        this.#hasDeleted = false;
        vacuumIfSmall(db);
      }
      const isEmpty = await this.#log.empty(db, () => this.#writer.pendingCount === 0);
      this.#erasing = undefined;
      if (!isEmpty || this.#hasDeleted) this.eraseSoon();
    };
    this.#erasing ??= setTimeout(() => void this.#writer(erase), ERASING_MS).unref();
  }

  #deadline(from: number): number {
    return from + (this.#options.lockPatienceMs ?? LOCK_PATIENCE_MS);
  }

  #connection(open: () => Database.Database): Connection {
    if (this.#isClosed) throw new Error('The database is closed.');
    let db: Database.Database | undefined;
    try {
      db = open();
      const [postings, tx] = [new Postings(db, this.#memory, this.#options.entriesPerRun), new SqliteTransaction(db)];
      const index = sqliteIndex(db, postings);
      this.#connections.add(db);
      return { db, postings, tx, index, changes: new SqliteChanges(db), salvage: salvageOf(db) };
    } catch (error) {
      db?.close();
      throw explained(error, 'The database');
    }
  }
}

async function inTransaction<Result>(
  { db, postings }: Connection,
  begin: string,
  work: () => Promise<Result>,
  deadline: number,
): Promise<Result> {
  // SQLite's calls never wait, so a loop of transactions would otherwise shut out all else on this thread.
  await setImmediate();
  try {
    await whenUnlocked(() => db.exec(begin), deadline);
    const result = await work();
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
