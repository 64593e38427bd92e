import type { SQL, SQLWrapper } from 'drizzle-orm';
import type { SqlDialect } from './dialect.js';

export interface Builder extends SQLWrapper {
  prepare(name: string): unknown;
}

/** A connection builds and prepares a query when it first runs it, and knows it again by the function. */
export type SqlQuery = (dialect: SqlDialect) => SQL | Builder;

/** Plain SQL gives its rows as the driver does, so only a builder's may have JSON or booleans. */
export type RowQuery<Row> = (dialect: SqlDialect) => SQL<Row> | (Builder & { _: { result: Row[] } });

export type Queries = Record<string, SqlQuery>;

/** Runs queries in one transaction. `values` has a field for each parameter. */
export interface Transaction {
  all<Row>(query: RowQuery<Row>, values?: object): Promise<Row[]>;
  first<Row>(query: RowQuery<Row>, values?: object): Promise<Row | undefined>;
  /** Gives how many rows it changed. */
  count(query: SqlQuery, values?: object): Promise<number>;
  /** For a change whose answer is of no interest. Should it fail, the next answer that is awaited does, or the commit. */
  send(query: SqlQuery, values?: object): Promise<void>;
  /** For an INSERT of `rowValues`. It may not update a row twice. */
  sendRows(query: SqlQuery, values: object, rows: object[]): Promise<void>;
  /** The same, but gives those of the rows that it inserted or updated. */
  changedRows<Row extends object>(query: RowQuery<Row>, values: object, rows: NoInfer<Row>[]): Promise<Row[]>;
}

export async function sendEach(tx: Transaction, queries: SqlQuery[], values: object): Promise<void> {
  for (const query of queries) await tx.send(query, values);
}

/** The one field of each row. */
export const pluck = async <Value>(rows: Promise<{ value: Value }[]>): Promise<Value[]> =>
  (await rows).map(({ value }) => value);

/** Of a query that always has one row. */
export const only = async <Value>(rows: Promise<{ value: Value }[]>): Promise<Value> => (await rows)[0].value;
