import { fileURLToPath } from 'node:url';
import type { Database } from 'better-sqlite3';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { Problem } from '../../contract/problem.js';
import { packageFile } from '../../util/package-files.js';

/** "pgpr", in the header field by which SQLite files tell whose they are. */
const APPLICATION_ID = 0x70677072;

const MIGRATIONS_FOLDER = fileURLToPath(packageFile('migrations'));

/** Drizzle cannot express WITHOUT ROWID. With a composite primary key, SQLite would else store each row twice. */
const withoutRowid = (statement: string): string =>
  statement.replace(/(\tPRIMARY KEY\([^)]*\)\n\));/, '$1 WITHOUT ROWID;');

/** That of the first release, which the first migration makes. A file's format is its `user_version`. */
const OLDEST_FORMAT = 12;

/** Each migration after the first raises the format by one. */
export const formatAfter = (migrations: string[][]): number => OLDEST_FORMAT + migrations.length - 1;

/** The statements of each migration. */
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
  if (format !== 0 && format < OLDEST_FORMAT) {
    throw new Problem(
      'store_unavailable',
      `${db.name} is from before the first release of pageprint (format ${format}; this one reads from ${OLDEST_FORMAT}). It was not changed. Export it with the version that wrote it, and import that into a new database.`,
    );
  }
  return format;
}

/**
 * Runs the migrations that a database has not had, all or none.
 * Drizzle's own runner reads the version before it takes the lock, so two processes that start together would collide.
 */
export function migrate(db: Database, migrations: string[][]): void {
  const newest = formatAfter(migrations);
  if (formatOf(db, newest) === newest) return;
  db.transaction(() => {
    const format = formatOf(db, newest);
    const due = migrations.filter((_, i) => OLDEST_FORMAT + i > format);
    for (const statement of due.flat()) db.exec(statement);
    db.pragma(`application_id = ${APPLICATION_ID}`);
    db.pragma(`user_version = ${newest}`);
  }).immediate();
}
