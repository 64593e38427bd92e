// For the statements of the index and the change log, which only SQLite runs. They give their answers at once.
import type { Database, RunResult } from 'better-sqlite3';
import { sql, type Placeholder, type SQL } from 'drizzle-orm';
import { SQLiteSyncDialect } from 'drizzle-orm/sqlite-core';
import { once } from '../../util/once.js';
import { given } from '../shared/sql.js';

/** A list travels as one JSON parameter, which makes one statement of a page's hundred look-ups. */
export const eachKey = sql`json_each(${given('keys')}) AS item`;

type Values = Record<string, unknown>;

export interface Statement<Row> {
  run(values: Values): RunResult;
  get(values: Values): Row | undefined;
  all(values: Values): Row[];
}

/** It is prepared when it is first run. */
export function statement<Row>(db: Database, query: SQL): Statement<Row> {
  let names: string[] = [];
  const prepared = once(() => {
    const { sql: text, params } = new SQLiteSyncDialect().sqlToQuery(query);
    names = params.map((param) => (param as Placeholder).name);
    return db.prepare<[unknown[]], Row>(text);
  });
  const listed = (values: Values): unknown[] => names.map((name) => values[name]);
  return {
    run: (values) => prepared().run(listed(values)),
    get: (values) => prepared().get(listed(values)),
    all: (values) => prepared().all(listed(values)),
  };
}
