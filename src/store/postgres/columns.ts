// How values are kept in PostgreSQL so that they come back, and sort, as they do from SQLite.
import { sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { bigint, customType, doublePrecision } from 'drizzle-orm/pg-core';

/** In the order of its code points, whatever the database's locale. */
export const text = customType<{ data: string }>({ dataType: () => 'text COLLATE "C"' });

export const bytes = customType<{ data: Buffer }>({ dataType: () => 'bytea' });

/* eslint-disable @typescript-eslint/explicit-function-return-type -- Drizzle infers each column's type. */
export const long = (name: string) => bigint(name, { mode: 'number' });

/** Milliseconds since 1970. A schedule's are not whole. */
export const instant = (name: string) => doublePrecision(name);

/**
 * The primary key of a table whose rows are told apart by a `nameKey`, which is an expression and so cannot be one.
 * No statement uses it, but logical replication refuses to change the rows of a table that has none.
 */
export const rowId = () => long('row_id').primaryKey().generatedAlwaysAsIdentity();
/* eslint-enable @typescript-eslint/explicit-function-return-type */

// eslint-disable-next-line no-control-regex -- These are the characters in question.
const [UNSTORABLE, ESCAPED] = [/[\0\x01]/g, /\x01[\x01\x02]/g];

/** PostgreSQL's text cannot hold U+0000. The pair that stands for it sorts as it does. Stored: never change it. */
export const storable = (value: string): string =>
  value.replace(UNSTORABLE, (character) => (character === '\0' ? '\x01\x01' : '\x01\x02'));

export const restored = (value: string): string =>
  value.replace(ESCAPED, (pair) => (pair === '\x01\x01' ? '\0' : '\x01'));

/** An entry of an index has at most 2,704 bytes, and an id or a URL may have more. */
const INDEXED_CHARACTERS = sql.raw('512');

export const headOf = (name: SQLWrapper): SQL => sql`left(${name}, ${INDEXED_CHARACTERS})`;

/** What a unique index holds of a column of ids or URLs. */
export function nameKey(column: string): [head: SQL, rest: SQL] {
  const name = sql.raw(column);
  return [headOf(name), sql`(CASE WHEN length(${name}) > ${INDEXED_CHARACTERS} THEN md5(${name}) ELSE '' END)`];
}

/** Such a column's conditions and order, in the terms of its index. */
export const isNamed = (column: SQLWrapper, name: SQLWrapper): SQL =>
  sql`${headOf(column)} = ${headOf(name)} AND ${column} = ${name}`;

export const follows = (column: SQLWrapper, name: SQLWrapper): SQL =>
  sql`${headOf(column)} >= ${headOf(name)} AND ${column} > ${name}`;

export const byName = (column: SQLWrapper): SQL => sql`${headOf(column)}, ${column}`;

/**
 * The first column of a table's further index, and of the queries that are meant for it. Without fresh statistics, as
 * in a bulk load, the planner takes any index that starts with the same column, and reads a whole collection.
 */
export const apart = (column: string): SQL => sql.raw(`(${column} + 0)`);
