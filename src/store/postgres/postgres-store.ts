import { sql } from 'drizzle-orm';
import pLimit, { type LimitFunction } from 'p-limit';
import { Problem } from '../../contract/problem.js';
import { databaseName } from '../location.js';
import { readerOf, withWriter } from '../shared/access.js';
import type { Engine } from '../shared/engine.js';
import type { Reader, Store, Writer } from '../store.js';
import { clientConfigOf, type ServerAddress } from './address.js';
import { PostgresChanges } from './changes.js';
import type { Connection } from './connection.js';
import { Connections } from './connections.js';
import { PostgresCoordinator } from './coordinator.js';
import { postgresIndex } from './fingerprints.js';
import { isImportLockHeld, lockCollections, lockDatabase, shareImportLock } from './locks.js';
import { formatOf, knownFormat, migrate, readMigrations } from './migrate.js';
import { statement } from './statement.js';

/** Each kind has its own, so that writes which wait for a lock hold up no check, and neither holds up a lease. */
const CONNECTIONS = { reading: 4, writing: 8, coordinating: 2, importing: 16 };

/** How long another replica may hold a lock before a write fails. */
const LOCK_PATIENCE_MS = 30_000;

/** A replica that freezes in a write loses its locks after this long. The largest page takes far less. */
const STANDSTILL_MS = 60_000;

/** A service's answers do not say where its database is. */
const SUBJECT = 'The database';

const beginReading = statement(sql`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY`);
/** A snapshot of its own would be taken before the lock is granted, and miss the write before. */
const beginWriting = statement(sql`BEGIN ISOLATION LEVEL READ COMMITTED`);

export interface PostgresOptions {
  /** Refuses a database that pageprint has never used. */
  mustExist?: boolean;
  /** Refuses one that is not of the newest format, too. */
  onlyReads?: boolean;
  lockPatienceMs?: number;
  standstillMs?: number;
  /** How often a connection that waits for an answer is looked at. */
  silenceMs?: number;
  /** Tests give their own, to reach an upgrade. */
  migrations?: string[][];
}

/** Opens the database at a `postgres://` URL, creating its tables or bringing their format up to date as needed. */
export async function openPostgresStore(
  address: string,
  options: PostgresOptions = {},
): Promise<Store & { format: number }> {
  const { mustExist, onlyReads, migrations = readMigrations() } = options;
  const [config, subject] = [clientConfigOf(address), databaseName(address)];
  const opening = new Connections(config, { subject, most: 1 });
  try {
    await opening.lend(async (connection) => {
      const format = await formatOf(connection, subject, migrations.length);
      if (format === migrations.length) return;
      if (format === 0 && (mustExist || onlyReads)) {
        throw new Problem(
          'store_unavailable',
          `${subject} holds nothing of pageprint. Store pages with "pageprint add", or name another database with --db.`,
        );
      }
      if (!onlyReads) return migrate(connection, subject, migrations);
      throw new Problem(
        'store_unavailable',
        `${subject} first needs the upgrade to format ${migrations.length}, which "pageprint serve" makes.`,
      );
    });
  } finally {
    opening.close();
  }
  return new PostgresStore(config, migrations.length, options);
}

export const joinPostgresStore = (address: string): Store =>
  new PostgresStore(clientConfigOf(address), readMigrations().length, {});

class PostgresStore implements Store {
  readonly coordinator: PostgresCoordinator;
  readonly format: number;
  readonly #reading: Connections;
  readonly #writing: Connections;
  readonly #coordinating: Connections;
  readonly #importing: Connections;
  /** This replica's writes to a collection wait here, where they need no connection. */
  readonly #queues = new Map<string, { turn: LimitFunction; waitedOutAt: number; failure?: Error }>();

