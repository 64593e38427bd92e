// A connection whose packets are dropped looks like a statement that takes long, and TCP would wait a quarter of an
// hour. So after a silence, a new connection asks the server whether it is still at work.
import type pg from 'pg';
import type { Connection } from './connection.js';
import { hasState } from './failures.js';

const SILENCE_MS = 5000;
const TOO_MANY_CONNECTIONS = '53300';

const IS_AT_WORK = "SELECT 1 FROM pg_stat_activity WHERE pid = $1 AND state NOT LIKE 'idle%'";

export class Watchdog {
  readonly #newClient: (like: pg.Client) => pg.Client;
  readonly #silenceMs: number;

  constructor(newClient: (like: pg.Client) => pg.Client, silenceMs = SILENCE_MS) {
    this.#newClient = newClient;
    this.#silenceMs = silenceMs;
  }

  /** Gives what ends the watch. `processOf` names the server's process, once that is known. */
  watch(connection: Connection, processOf: () => number | undefined): () => void {
    const progress = (): string | undefined =>
      connection.pending === 0
        ? undefined
        : `${connection.answers} ${(connection.client.connection.stream as { bytesRead?: number }).bytesRead}`;
    let seen: string | undefined;
    let doubts = 0;
    const timer = setInterval(() => {
      const before = seen;
      seen = progress();
      if (seen === undefined || seen !== before) return void (doubts = 0);
      void this.#isAtWork(connection, processOf()).then((isAtWork) => {
        // The first time, its answer may have been on the way.
        doubts = isAtWork === true || progress() !== before ? 0 : doubts + (isAtWork === false ? 1 : 2);
        if (doubts >= 2) connection.cut('it has stopped answering');
      });
    }, this.#silenceMs).unref();
    return () => clearInterval(timer);
  }

  /** Undefined if the server cannot be asked. */
  async #isAtWork(connection: Connection, process: number | undefined): Promise<boolean | undefined> {
    const client = this.#newClient(connection.client);
    const deadline = setTimeout(() => client.connection.stream.destroy(), this.#silenceMs).unref();
    try {
      await client.connect();
      return (await client.query(IS_AT_WORK, [process])).rowCount === 1;
    } catch (error) {
      return hasState(error, TOO_MANY_CONNECTIONS) || undefined;
    } finally {
      void client.end().finally(() => clearTimeout(deadline));
    }
  }
}
