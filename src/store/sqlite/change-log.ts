import { sql } from 'drizzle-orm';
import { KEPT_CHANGES } from '../store.js';
import { given, prepareRaw, type Db } from './parameters.js';
import { changes, pages } from './schema.js';

const TRIM_EVERY = 1024;

const [collection, key, name] = [given('collection'), given('key'), given('name')];

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Each statement states its own type.
function prepare(db: Db) {
  return {
    add: prepareRaw(db, sql`INSERT INTO ${changes} VALUES (NULL, ${collection}, ${given('page')})`),
    trim: prepareRaw(db, sql`DELETE FROM ${changes} WHERE key <= ${key}`),
    named: prepareRaw<{ key: number }>(
      db,
      sql`SELECT key FROM ${pages} WHERE collection = ${collection} AND url = ${name}
          UNION SELECT key FROM ${pages} WHERE collection = ${collection} AND id = ${name}`,
    ),
    last: prepareRaw<{ key: number }>(db, sql`SELECT coalesce(max(key), 0) AS key FROM ${changes}`),
    since: prepareRaw<{ pages: string }>(
      db,
      sql`SELECT json_group_array(DISTINCT page) AS pages FROM ${changes} WHERE key > ${key} AND collection = ${collection}`,
    ),
  };
}

/** Which pages changed lately, in every process. */
export class ChangeLog {
  readonly #prepared: ReturnType<typeof prepare>;

  constructor(db: Db) {
    this.#prepared = prepare(db);
  }

  /** Null stands for every page. */
  add(collection: number, page: number | null): void {
    const added = Number(this.#prepared.add.run({ collection, page }).lastInsertRowid);
    if (added % TRIM_EVERY === 0) this.#prepared.trim.run({ key: added - KEPT_CHANGES });
  }

  /** Adds the pages that have this URL or id. */
  addNamed(collection: number, name: string): void {
    for (const { key } of this.#prepared.named.all({ collection, name })) this.add(collection, key);
  }

  last(): number {
    return this.#prepared.last.all({})[0].key;
  }

  pagesSince(collection: number, key: number): number[] | undefined {
    if (this.last() - key > KEPT_CHANGES) return undefined;
    const changed = JSON.parse(this.#prepared.since.all({ collection, key })[0].pages) as (number | null)[];
    return changed.every((page) => page !== null) ? changed : undefined;
  }
}
