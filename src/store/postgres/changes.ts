import { sql } from 'drizzle-orm';
import { KEPT_CHANGES } from '../store.js';
import { apart, isNamed } from './columns.js';
import type { Connection } from './connection.js';
import { changes, collections, pages } from './schema/pages.js';
import { collection, given, keys, statement } from './statement.js';

/** No page has this key. */
const EVERY_PAGE = 0;

const [name, since, kept] = [given('name', 'text'), given('since', 'bigint'), sql.raw(String(KEPT_CHANGES))];

const record = statement(sql`
  WITH counted AS (
    UPDATE ${collections} SET pages = pages + ${given('added', 'bigint')}, revision = revision + ${given('revised', 'bigint')},
      last_change = last_change + cardinality(${keys})
    WHERE key = ${collection} RETURNING last_change - cardinality(${keys}) AS before, last_change AS last
  ), logged AS (
    INSERT INTO ${changes} (collection, key, page)
    SELECT ${collection}, before + place, page FROM counted, unnest(${keys}) WITH ORDINALITY AS changed (page, place)
    WHERE before + place > last - ${kept}
  )
  DELETE FROM ${changes} WHERE collection = ${collection}
    AND key > (SELECT before FROM counted) - ${kept} AND key <= (SELECT last FROM counted) - ${kept}`);

const named = statement<{ key: number }>(sql`
  SELECT key FROM ${pages} WHERE ${apart('collection')} = ${collection} AND ${isNamed(pages.url, name)}
  UNION ALL SELECT key FROM ${pages} WHERE collection = ${collection} AND ${isNamed(pages.id, name)}`);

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
 * Each collection's count of pages, its revision, and which of its pages changed lately. A transaction gathers these
 * and writes them once, because each update of a row leaves a version that the next must step over.
 */
export class Changes {
  readonly #connection: Connection;
  readonly #pending = new Map<number, Pending>();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Outdates whatever was cached of a collection, in every replica. */
  revise(collection: number, addedPages = 0): void {
    const pending = this.#of(collection);
    pending.added += addedPages;
    pending.revised += 1;
  }

  add(collection: number, page = EVERY_PAGE): void {
    this.#of(collection).pages.add(page);
  }

  /** Adds the pages that have this URL or id. */
  async addNamed(collection: number, name: string): Promise<void> {
    for (const { key } of await this.#connection.all(named, { collection, name })) this.add(collection, key);
  }

  async last(collection: number): Promise<number> {
    await this.flush();
    return (await this.#connection.first(last, { collection }))?.last ?? 0;
  }

  async pagesSince(collection: number, since: number): Promise<number[] | undefined> {
    if ((await this.last(collection)) - since > KEPT_CHANGES) return undefined;
    const changed = new Set((await this.#connection.all(changedSince, { collection, since }))[0].pages);
    return changed.has(EVERY_PAGE) ? undefined : [...changed];
  }

  /** Call it before a collection's row is read, and before the commit. */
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
