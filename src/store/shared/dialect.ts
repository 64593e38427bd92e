// Drizzle has no type for a database of either kind. Its builders have the same methods on both, so the shared queries
// are checked against PostgreSQL's types, and SQLite's builder and tables take their place at run time.
import type { Column, SQL, SQLWrapper, Table } from 'drizzle-orm';
import type { NodePgDatabase } from 'drizzle-orm/node-postgres';
import type * as tables from '../postgres/tables.js';

export type Tables = typeof tables;

export type Columns = Record<string, Column>;

/** One connection's query builder, its tables, and the SQL that the engines spell differently. */
export interface SqlDialect extends Tables, Fragments {
  db: Pick<NodePgDatabase, 'select' | 'insert' | 'update' | 'delete'>;
}

export interface Fragments {
  /** A column of ids or URLs is compared and ordered in the terms of its index, which may hold only their start. */
  isNamed: (column: SQLWrapper, name: SQLWrapper) => SQL;
  follows: (column: SQLWrapper, name: SQLWrapper) => SQL;
  byName: (column: SQLWrapper) => SQL;
  /** What a unique index holds of such a column. */
  nameKey: (column: string) => SQL[];

  /** A column as a table's further index has it. */
  apart: (column: string) => SQL;
  /** A table that must be read through this index. */
  indexed: (table: Table, index: string) => SQL;
  /** A boolean as the conditions of partial indexes have it. */
  literal: (value: boolean) => SQL;

  /** A table with a row for each number of a list, in its order. The number is `item`. */
  eachOf: (list: string) => SQL;
  /** Joins a table by one look-up for each row of those before it, whatever the planner thinks of their sizes. */
  lookUp: (table: Table, condition: SQL) => SQL;
  /** Whether a key is among a query's results. Those are found first, and then looked up. */
  isIn: (key: SQLWrapper, query: SQL) => SQL;
  /** What names one row of a table that has this unique key. */
  rowKey: (columns: SQL) => SQL;

  /** What an INSERT takes in `sendRows` and `changedRows`: `first`, and then these fields of each row. */
  rowValues: (first: SQL, fields: Columns) => SQL;
  /** Ends a statement for `changedRows`. */
  returning: (fields: Columns) => SQL;

  greatest: SQL;
  /** Ends a SELECT that passes over the rows which another write holds. */
  skipLocked: SQL;

  /** Changes when the database may have gone back in time. */
  epoch?: SQL<string>;
  nextPageKey: SQL;
  /** Lets an INSERT state a key that is otherwise generated. */
  withOwnKey: SQL;
  /** Of a row of `contents`. */
  cameAsHtml: SQL;
  /** Finds the pairs in which `page` is the higher key. */
  isHighOfPair: SQL;
}
