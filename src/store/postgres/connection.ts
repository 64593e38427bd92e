import pg from 'pg';
import { restored } from './columns.js';
import { explained } from './failures.js';
import type { Parameters, Statement } from './statement.js';

/** Beyond so many statements without an answer, a writer waits for the server. */
const MOST_PENDING = 256;

const { builtins } = pg.types;
const INT8_ARRAY = 1016;

const PARSERS = new Map<number, (value: string) => unknown>([
  [builtins.TEXT, restored],
  // Keys and hashes have at most 53 bits.
  [builtins.INT8, Number],
  [INT8_ARRAY, (list): unknown => JSON.parse(`[${list.slice(1, -1)}]`)],
]);

const types: pg.CustomTypesConfig = {
  getTypeParser: (type: number): unknown => PARSERS.get(type) ?? pg.types.getTypeParser(type),
};

/**
 * One loan of a connection. Statements are sent without waiting for those before them, and run in order. After one has
 * failed, every later one gives that failure.
 */
export class Connection {
  readonly client: pg.Client;
  /** Rises with each answer. */
  answers = 0;
  pending = 0;
  failure: Error | undefined;
  readonly #subject: string;
  #isReturned = false;

  constructor(client: pg.Client, subject: string) {
    this.client = client;
    this.#subject = subject;
  }

  async all<Row>(statement: Statement<Row>, parameters: Parameters = {}): Promise<Row[]> {
    const { rows, fields } = await this.#run(statement, parameters);
    const names = statement.fields ?? fields.map(({ name }) => name);
    return rows.map((values) => {
      const row: Record<string, unknown> = {};
      for (let i = 0; i < names.length; i += 1) row[names[i]] = values[i];
      return row as Row;
    });
  }

  async first<Row>(statement: Statement<Row>, parameters?: Parameters): Promise<Row | undefined> {
    return (await this.all(statement, parameters)).at(0);
  }

  /** Gives how many rows it changed or found. */
  async count(statement: Statement<unknown>, parameters: Parameters = {}): Promise<number> {
    return (await this.#run(statement, parameters)).rowCount ?? 0;
  }

  /** For a change whose answer is of no interest. Should it fail, the next answer that is awaited does, or the commit. */
  async send(statement: Statement<unknown>, parameters: Parameters = {}): Promise<void> {
    const answer = this.#run(statement, parameters);
    if (this.pending > MOST_PENDING || this.failure !== undefined || this.#isReturned) await answer;
    else answer.catch(() => {});
  }

  async sendEach(statements: Statement<unknown>[], parameters: Parameters): Promise<void> {
    for (const statement of statements) await this.send(statement, parameters);
  }

  /** Any number of statements without parameters. */
  async script(text: string): Promise<void> {
    await this.#ask({ text, rowMode: 'array' });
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

  #run(statement: Statement<unknown>, parameters: Parameters): Promise<pg.QueryArrayResult<unknown[]>> {
    const { name, text } = statement;
    return this.#ask({ name, text, values: statement.valuesOf(parameters), rowMode: 'array', types });
  }

  async #ask(query: pg.QueryArrayConfig<unknown[]>): Promise<pg.QueryArrayResult<unknown[]>> {
    if (this.failure !== undefined) throw this.failure;
    if (this.#isReturned) throw new Error('The transaction has ended.');
    this.pending += 1;
    const result = await this.client.query<unknown[]>(query).catch((error: unknown) => this.fail(error));
    this.pending -= 1;
    this.answers += 1;
    // The COMMIT of a transaction that has failed is answered like any other.
    if (this.failure !== undefined || result instanceof Error) throw this.fail(result);
    return result;
  }
}
