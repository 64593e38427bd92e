import { existsSync, mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { drizzle } from 'drizzle-orm/better-sqlite3';
import { LocalCoordinator } from '../local-coordinator.js';
import { Pool } from '../pool.js';
import type { Reader, Store, Writer } from '../store.js';
import { USUAL_ERASING } from './erasing.js';
import { explained, isBusy, isDamage, isReadOnly } from './failures.js';
import { formatOf, migrate, readMigrations } from './migrate.js';
import type { Db } from './parameters.js';
import { PostingMemory } from './postings/memory.js';
import { Postings } from './postings/postings.js';
import { SqliteReader } from './reader.js';
import { SqliteWriter } from './writer.js';

const READERS = 4;
/** Exports, findings and huge pages hold a reader for long. A check does not wait for them. */
const MORE_READERS = { most: 16, afterMs: 20 };
const WRITER_CACHE_KIB = 48 * 1024;
const WAL_KEPT_BYTES = 64 * 1024 * 1024;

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
  /** Leaves the file as it is, which must be of the newest format. A backup keeps its journal mode. */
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
  const open = (): Database.Database => {
    const db = new Database(file, { verbose: trace && ((statement): void => trace(String(statement))) });
    opened.push(db);
    return db;
  };
  try {
    const migrations = readMigrations();
    refuseForeign(file, migrations.length);
    mkdirSync(dirname(file), { recursive: true });
    const writer = open();
    if (onlyReads) writer.pragma('query_only = ON');
    else await whenUnlocked(() => prepareWriter(writer, migrations), Date.now() + lockPatienceMs);
    const memory = new PostingMemory();
    const connect = <Access>(
      db: Database.Database,
      Of: new (db: Db, postings: Postings) => Access,
    ): Connection<Access> => {
      const postings = new Postings(drizzle(db), memory, entriesPerRun);
      return { db, postings, access: new Of(drizzle(db), postings) };
    };
    const make = (): Connection<Reader> => connect(open(), SqliteReader);
    const readers = new Pool(Array.from({ length }, make), { make, ...MORE_READERS });
    return new SqliteStore(connect(writer, SqliteWriter), readers, lockPatienceMs);
  } catch (error) {
    for (const db of opened) db.close();
    throw explained(error, file);
  }
}

/** Looks at an existing file without leaving a trace. */
function refuseForeign(file: string, newest: number): void {
  if (!existsSync(file)) return;
  // A writable connection would fold a left-over log into the file; a read-only one would leave a new log behind.
  const db = new Database(file, { readonly: existsSync(`${file}-wal`) });
  try {
    formatOf(db, newest);
  } finally {
    db.close();
  }
}

function prepareWriter(db: Database.Database, migrations: string[][]): void {
  // SQLite's own wait for a lock would stop the whole thread.
  db.pragma('busy_timeout = 0');
  // It counts for a new file only. Two pages' rows of `contents` would leave much of a smaller one empty.
  db.pragma('page_size = 8192');
  try {
    db.pragma('journal_mode = WAL');
  } catch (error) {
    // A backup is in another mode, and can be read in it.
    if (!isReadOnly(error)) throw error;
  }
  // In WAL mode, only FULL syncs the log at every commit.
  db.pragma('synchronous = FULL');
  db.pragma(USUAL_ERASING);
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
  readonly #writer: Pool<Connection<Writer>>;
  readonly #readers: Pool<Connection<Reader>>;
  readonly #lockPatienceMs: number;
  #lastLockedAt = 0;

  constructor(writer: Connection<Writer>, readers: Pool<Connection<Reader>>, lockPatienceMs: number) {
    this.#writer = new Pool([writer]);
    this.#readers = readers;
    this.#lockPatienceMs = lockPatienceMs;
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
    return this.#writer.lend((connection) =>
      inTransaction(connection, 'BEGIN IMMEDIATE', noted, Math.max(askedAt, this.#lastLockedAt) + this.#lockPatienceMs),
    );
  }

  writeTo<Result>(_names: string | string[], work: (writer: Writer) => Promise<Result>): Promise<Result> {
    return this.write(work);
  }

  standAside<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#writer.lend(() => work().finally(() => (this.#lastLockedAt = Date.now())));
  }

  async close(): Promise<void> {
    this.#readers.stopGrowing();
    for (const { db } of [...this.#readers.items, ...this.#writer.items]) db.close();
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
    db.exec('COMMIT');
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
