// Drizzle writes each statement once, and every connection prepares it when it first runs it.
import { Placeholder, getTableColumns, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/node-postgres';
import { PgDialect, type PgColumn, type PgTable } from 'drizzle-orm/pg-core';
import { storable } from './columns.js';

/** Builds queries, and runs none. */
export const db = drizzle.mock();

export type Parameters = Record<string, unknown>;

export interface Statement<Row = never> {
  name: string;
  text: string;
  valuesOf(parameters: Parameters): unknown[];
  /** The fields of its rows, unless they are named as its columns are. */
  fields?: string[];
  /** Only for the type. */
  row?: Row;
}

/** A named parameter of a type. */
export const given = (name: string, type: string): SQL => sql`${sql.placeholder(name)}::${sql.raw(type)}`;

export const collection = given('collection', 'integer');
export const page = given('page', 'bigint');
export const url = given('url', 'text');
export const after = given('after', 'text');
export const keys = given('keys', 'bigint[]');
export const most = given('limit', 'bigint');
export const limit = sql.placeholder('limit');

const typeOf = (column: PgColumn): string => column.getSQLType().replace(/ COLLATE.*/, '');

/** A table's columns, without its `rowId`. */
export function columnsOf<Table extends PgTable>(table: Table): Omit<Table['_']['columns'], 'rowId'> {
  const { rowId: _rowId, ...columns } = getTableColumns(table);
  return columns;
}

/** For each of the columns, the parameter that is named as its field is. */
export const parametersFor = <Field extends string>(columns: Record<Field, PgColumn>): Record<Field, SQL> =>
  Object.fromEntries(
    Object.entries<PgColumn>(columns).map(([field, column]) => [field, given(field, typeOf(column))]),
  ) as Record<Field, SQL>;

export const listOf = (parts: SQLWrapper[]): SQL => sql.join(parts, sql`, `);

export const namesOf = (columns: Record<string, PgColumn>): SQL =>
  listOf(Object.values(columns).map(({ name }) => sql.identifier(name)));

/** A table of rows that travel as one list for each column; `listsOf` makes those. */
export const rowsFor = (columns: Record<string, PgColumn>): SQL =>
  sql`unnest(${listOf(Object.entries(columns).map(([field, column]) => given(field, `${typeOf(column)}[]`)))})`;

export const listsOf = <Field extends string>(
  columns: Record<Field, PgColumn>,
  rows: Record<Field, unknown>[],
): Parameters =>
  Object.fromEntries(Object.keys(columns).map((field) => [field, rows.map((row) => row[field as Field])]));

/** The assignments by which a row that is inserted takes the place of the one that it conflicts with. */
export const replacing = (columns: Record<string, PgColumn>): SQL =>
  listOf(Object.values(columns).map(({ name }) => sql`${sql.identifier(name)} = excluded.${sql.identifier(name)}`));

/** Inserts a whole row, or replaces the one that is the same in `unique`. Drizzle's builder takes no expression there. */
export function upsert(table: PgTable, unique: SQL[]): SQL {
  const columns = columnsOf(table);
  return sql`INSERT INTO ${table} (${namesOf(columns)}) VALUES (${listOf(Object.values(parametersFor(columns)))})
    ON CONFLICT (${listOf(unique)}) DO UPDATE SET ${replacing(columns)}`;
}

/** An object travels as JSON and a list as an array, so a list that is meant as JSON is given as its text. */
function encoded(value: unknown): unknown {
  if (typeof value === 'string') return storable(value);
  if (!Array.isArray(value)) return value;
  return value.every((item) => typeof item === 'number') ? `{${value.join()}}` : value.map(encoded);
}

const dialect = new PgDialect();
let statements = 0;

export function statement<Row = never>(query: SQLWrapper): Statement<Row> {
  const { sql: written, params } = dialect.sqlToQuery(query.getSQL());
  // A parameter that is used twice is sent once.
  const slots: { name?: string; value?: unknown }[] = [];
  const text = written.replace(/\$(\d+)/g, (_, place: string) => {
    const value = params[Number(place) - 1];
    if (!(value instanceof Placeholder)) return `$${slots.push({ value })}`;
    const name = String(value.name);
    return `$${slots.findIndex((slot) => slot.name === name) + 1 || slots.push({ name })}`;
  });
  return {
    name: `pageprint_${(statements += 1)}`,
    text,
    valuesOf: (parameters) => slots.map(({ name, value }) => encoded(name === undefined ? value : parameters[name])),
  };
}

/** For a query of Drizzle's builder whose selection is flat. */
export function selection<Row>(query: SQLWrapper & { _: { selectedFields: object; result: Row[] } }): Statement<Row> {
  return { ...statement<Row>(query), fields: Object.keys(query._.selectedFields) };
}