  constructor(config: ServerAddress, format: number, options: PostgresOptions) {
    const { lockPatienceMs = LOCK_PATIENCE_MS, standstillMs = STANDSTILL_MS, silenceMs } = options;
    const pool = (most: number, ...settings: string[]): Connections =>
      new Connections(config, {
        ...{ subject: SUBJECT, most, silenceMs },
        settings: [`lock_timeout = ${lockPatienceMs}`, ...settings],
      });
    this.format = format;
    // An export holds its snapshot for as long as its receiver takes.
    this.#reading = pool(CONNECTIONS.reading, 'idle_in_transaction_session_timeout = 0');
    this.#writing = pool(CONNECTIONS.writing, `idle_in_transaction_session_timeout = ${standstillMs}`);
    this.#coordinating = pool(
      CONNECTIONS.coordinating,
      'synchronous_commit = off',
      "default_transaction_isolation = 'read committed'",
    );
    this.#importing = pool(CONNECTIONS.importing, 'idle_session_timeout = 0');
    this.coordinator = new PostgresCoordinator(this.#coordinating);
  }

  read<Result>(work: (reader: Reader) => Promise<Result>): Promise<Result> {
    return this.#reading.lend((connection) =>
      allOrNothing(connection, async () => {
        await connection.send(beginReading);
        return work(readerOf(engineOf(connection)));
      }),
    );
  }

  write<Result>(work: (writer: Writer) => Promise<Result>): Promise<Result> {
    return this.#inTurn('*', lockDatabase, work);
  }

  writeTo<Result>(names: string | string[], work: (writer: Writer) => Promise<Result>): Promise<Result> {
    const all = [names].flat();
    return this.#inTurn(all.join(), (connection) => lockCollections(connection, all), work);
  }

  importing<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#importing.lend(async (connection) => {
      await shareImportLock(connection);
      return work().finally(() => connection.cut('the import has ended'));
    });
  }

  isImporting(): Promise<boolean> {
    return this.#coordinating.lend(isImportLockHeld);
  }

  /** The server's disk cannot be seen from here. */
  async assertRoom(): Promise<void> {}

  /** That is autovacuum's work. */
  async shrink(): Promise<void> {}

  async close(): Promise<void> {
    for (const connections of [this.#reading, this.#writing, this.#coordinating, this.#importing]) connections.close();
  }

  async #inTurn<Result>(
    name: string,
    lock: (connection: Connection) => Promise<void>,
    work: (writer: Writer) => Promise<Result>,
  ): Promise<Result> {
    const queue = this.#queues.get(name) ?? { turn: pLimit(1), waitedOutAt: 0 };
    this.#queues.set(name, queue);
    const askedAt = performance.now();
    try {
      return await queue.turn(async () => {
        // Those in the queue wait for a lock or a lost server together, and not each in its turn.
        if (queue.failure !== undefined && askedAt < queue.waitedOutAt) throw queue.failure;
        let hasBegun = false;
        return this.#locked(lock, (writer) => ((hasBegun = true), work(writer))).catch((error: Error) => {
          if (!hasBegun) Object.assign(queue, { failure: error, waitedOutAt: performance.now() });
          throw error;
        });
      });
    } finally {
      if (queue.turn.activeCount === 0) this.#queues.delete(name);
    }
  }

  #locked<Result>(
    lock: (connection: Connection) => Promise<void>,
    work: (writer: Writer) => Promise<Result>,
  ): Promise<Result> {
    return this.#writing.lend((connection) =>
      allOrNothing(connection, async () => {
        await connection.send(beginWriting);
        await lock(connection);
        await knownFormat(connection, SUBJECT, this.format);
        return withWriter(engineOf(connection), work);
      }),
    );
  }
}

const engineOf = (tx: Connection): Engine => ({
  tx,
  changes: new PostgresChanges(tx),
  index: postgresIndex(tx),
});

async function allOrNothing<Result>(connection: Connection, work: () => Promise<Result>): Promise<Result> {
  const end = (command: string): Promise<void> => {
    const ended = connection.script(command);
    // Work that was left running would otherwise go on outside the transaction.
    connection.endLoan();
    return ended;
  };
  let result: Result;
  try {
    result = await work();
  } catch (error) {
    await end('ROLLBACK').catch(() => {});
    throw error;
  }
  await end('COMMIT');
  return result;
}
