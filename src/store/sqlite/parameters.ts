import type { RunResult } from 'better-sqlite3';
import { Placeholder, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { drizzle } from 'drizzle-orm/better-sqlite3';
import { SQLiteSyncDialect, type SQLiteTable } from 'drizzle-orm/sqlite-core';

export type Db = ReturnType<typeof drizzle<Record<string, never>>>;

/** A named parameter of a prepared statement. */
export const given = (name: string): SQL => sql`${sql.placeholder(name)}`;

/** A list travels as one JSON parameter, which makes one statement of a page's hundred look-ups. */
export const eachOf = (name: string): SQL => sql`json_each(${given(name)}) AS item`;

export const item = sql`item.value`;

export const parametersNamed = <Name extends string>(...names: Name[]): Record<Name, SQL> =>
  Object.fromEntries(names.map((name) => [name, given(name)])) as Record<Name, SQL>;

// SQLite compiles a statement anew for each value of a LIMIT that is a bare parameter.
export const most = sql`${given('limit')} + 0`;

export interface RawStatement<Row> {
  run(parameters: Record<string, unknown>): RunResult;
  get(parameters: Record<string, unknown>): Row | undefined;
  all(parameters: Record<string, unknown>): Row[];
}

/**
 * Prepares a statement that Drizzle's builder cannot express, or one that runs for every page: Drizzle's own prepared
 * statements take longer to fill in their parameters than SQLite takes to run them.
 */
export function prepareRaw<Row>(db: Db, query: SQLWrapper, { asArrays = false } = {}): RawStatement<Row> {
  const { sql: text, params } = new SQLiteSyncDialect().sqlToQuery(query.getSQL());
  const statement = db.$client.prepare<[unknown[]], Row>(text);
  if (asArrays) statement.raw();
  const names = params.map((param) => (param instanceof Placeholder ? String(param.name) : undefined));
  const valuesOf = (parameters: Record<string, unknown>): unknown[] =>
    names.map((name, i) => (name === undefined ? params[i] : parameters[name]));
  return {
    run: (parameters) => statement.run(valuesOf(parameters)),
    get: (parameters) => statement.get(valuesOf(parameters)),
    all: (parameters) => statement.all(valuesOf(parameters)),
  };
}

/**
 * Inserts a row for each of `keys`. With OR IGNORE, SQLite need not copy every page that the statement touches in
 * case it fails half-way. That halves its cost.
 */
export const insertRows = (db: Db, table: SQLiteTable, columns: SQL): RawStatement<never> =>
  prepareRaw(db, sql`INSERT OR IGNORE INTO ${table} SELECT ${columns} FROM ${eachOf('keys')}`);
