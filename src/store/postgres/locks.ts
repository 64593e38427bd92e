// Advisory locks, held until the transaction ends. They make "a write runs alone" true across replicas.
import { sql } from 'drizzle-orm';
import { hashString } from '../../core/text/hash.js';
import type { Connection } from './connection.js';
import { typed, statement } from './statement.js';

/** "pgpr" and "pgps", which keep them apart from another program's. Every release must take the same locks. */
const [DATABASE, IMPORTS, COLLECTIONS] = [sql.raw('1885827186, 0'), sql.raw('1885827186, 1'), sql.raw('1885827187')];

const takeDatabase = statement(sql`SELECT pg_advisory_xact_lock(${DATABASE})`);
const shareDatabase = statement(sql`SELECT pg_advisory_xact_lock_shared(${DATABASE})`);
const takeCollection = statement(sql`SELECT pg_advisory_xact_lock(${COLLECTIONS}, ${typed('hash', 'integer')})`);
const shareImports = statement(sql`SELECT pg_advisory_lock_shared(${IMPORTS})`);
const tryImports = statement<{ isFree: boolean }>(sql`SELECT pg_try_advisory_xact_lock(${IMPORTS}) AS "isFree"`);

export const lockDatabase = (connection: Connection): Promise<void> => connection.send(takeDatabase);

/** By name, since a collection need not exist yet, and in one order, so that no two writes wait for each other. */
export async function lockCollections(connection: Connection, names: string[]): Promise<void> {
  await connection.send(shareDatabase);
  for (const hash of names.map((name) => hashString(name) | 0).sort((a, b) => a - b))
    await connection.send(takeCollection, { hash });
}

/** Unlike the others, it is held until the connection ends: an import has many transactions. */
export const shareImportLock = (connection: Connection): Promise<unknown> => connection.all(shareImports);

export const isImportLockHeld = async (connection: Connection): Promise<boolean> =>
  !(await connection.all(tryImports))[0].isFree;
