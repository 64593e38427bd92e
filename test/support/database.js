// Looks into a test's database past the store, whichever kind it is.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import pg from 'pg';
import { onTestFinished, vi } from 'vitest';
import { programFolder, query } from './postgres-server.js';
import { hasPostgres } from './postgres.js';

const inSchema = (url, text) => query(`${url}?options=-csearch_path%3Dpageprint`, text);

function inFile(file, options, work) {
  const db = new Database(file, options);
  try {
    return work(db);
  } finally {
    db.close();
  }
}

/** The first value of a query's first row. */
export async function valueOf(file, text) {
  if (hasPostgres) return Number(Object.values((await inSchema(file, text))[0])[0]);
  return inFile(file, { readonly: true }, (db) => db.prepare(text).pluck().get());
}

export async function execute(file, statements) {
  if (hasPostgres) await inSchema(file, statements);
  else inFile(file, {}, (db) => db.exec(statements));
}

/** All that is stored, as text. A SQLite file must have been closed. */
export const contentOf = (file) =>
  hasPostgres
    ? execFileSync(join(programFolder(), 'pg_dump'), [file], { encoding: 'latin1' })
    : readFileSync(file, 'latin1');

/** For PostgreSQL, what the option `trace` is for SQLite. */
export function traceStatements(trace) {
  const { query: send } = pg.Client.prototype;
  const spy = vi.spyOn(pg.Client.prototype, 'query').mockImplementation(function (statement, ...rest) {
    trace((statement.text ?? statement).trim());
    return send.call(this, statement, ...rest);
  });
  onTestFinished(() => spy.mockRestore());
}
