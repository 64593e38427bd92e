import Database from 'better-sqlite3';
import pg from 'pg';
import { expect, test } from 'vitest';
import * as postgres from '../../src/store/postgres/failures.js';
import * as sqlite from '../../src/store/sqlite/failures.js';

test("a lost race for the locks of SQLite's log makes the store unavailable", () => {
  expect(sqlite.explained(new Database.SqliteError('locking protocol', 'SQLITE_PROTOCOL'), 'It')).toMatchObject({
    code: 'store_unavailable',
    message: 'It is locked by another process.',
  });
});

test.each([
  ['25P04', 'It ended a transaction that outlasted its transaction_timeout (terminating).'],
  ['57P05', 'It ended a connection that was idle (terminating).'],
])("PostgreSQL's time-out %s is named", (code, message) => {
  const error = Object.assign(new pg.DatabaseError('terminating', 0, 'error'), { code });
  expect(postgres.explained(error, 'It')).toMatchObject({ code: 'store_unavailable', message });
});
