import { getTableName, sql, type SQL } from 'drizzle-orm';
import type { Fragments } from '../shared/dialect.js';
import { converted, listOf, namesOf, page } from '../shared/sql.js';
import { apart, byName, follows, isNamed, nameKey } from './columns.js';
import { typed } from './statement.js';

/** Rows travel as one list for each column, and so take one statement. */
function listed(field: string, type: string): SQL {
  const list = converted('rows', (rows: Record<string, unknown>[]) => rows.map((row) => row[field]));
  return sql`unnest(${list}::${sql.raw(type.replace(/ COLLATE.*/, ''))}[])`;
}

export const fragments: Fragments = {
  isNamed,
  follows,
  byName,
  nameKey,

  apart,
  indexed: (table) => sql`${table}`,
  literal: (value) => sql.raw(String(value)),

  eachOf: (list) => sql`unnest(${typed(list, 'bigint[]')}) AS item (value)`,
  // The OFFSET keeps the planner from making a join of it, which it may run the other way round.
  lookUp: (table, condition) =>
    sql`CROSS JOIN LATERAL (SELECT * FROM ${table} WHERE ${condition} OFFSET 0) AS ${sql.identifier(getTableName(table))}`,
  isIn: (key, query) => sql`${key} = ANY (ARRAY(${query}))`,
  rowKey: () => sql`ctid`,

  rowValues: (first, fields) =>
    sql`SELECT ${first}, ${listOf(Object.entries(fields).map(([field, column]) => listed(field, column.getSQLType())))}`,
  returning: (fields) => sql`RETURNING ${namesOf(fields)}`,

  greatest: sql`greatest`,
  skipLocked: sql`FOR UPDATE SKIP LOCKED`,

  // A failover brings another server, and a restore another database or other tables.
  epoch: sql<string>`concat_ws(' ', extract(epoch FROM pg_postmaster_start_time()), tableoid,
    (SELECT oid FROM pg_database WHERE datname = current_database()))`,
  nextPageKey: sql`nextval('pages_key_seq')`,
  withOwnKey: sql`OVERRIDING SYSTEM VALUE`,
  cameAsHtml: sql`came_as_html`,
  isHighOfPair: sql`high = ${page}`,
};
