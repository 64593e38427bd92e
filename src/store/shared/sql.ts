// The pieces of SQL that are the same on both engines.
import { getTableColumns, sql } from 'drizzle-orm';
import type { GetColumnData, Placeholder, SQL, SQLWrapper, Table } from 'drizzle-orm';
import type { Columns, Tables } from './dialect.js';
import type { SqlQuery } from './transaction.js';

/** A named parameter. */
export const given = (name: string): SQL => sql`${sql.placeholder(name)}`;

/** A named parameter whose value is converted for the driver. */
export const converted = <Value>(name: string, mapToDriverValue: (value: Value) => unknown): SQL =>
  sql`${sql.param(sql.placeholder(name) as Value, { mapToDriverValue })}`;

/** SQLite compiles a statement anew for each value of a bare parameter that bears on its plan. */
export const whole = (name: string): SQL => sql`CAST(${given(name)} AS bigint)`;

export const [collection, page, url, after] = ['collection', 'page', 'url', 'after'].map(given);
export const inCollection = sql`collection = ${collection}`;

/** Drizzle's `limit` takes any SQL, though its type names only a placeholder. */
export const limit = whole('limit') as SQL & Placeholder;

/** The number in a row of `eachOf`. */
export const item = sql<number>`item.value`;

export const listOf = (parts: SQLWrapper[]): SQL => sql.join(parts, sql`, `);

const mapped = <Result>(columns: Columns, map: (field: string, column: Columns[string]) => SQL): Result =>
  Object.fromEntries(Object.entries(columns).map(([field, column]) => [field, map(field, column)])) as Result;

type ColumnsOf<Of extends Table> = Of['_']['columns'];

/** A table's columns but these, and its `rowId`. */
export function columnsWithout<Of extends Table, Field extends keyof ColumnsOf<Of> = never>(
  table: Of,
  ...fields: Field[]
): Omit<ColumnsOf<Of>, Field | 'rowId'> {
  const left = new Set<unknown>([...fields, 'rowId']);
  const kept = Object.entries(getTableColumns(table)).filter(([field]) => !left.has(field));
  return Object.fromEntries(kept) as ColumnsOf<Of>;
}

export function pick<Of extends Table, Field extends keyof ColumnsOf<Of>>(
  table: Of,
  ...fields: Field[]
): Pick<ColumnsOf<Of>, Field> {
  const kept = Object.entries(getTableColumns(table)).filter(([field]) => fields.includes(field as Field));
  return Object.fromEntries(kept) as ColumnsOf<Of>;
}

/** For each column, the parameter that is named as its field. Drizzle's own would store a null as the JSON `null`. */
export const parametersFor = <Of extends Columns>(columns: Of): Record<keyof Of, SQL> =>
  mapped(columns, (field, column) =>
    converted(field, (value) => (value === null || value === undefined ? null : column.mapToDriverValue(value))),
  );

/** Drizzle selects a column only from a table that it was given, and not from `eachOf` and `lookUp`. */
export const lookedUp = <Of extends Columns>(columns: Of): { [Field in keyof Of]: SQL<GetColumnData<Of[Field]>> } =>
  // The inner SQL keeps the table's name.
  mapped(columns, (_, column) => sql`${sql`${column}`}`.mapWith(column));

export const namesOf = (columns: Columns): SQL =>
  listOf(Object.values(columns).map(({ name }) => sql.identifier(name)));

/** For plain SQL, whose rows Drizzle need not map. That costs several times SQLite's reading of them. */
export const asFields = (columns: Columns): SQL =>
  listOf(Object.entries(columns).map(([field, { name }]) => sql`${sql.identifier(name)} AS ${sql.identifier(field)}`));

export const valuesOf = (columns: Columns): SQL => sql`VALUES (${listOf(Object.values(parametersFor(columns)))})`;

export const insertInto = (table: Table, columns: Columns = columnsWithout(table)): SQL =>
  sql`INSERT INTO ${table} (${namesOf(columns)}) ${valuesOf(columns)}`;

/** Drizzle's builder takes no expression as the key of a conflict. */
export const onConflict = (...key: SQL[]): SQL => sql`ON CONFLICT (${listOf(key)}) DO UPDATE SET`;

/** The assignments by which a row that is inserted takes the place of the one that it conflicts with. */
export const replacing = (columns: Columns): SQL =>
  listOf(Object.values(columns).map(({ name }) => sql`${sql.identifier(name)} = excluded.${sql.identifier(name)}`));

/** Stores a whole row, in place of the collection's row that has the same name. */
export const putNamed =
  (table: keyof Tables, name: string): SqlQuery =>
  (dialect) => {
    const columns = columnsWithout<Table, string>(dialect[table], 'collection', name);
    return sql`${insertInto(dialect[table])} ${onConflict(sql`collection`, ...dialect.nameKey(name))} ${replacing(columns)}`;
  };

/** Deletes a collection's rows from each table. */
export const deletingFrom = (...tables: (keyof Tables)[]): SqlQuery[] =>
  tables.map((table) => (dialect) => sql`DELETE FROM ${dialect[table]} WHERE ${inCollection}`);
