import { DrizzleQueryError } from 'drizzle-orm';
import type pg from 'pg';
import type { SqlQuery, RowQuery, Transaction } from '../shared/transaction.js';
import { explained } from './failures.js';
import { PreparedQueries, type QueryAnswer, type AskServer } from './prepared.js';

/** Beyond so many statements without an answer, a writer waits for the server. */
const MOST_PENDING = 256;

const preparedBy = new WeakMap<pg.Client, PreparedQueries>();

/**
 * One loan of a connection. Statements are sent without waiting for those before them, and run in order. After one has
 * failed, every later one gives that failure.
 */
export class Connection implements Transaction {
  readonly client: pg.Client;
  /** Rises with each answer. */
  answers = 0;
  pending = 0;
  failure: Error | undefined;
  readonly #subject: string;
  readonly #prepared: PreparedQueries;
  #isReturned = false;

  constructor(client: pg.Client, subject: string) {
    this.client = client;
    this.#subject = subject;
    const ask: AskServer = (query) => this.#ask(query);
    this.#prepared = Object.assign(preparedBy.get(client) ?? new PreparedQueries(ask), { ask });
    preparedBy.set(client, this.#prepared);
  }

  async all<Row>(query: RowQuery<Row>, values: object = {}): Promise<Row[]> {
    const answer = await this.#run(query, values);
    return (Array.isArray(answer) ? answer : answer.rows) as Row[];
  }

  async first<Row>(query: RowQuery<Row>, values?: object): Promise<Row | undefined> {
    return (await this.all(query, values)).at(0);
  }

  async count(query: SqlQuery, values: object = {}): Promise<number> {
    const answer = await this.#run(query, values);
    return Array.isArray(answer) ? answer.length : (answer.rowCount ?? 0);
  }

  async send(query: SqlQuery, values: object = {}): Promise<void> {
    const before = this.pending;
    const answer = this.#run(query, values);
    // One that was not even sent has failed, and no later answer would tell.
    if (this.pending > MOST_PENDING || this.pending === before) await answer;
    else answer.catch(() => {});
  }

  async sendRows(query: SqlQuery, values: object, rows: object[]): Promise<void> {
    if (rows.length > 0) await this.send(query, { ...values, rows });
  }

  async changedRows<Row extends object>(query: RowQuery<Row>, values: object, rows: Row[]): Promise<Row[]> {
    return rows.length === 0 ? [] : this.all(query, { ...values, rows });
  }

  /** Any number of statements without parameters. */
  async script(text: string): Promise<void> {
    this.#assertUsable();
    await this.#ask({ text });
  }

  fail(error: unknown): Error {
    return (this.failure ??= explained(error, this.#subject));
  }

  /** Fails whatever waits for an answer. The server undoes the transaction. */
  cut(reason: string): void {
    this.fail(new Error(reason));
    this.client.connection.stream.destroy();
  }

  /** Whoever kept it must not reach into the next borrower's transaction. */
  endLoan(): void {
    this.#isReturned = true;
  }

  #assertUsable(): void {
    if (this.failure !== undefined) throw this.failure;
    if (this.#isReturned) throw new Error('The transaction has ended.');
  }

  async #run(query: SqlQuery, values: object): Promise<QueryAnswer> {
    this.#assertUsable();
    try {
      return await this.#prepared.execute(query, values);
    } catch (error) {
      // Drizzle's own error quotes the parameters.
      throw error instanceof DrizzleQueryError ? error.cause : error;
    }
  }

  /** A failure is noted here, next to the driver, so that it is known before the answer to any later statement. */
  async #ask(query: pg.QueryConfig<unknown[]>): Promise<pg.QueryResult> {
    this.pending += 1;
    // Statements that are sent without a pause between them leave in one packet.
    const { stream } = this.client.connection;
    if (stream.writableCorked === 0) {
      stream.cork();
      process.nextTick(() => stream.uncork());
    }
    const result = await this.client.query(query).catch((error: unknown) => this.fail(error));
    this.pending -= 1;
    this.answers += 1;
    // The COMMIT of a transaction that has failed is answered like any other.
    if (this.failure !== undefined || result instanceof Error) throw this.fail(result);
    return result;
  }
}
