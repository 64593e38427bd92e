import { sql, type Column } from 'drizzle-orm';
import type { Fragments, Tables } from '../shared/dialect.js';
import { converted, inCollection, listOf, page, parametersFor } from '../shared/sql.js';
import * as own from './tables.js';

type OnlyInPostgres = 'rowId' | 'lastChange' | 'cameAsHtml';

type SameColumns = {
  [Name in keyof Tables]: Record<Exclude<keyof Tables[Name]['$inferSelect'], OnlyInPostgres>, Column>;
};

/** The shared queries are checked against PostgreSQL's tables, so these must have the same fields. */
export const tables = own satisfies SameColumns as unknown as Tables;

export const fragments: Fragments = {
  isNamed: (column, name) => sql`${column} = ${name}`,
  follows: (column, name) => sql`${column} > ${name}`,
  byName: (column) => sql`${column}`,
  nameKey: (column) => [sql.raw(column)],

  apart: (column) => sql.raw(column),
  // Without statistics, the planner would walk the primary key and sort.
  indexed: (table, index) => sql`${table} INDEXED BY ${sql.raw(index)}`,
  literal: (value) => sql.raw(value ? '1' : '0'),

  eachOf: (list) => sql`json_each(${converted(list, JSON.stringify)}) AS item`,
  lookUp: (table, condition) => sql`CROSS JOIN ${table} ON ${condition}`,
  isIn: (key, query) => sql`(${key}) IN (${query})`,
  rowKey: (columns) => columns,

  // The transaction runs the statement for each row. For a list, SQLite would copy every page that it touches.
  rowValues: (first, fields) => sql`VALUES (${first}, ${listOf(Object.values(parametersFor(fields)))})`,
  returning: () => sql``,

  greatest: sql`max`,
  skipLocked: sql``,

  nextPageKey: sql`coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'pages'), 0) + 1`,
  withOwnKey: sql``,
  cameAsHtml: sql`stated ->> 'format' = 'html'`,
  isHighOfPair: sql`${inCollection} AND high = ${page}`,
};
