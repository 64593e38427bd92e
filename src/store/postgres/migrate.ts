import { fileURLToPath } from 'node:url';
import { sql } from 'drizzle-orm';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { Problem } from '../../contract/problem.js';
import { packageFile } from '../../util/package-files.js';
import type { Connection } from './connection.js';
import { lockDatabase } from './locks.js';
import { statement } from './statement.js';

/** The tables have a schema of their own, so the database may be another program's too. */
export const SCHEMA = 'pageprint';

const OLDEST_SERVER = 14;

const MIGRATIONS_FOLDER = fileURLToPath(packageFile('migrations/postgres'));

/** The statements of each migration. A database's format is the number that it has had. */
export const readMigrations = (): string[][] =>
  readMigrationFiles({ migrationsFolder: MIGRATIONS_FOLDER }).map(({ sql }) => sql);

// It reads the catalog's tables, as `to_regclass` may answer from what this connection knew before it got the lock.
const survey = statement<{ version: number; encoding: string; hasSchema: boolean; tables: string[] | null }>(
  sql.raw(`SELECT current_setting('server_version_num')::integer / 10000 AS version,
    current_setting('server_encoding') AS encoding,
    EXISTS (SELECT FROM pg_namespace WHERE nspname = '${SCHEMA}') AS "hasSchema",
    (SELECT json_agg(tablename) FROM pg_tables WHERE schemaname = '${SCHEMA}') AS tables`),
);

const storedFormat = statement<{ format: number }>(sql.raw(`SELECT format FROM ${SCHEMA}.pageprint_format`));

const refusal = (cause: string): Problem => new Problem('store_unavailable', cause);

/** The format of a database that is pageprint's. A replica of a newer release may raise it at any time. */
export async function knownFormat(connection: Connection, subject: string, newest: number): Promise<number> {
  const [{ format }] = await connection.all(storedFormat);
  if (format <= newest) return format;
  throw refusal(
    `${subject} was written by a newer release of pageprint (format ${format}; this one reads up to ${newest}). It was not changed. Upgrade pageprint to open it.`,
  );
}

/** The format of a database that this release may open; 0 for one that it has never used. It only reads. */
export async function formatOf(connection: Connection, subject: string, newest: number): Promise<number> {
  const [{ version, encoding, tables }] = await connection.all(survey);
  if (version < OLDEST_SERVER)
    throw refusal(`${subject} is on PostgreSQL ${version}, and pageprint needs ${OLDEST_SERVER} or later.`);
  if (encoding !== 'UTF8') throw refusal(`${subject} has the encoding ${encoding}. Create it with ENCODING 'UTF8'.`);
  if (tables === null) return 0;
  if (tables.includes('pageprint_format')) return knownFormat(connection, subject, newest);
  throw refusal(`${subject} has another program's tables in the schema "${SCHEMA}". It was not changed.`);
}

/**
 * Runs the migrations that a database has not had, all or none, while no replica writes.
 * Drizzle's own runner takes no lock, so replicas that start together would collide.
 */
export async function migrate(connection: Connection, subject: string, migrations: string[][]): Promise<void> {
  // A limit that suits requests would end the wait for another replica's migration, or a long step, at every start.
  await connection.script(
    'BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = 0; SET LOCAL statement_timeout = 0',
  );
  await lockDatabase(connection);
  const format = await formatOf(connection, subject, migrations.length);
  if (format === 0) {
    // IF NOT EXISTS would still ask for the right to create one.
    if (!(await connection.first(survey))?.hasSchema) await connection.script(`CREATE SCHEMA ${SCHEMA}`);
    await connection.script(`CREATE TABLE ${SCHEMA}.pageprint_format AS SELECT 0 AS format`);
  }
  for (const step of migrations.slice(format).flat()) await connection.script(step);
  await connection.script(`UPDATE ${SCHEMA}.pageprint_format SET format = ${migrations.length}; COMMIT`);
}
