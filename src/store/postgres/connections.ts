import { sql } from 'drizzle-orm';
import pg from 'pg';
import type { ServerAddress } from './address.js';
import { Connection } from './connection.js';
import { explained, hasState } from './failures.js';
import { SCHEMA } from './migrate.js';
import { statement } from './statement.js';
import { Watchdog } from './watchdog.js';

const CONNECT_MS = 5000;
/** How long a borrower waits while all connections are lent. */
const QUEUE_MS = 30_000;
const IDLE_MS = 60_000;

const SETTINGS = [
  `search_path = ${SCHEMA}`,
  "client_encoding = 'UTF8'",
  'extra_float_digits = 3',
  // Every statement is written for one index. Plans are kept, so one made for an empty table must suit a full one.
  'plan_cache_mode = force_generic_plan',
  ...['seqscan', 'bitmapscan', 'sort', 'hashjoin', 'mergejoin', 'material'].map((way) => `enable_${way} = off`),
  'jit = off',
  'max_parallel_workers_per_gather = 0',
  // The server lets go of the locks of a replica whose machine has vanished.
  'tcp_keepalives_idle = 10',
  'tcp_keepalives_interval = 5',
  'tcp_keepalives_count = 2',
];

/** The state in which pg_hba.conf turns a connection away. A wrong password has another. */
const NOT_ADMITTED = '28000';

const ownProcess = statement<{ pid: number }>(sql`SELECT pg_backend_pid() AS pid`);

export interface ConnectionOptions {
  /** Names the database in errors. */
  subject: string;
  most: number;
  /** Beside those that every connection has. */
  settings?: string[];
  silenceMs?: number;
}

/** A pool of connections. One that has failed is never lent again, so it heals by itself. */
export class Connections {
  readonly #pool: pg.Pool;
  readonly #subject: string;
  readonly #setUp: string;
  readonly #watchdog: Watchdog;
  /** The server's process for each client that has been set up. */
  readonly #processes = new WeakMap<pg.Client, number>();
  readonly #lent = new Set<Connection>();
  readonly #hasFallback: boolean;
  /** How many borrowers are at their second attempt. The pool makes its clients itself, and cannot be told for whom. */
  #fallingBack = 0;

  constructor(
    { fallbackSsl, ...config }: ServerAddress,
    { subject, most, settings = [], silenceMs }: ConnectionOptions,
  ) {
    const own = { ...config, pipeline: true, keepAlive: true, keepAliveInitialDelayMillis: 10_000 };
    const nextSsl = (): ServerAddress['fallbackSsl'] => (this.#fallingBack > 0 ? fallbackSsl : config.ssl);
    // The pool would give its clients the time that is meant for its queue.
    class Client extends pg.Client {
      constructor(_pool?: pg.ClientConfig, ssl: pg.ClientConfig['ssl'] = nextSsl()) {
        super({ ...own, ssl, connectionTimeoutMillis: CONNECT_MS });
        // What waits for an answer is told. Without a listener, a lost connection would end the process.
        this.on('error', () => {});
      }
    }
    this.#pool = new pg.Pool({ Client, max: most, connectionTimeoutMillis: QUEUE_MS, idleTimeoutMillis: IDLE_MS });
    this.#pool.on('error', () => {});
    this.#hasFallback = fallbackSsl !== undefined;
    this.#subject = subject;
    this.#setUp = [...SETTINGS, ...settings].map((setting) => `SET ${setting};`).join(' ');
    this.#watchdog = new Watchdog(({ ssl }) => new Client(undefined, ssl), silenceMs);
  }

  async lend<Result>(work: (connection: Connection) => Promise<Result>): Promise<Result> {
    const client = (await this.#connect().catch((error: unknown) => {
      throw explained(error, this.#subject, 'takes no connections');
    })) as pg.PoolClient & pg.Client;
    const connection = new Connection(client, this.#subject);
    const onError = (error: Error): void => void connection.fail(error);
    client.on('error', onError);
    const stopWatching = this.#watchdog.watch(connection, () => this.#processes.get(client));
    this.#lent.add(connection);
    try {
      if (this.#pool.ending) connection.cut('pageprint is stopping');
      if (!this.#processes.has(client)) {
        const [, [{ pid }]] = await Promise.all([connection.script(this.#setUp), connection.all(ownProcess)]);
        this.#processes.set(client, pid);
      }
      return await work(connection);
    } finally {
      connection.endLoan();
      stopWatching();
      this.#lent.delete(connection);
      client.off('error', onError);
      if (connection.failure !== undefined) connection.cut('it has failed');
      client.release(connection.failure !== undefined);
    }
  }

  /** Work that is under way fails. It is not waited for. */
  close(): void {
    if (this.#pool.ending) return;
    for (const connection of this.#lent) connection.cut('pageprint is stopping');
    void this.#pool.end();
  }

  /** As libpq does for `prefer` and `allow`, each new connection tries the other way if the first is refused. */
  #connect(): Promise<pg.PoolClient> {
    return this.#pool.connect().catch(async (first: Error) => {
      const isRefused = hasState(first, NOT_ADMITTED) || /SSL|TLS/.test(first.message);
      if (!this.#hasFallback || !isRefused) throw first;
      this.#fallingBack += 1;
      try {
        return await this.#pool.connect();
      } catch (second) {
        throw hasState(first, NOT_ADMITTED) && hasState(second, NOT_ADMITTED) ? first : second;
      } finally {
        this.#fallingBack -= 1;
      }
    });
  }
}
