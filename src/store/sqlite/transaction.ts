import type { Database, RunResult } from 'better-sqlite3';
import { Column, Param, Placeholder, SQL, is, type DriverValueDecoder } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/better-sqlite3';
import { SQLiteSyncDialect, type SelectedFieldsOrdered } from 'drizzle-orm/sqlite-core';
import type { SqlDialect } from '../shared/dialect.js';
import type { SqlQuery, RowQuery, Transaction } from '../shared/transaction.js';
import { fragments, tables } from './dialect.js';

type Values = Record<string, unknown>;

/** What `mapWith` has set on a piece of SQL. */
type Decoded = { decoder: DriverValueDecoder<unknown, unknown> };

interface Prepared {
  all(values: object): unknown[];
  run(values: object): RunResult;
}

/** Runs the shared queries in whichever transaction its connection is in. */
export class SqliteTransaction implements Transaction {
  readonly #db: Database;
  readonly #dialect: SqlDialect;
  readonly #prepared = new Map<SqlQuery, Prepared>();

  constructor(db: Database) {
    this.#db = db;
    this.#dialect = { ...tables, ...fragments, db: drizzle(db) as unknown as SqlDialect['db'] };
  }

  async all<Row>(query: RowQuery<Row>, values: object = {}): Promise<Row[]> {
    return this.#of(query).all(values) as Row[];
  }

  async first<Row>(query: RowQuery<Row>, values: object = {}): Promise<Row | undefined> {
    return this.#of(query).all(values).at(0) as Row | undefined;
  }

  async count(query: SqlQuery, values: object = {}): Promise<number> {
    return this.#of(query).run(values).changes;
  }

  async send(query: SqlQuery, values: object = {}): Promise<void> {
    this.#of(query).run(values);
  }

  async sendRows(query: SqlQuery, values: object, rows: object[]): Promise<void> {
    await this.changedRows(query, values, rows);
  }

  async changedRows<Row extends object>(query: SqlQuery, values: object, rows: Row[]): Promise<Row[]> {
    const [prepared, all] = [this.#of(query), { ...values }];
    return rows.filter((row) => prepared.run(Object.assign(all, row)).changes > 0);
  }

  #of(query: SqlQuery): Prepared {
    let prepared = this.#prepared.get(query);
    if (prepared === undefined) this.#prepared.set(query, (prepared = this.#prepare(query)));
    return prepared;
  }

  /**
   * Drizzle's own statements work out each parameter's and column's type at every call, which costs more than the call.
   * So they run only the few queries whose rows are nested.
   */
  #prepare(query: SqlQuery): Prepared {
    const built = query(this.#dialect);
    const { sql: text, params } = new SQLiteSyncDialect().sqlToQuery(built.getSQL());
    const [statement, encoders] = [this.#db.prepare<[unknown[]], unknown[]>(text), params.map(encoderOf)];
    const listed = (values: object): unknown[] => encoders.map((encode) => encode(values as Values));
    const run = (values: object): RunResult => statement.run(listed(values));
    const own = built instanceof SQL ? undefined : (built.prepare('') as Prepared & { fields?: SelectedFieldsOrdered });
    const fields = own?.fields;
    if (fields?.some(({ path }) => path.length > 1)) return own as Prepared;
    const rowOf = fields && decoderOf(fields);
    if (rowOf !== undefined) statement.raw();
    return { run, all: (values) => (rowOf ? statement.all(listed(values)).map(rowOf) : statement.all(listed(values))) };
  }
}

function encoderOf(param: unknown): (values: Values) => unknown {
  if (is(param, Placeholder)) return (values) => values[param.name];
  if (!is(param, Param) || !is(param.value, Placeholder)) return () => param;
  const { name } = param.value;
  return (values) => param.encoder.mapToDriverValue(values[name]);
}

function decoderOf(fields: SelectedFieldsOrdered): (row: unknown[]) => Values {
  const names = fields.map(({ path }) => path[0]);
  const decoders = fields.map(({ field }) => (is(field, Column) ? field : (field as unknown as Decoded).decoder));
  const blank = Object.fromEntries(names.map((name) => [name, null]));
  return (row) => {
    const decoded: Values = { ...blank };
    for (let i = 0; i < names.length; i += 1)
      if (row[i] !== null) decoded[names[i]] = decoders[i].mapFromDriverValue(row[i]);
    return decoded;
  };
}
