import type { Database, RunResult } from 'better-sqlite3';
import { SQL } from 'drizzle-orm';
import { BetterSQLiteSession, drizzle } from 'drizzle-orm/better-sqlite3';
import { SQLiteSyncDialect } from 'drizzle-orm/sqlite-core';
import type { Dialect } from '../shared/dialect.js';
import type { Query, Selection, Session } from '../shared/session.js';
import { fragments, tables } from './dialect.js';

interface Prepared {
  all(values: object): unknown[];
  run(values: object): RunResult;
}

/** Runs the shared queries on one connection. */
export class SqliteSession implements Session {
  readonly #db: Database;
  readonly #dialect: Dialect;
  readonly #prepared = new Map<Query, Prepared>();

  constructor(db: Database) {
    this.#db = db;
    this.#dialect = { ...tables, ...fragments, db: drizzle(db) as unknown as Dialect['db'] };
  }

  async all<Row>(query: Selection<Row>, values: object = {}): Promise<Row[]> {
    return this.#of(query).all(values) as Row[];
  }

  async first<Row>(query: Selection<Row>, values: object = {}): Promise<Row | undefined> {
    return this.#of(query).all(values).at(0) as Row | undefined;
  }

  async count(query: Query, values: object = {}): Promise<number> {
    return this.#of(query).run(values).changes;
  }

  async send(query: Query, values: object = {}): Promise<void> {
    this.#of(query).run(values);
  }

  async sendRows(query: Query, values: object, rows: object[]): Promise<void> {
    await this.changedRows(query, values, rows);
  }

  async changedRows<Row extends object>(query: Query, values: object, rows: Row[]): Promise<Row[]> {
    const [prepared, all] = [this.#of(query), { ...values }];
    return rows.filter((row) => prepared.run(Object.assign(all, row)).changes > 0);
  }

  #of(query: Query): Prepared {
    return this.#prepared.get(query) ?? this.#prepare(query);
  }

  #prepare(query: Query): Prepared {
    const [built, writer] = [query(this.#dialect), new SQLiteSyncDialect()];
    const prepared = (
      built instanceof SQL
        ? new BetterSQLiteSession(this.#db, writer, undefined).prepareQuery(
            writer.sqlToQuery(built),
            undefined,
            'run',
            false,
          )
        : built.prepare('')
    ) as Prepared;
    this.#prepared.set(query, prepared);
    return prepared;
  }
}
