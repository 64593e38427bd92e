import type { Database } from 'better-sqlite3';
import { sql } from 'drizzle-orm';
import { KEPT_CHANGES } from '../collections.js';
import type { ChangeLog } from '../shared/engine.js';
import { collection, given, inCollection, page } from '../shared/sql.js';
import { changes, collections } from './schema/pages.js';
import { statement } from './statement.js';

const TRIM_EVERY = 1024;

const key = given('key');

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Each statement states its own type.
const statementsOf = (db: Database) => ({
  revise: statement(
    db,
    sql`UPDATE ${collections} SET pages = pages + ${given('added')}, revision = revision + 1 WHERE key = ${collection}`,
  ),
  add: statement(db, sql`INSERT INTO ${changes} VALUES (NULL, ${collection}, ${page})`),
  trim: statement(db, sql`DELETE FROM ${changes} WHERE key <= ${key}`),
  last: statement<{ key: number }>(db, sql`SELECT coalesce(max(key), 0) AS key FROM ${changes}`),
  since: statement<{ pages: string }>(
    db,
    sql`SELECT json_group_array(DISTINCT page) AS pages FROM ${changes} WHERE key > ${key} AND ${inCollection}`,
  ),
});

/** One log for all collections. Each change is written at once, since the index goes by the counts of pages. */
export class SqliteChanges implements ChangeLog {
  /** How many pages this connection has deleted, less those that it has inserted. A collection counts as one. */
  deletions = 0;
  readonly #statements: ReturnType<typeof statementsOf>;

  constructor(db: Database) {
    this.#statements = statementsOf(db);
  }

  revise(collection: number, added = 0): void {
    this.deletions -= added;
    this.#statements.revise.run({ collection, added });
  }

  add(collection: number, page?: number): void {
    const added = Number(this.#statements.add.run({ collection, page }).lastInsertRowid);
    if (added % TRIM_EVERY === 0) this.#statements.trim.run({ key: added - KEPT_CHANGES });
  }

  /** Its entries are trimmed in their turn. */
  async drop(): Promise<void> {
    this.deletions += 1;
  }

  async flush(): Promise<void> {}

  async lastChange(): Promise<number> {
    return this.#statements.last.all({})[0].key;
  }

  async changedPages(collection: number, key: number): Promise<number[] | undefined> {
    if ((await this.lastChange()) - key > KEPT_CHANGES) return undefined;
    const changed = JSON.parse(this.#statements.since.all({ collection, key })[0].pages) as (number | null)[];
    return changed.every((page) => page !== null) ? changed : undefined;
  }
}
