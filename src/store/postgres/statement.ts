// For the statements that only PostgreSQL runs.
import { sql, type SQL } from 'drizzle-orm';
import type { RowQuery } from '../shared/transaction.js';

/** A named parameter of a type. */
export const given = (name: string, type: string): SQL => sql`${sql.placeholder(name)}::${sql.raw(type)}`;

export const collection = given('collection', 'integer');
export const page = given('page', 'bigint');
export const keys = given('keys', 'bigint[]');
export const most = given('limit', 'bigint');

export const statement =
  <Row = never>(query: SQL): RowQuery<Row> =>
  () =>
    query as SQL<Row>;
