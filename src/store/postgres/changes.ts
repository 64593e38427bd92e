import { sql } from 'drizzle-orm';
import { KEPT_CHANGES } from '../collections.js';
import type { ChangeLog } from '../shared/engine.js';
import type { Connection } from './connection.js';
import { changes, collections } from './schema/pages.js';
import { collection, typed, keys, statement } from './statement.js';

/** No page has this key. */
const EVERY_PAGE = 0;

const [since, kept] = [typed('since', 'bigint'), sql.raw(String(KEPT_CHANGES))];

const record = statement(sql`
  WITH counted AS (
    UPDATE ${collections} SET pages = pages + ${typed('added', 'bigint')}, revision = revision + ${typed('revised', 'bigint')},
      last_change = last_change + cardinality(${keys})
    WHERE key = ${collection} RETURNING last_change - cardinality(${keys}) AS before, last_change AS last
  ), logged AS (
    INSERT INTO ${changes} (collection, key, page)
    SELECT ${collection}, before + place, page FROM counted, unnest(${keys}) WITH ORDINALITY AS changed (page, place)
    WHERE before + place > last - ${kept}
  )
  DELETE FROM ${changes} WHERE collection = ${collection}
    AND key > (SELECT before FROM counted) - ${kept} AND key <= (SELECT last FROM counted) - ${kept}`);

const drop = statement(sql`DELETE FROM ${changes} WHERE collection = ${collection}`);

const last = statement<{ last: number }>(sql`SELECT last_change AS last FROM ${collections} WHERE key = ${collection}`);

const changedSince = statement<{ pages: number[] }>(
  sql`SELECT ARRAY(SELECT page FROM ${changes} WHERE collection = ${collection} AND key > ${since} ORDER BY key) AS pages`,
);

interface Pending {
  added: number;
  revised: number;
  pages: Set<number>;
}

/**
 * A log for each collection. A transaction gathers its changes and writes them once, because each update of a row
 * leaves a version that the next must step over.
 */
export class PostgresChanges implements ChangeLog {
  readonly #connection: Connection;
  readonly #pending = new Map<number, Pending>();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  revise(collection: number, addedPages = 0): void {
    const pending = this.#of(collection);
    pending.added += addedPages;
    pending.revised += 1;
  }

  add(collection: number, page = EVERY_PAGE): void {
    this.#of(collection).pages.add(page);
  }

  drop(collection: number): Promise<void> {
    this.#pending.delete(collection);
    return this.#connection.send(drop, { collection });
  }

  async lastChange(collection: number): Promise<number> {
    await this.flush();
    return (await this.#connection.first(last, { collection }))?.last ?? 0;
  }

  async changedPages(collection: number, since: number): Promise<number[] | undefined> {
    if ((await this.lastChange(collection)) - since > KEPT_CHANGES) return undefined;
    const changed = new Set((await this.#connection.all(changedSince, { collection, since }))[0].pages);
    return changed.has(EVERY_PAGE) ? undefined : [...changed];
  }

  async flush(): Promise<void> {
    for (const [collection, { added, revised, pages }] of this.#pending) {
      this.#pending.delete(collection);
      await this.#connection.send(record, { collection, added, revised, keys: [...pages] });
    }
  }

  #of(collection: number): Pending {
    const pending = this.#pending.get(collection) ?? { added: 0, revised: 0, pages: new Set() };
    this.#pending.set(collection, pending);
    return pending;
  }
}
