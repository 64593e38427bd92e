import type { Database, RunResult } from 'better-sqlite3';
import { SQL } from 'drizzle-orm';
import { BetterSQLiteSession, drizzle } from 'drizzle-orm/better-sqlite3';
import { SQLiteSyncDialect } from 'drizzle-orm/sqlite-core';
import type { SqlDialect } from '../shared/dialect.js';
import type { SqlQuery, RowQuery, Transaction } from '../shared/transaction.js';
import { fragments, tables } from './dialect.js';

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
    return this.#prepared.get(query) ?? this.#prepare(query);
  }

  #prepare(query: SqlQuery): Prepared {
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
