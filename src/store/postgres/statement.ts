// For the statements that only PostgreSQL runs.
import { sql, type SQL } from 'drizzle-orm';
import type { RowQuery } from '../shared/transaction.js';

/** A named parameter of a type. */
export const typed = (name: string, type: string): SQL => sql`${sql.placeholder(name)}::${sql.raw(type)}`;

export const collection = typed('collection', 'integer');
export const page = typed('page', 'bigint');
export const keys = typed('keys', 'bigint[]');
export const most = typed('limit', 'bigint');

export const statement =
  <Row = never>(query: SQL): RowQuery<Row> =>
  () =>
    query as SQL<Row>;
