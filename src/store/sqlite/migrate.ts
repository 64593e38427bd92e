import { fileURLToPath } from 'node:url';
import type { Database } from 'better-sqlite3';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { Problem } from '../../contract/problem.js';

/** "pgpr", in the header field by which SQLite files tell whose they are. */
const APPLICATION_ID = 0x70677072;

const MIGRATIONS_FOLDER = fileURLToPath(new URL('../../../migrations', import.meta.url));

/** Drizzle cannot express WITHOUT ROWID. With a composite primary key, SQLite would else store each row twice. */
const withoutRowid = (statement: string): string =>
  statement.replace(/(\tPRIMARY KEY\([^)]*\)\n\));/, '$1 WITHOUT ROWID;');

/** The statements of each migration. A database's `user_version` is the number that it has had. */
export const readMigrations = (): string[][] =>
  readMigrationFiles({ migrationsFolder: MIGRATIONS_FOLDER }).map(({ sql }) => sql.map(withoutRowid));

/** The format of a database that this release may open; 0 for an empty one. It only reads. */
export function formatOf(db: Database, newest: number): number {
  const { format, owner, objects } = db
    .prepare(
      `SELECT user_version AS format, application_id AS owner, (SELECT count(*) FROM sqlite_schema) AS objects
              FROM pragma_user_version, pragma_application_id`,
    )
    .get() as { format: number; owner: number; objects: number };
  if (owner !== APPLICATION_ID && (owner !== 0 || objects > 0 || format !== 0)) {
    throw new Problem('store_unavailable', `${db.name} is another program's database. It was not changed.`);
  }
  if (format > newest) {
    throw new Problem(
      'store_unavailable',
      `${db.name} was written by a newer release of pageprint (format ${format}; this one reads up to ${newest}). It was not changed. Upgrade pageprint to open it.`,
    );
  }
  return format;
}

/**
 * Runs the migrations that a database has not had, all or none.
 * Drizzle's own runner reads the version before it takes the lock, so two processes that start together would collide.
 */
export function migrate(db: Database, migrations: string[][]): void {
  if (formatOf(db, migrations.length) === migrations.length) return;
  db.transaction(() => {
    for (const statement of migrations.slice(formatOf(db, migrations.length)).flat()) db.exec(statement);
    db.pragma(`application_id = ${APPLICATION_ID}`);
    db.pragma(`user_version = ${migrations.length}`);
  }).immediate();
}
