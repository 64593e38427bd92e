import { and, asc, count, eq, getTableColumns, lte, sql, type SQL } from 'drizzle-orm';
import type { Via } from '../scans.js';
import type { BacklogEntry, StoredWatch, WatchWriter } from '../watches.js';
import { given, most, prepareRaw, type Db } from './parameters.js';
import { collections } from './schema.js';
import { backlog, watches } from './watch-schema.js';

const [collection, now] = [given('collection'), given('now')];

const columns = Object.entries(getTableColumns(backlog));
const listOf = (parts: SQL[]): SQL => sql.join(parts, sql`, `);

// Every plan reads the whole backlog, and Drizzle's mapping of a row costs several times SQLite's reading of it.
const entryRow = listOf(columns.slice(1).map(([field, { name }]) => sql.raw(`"${name}" AS "${field}"`)));

const dueRows = sql`FROM ${backlog} INDEXED BY backlog_by_due WHERE collection = ${collection} AND due_at <= ${now}`;
const priority = sql`merit * max(head_start, (${now} - since) / 86400000.0)`;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Drizzle infers each statement's type.
function prepare(db: Db) {
  const entries = sql`SELECT ${entryRow} FROM ${backlog} WHERE collection = ${collection}`;
  return {
    of: db.select().from(watches).where(eq(watches.collection, collection)).prepare(),
    due: db
      .select({ watch: watches, collectionName: collections.name })
      .from(watches)
      .innerJoin(collections, eq(collections.key, watches.collection))
      .where(lte(watches.dueAt, now))
      .orderBy(asc(watches.dueAt))
      .limit(sql.placeholder('limit'))
      .prepare(),
    entry: prepareRaw<BacklogEntry>(db, sql`${entries} AND url = ${given('url')}`),
    entries: prepareRaw<BacklogEntry>(db, sql`${entries} AND url > ${given('after')} ORDER BY url LIMIT ${most}`),
    urgent: prepareRaw<{ url: string }>(
      db,
      sql`SELECT url ${dueRows} AND ${priority} >= ${given('threshold')} ORDER BY ${priority} DESC, url LIMIT ${most}`,
    ),
    overdue: prepareRaw<{ url: string }>(
      db,
      sql`SELECT url ${dueRows} AND since <= ${given('since')} ORDER BY since, url LIMIT ${most}`,
    ),
    countDue: prepareRaw<{ count: number }>(db, sql`SELECT count(*) AS count ${dueRows}`),
    putEntry: prepareRaw<never>(
      db,
      sql`INSERT OR REPLACE INTO ${backlog} (${listOf(columns.map(([, { name }]) => sql.raw(`"${name}"`)))})
          VALUES (${listOf(columns.map(([field]) => given(field)))})`,
    ),
    deleteEntry: db
      .delete(backlog)
      .where(and(eq(backlog.collection, collection), eq(backlog.url, given('url'))))
      .prepare(),
  };
}

export class SqliteWatches implements WatchWriter {
  readonly #db: Db;
  readonly #prepared: ReturnType<typeof prepare>;

  constructor(db: Db) {
    this.#db = db;
    this.#prepared = prepare(db);
  }

  async of(collection: number): Promise<StoredWatch | undefined> {
    return this.#prepared.of.get({ collection });
  }

  async due(now: number, limit: number): ReturnType<WatchWriter['due']> {
    return this.#prepared.due.all({ now, limit });
  }

  async entry(collection: number, url: string): Promise<BacklogEntry | undefined> {
    return this.#prepared.entry.all({ collection, url }).at(0);
  }

  async entries(collection: number, after: string, limit: number): Promise<BacklogEntry[]> {
    return this.#prepared.entries.all({ collection, after, limit });
  }

  async urgent(collection: number, now: number, threshold: number, limit: number): Promise<string[]> {
    return this.#prepared.urgent.all({ collection, now, threshold, limit }).map(({ url }) => url);
  }

  async overdue(collection: number, now: number, since: number, limit: number): Promise<string[]> {
    return this.#prepared.overdue.all({ collection, now, since, limit }).map(({ url }) => url);
  }

  async countDue(collection: number, now: number): Promise<number> {
    return this.#prepared.countDue.all({ collection, now })[0].count;
  }

  async countVia(collection: number, via: Via): ReturnType<WatchWriter['countVia']> {
    const isVia = and(eq(backlog.collection, collection), eq(backlog.via, via));
    const counts = { all: count(), pending: count(sql`nullif(outcome = 'pending', false)`) };
    const [{ all, pending }] = this.#db.select(counts).from(backlog).where(isVia).all();
    return { pending, fetched: all - pending };
  }

  async save(watch: StoredWatch): Promise<void> {
    this.#db.insert(watches).values(watch).onConflictDoUpdate({ target: watches.collection, set: watch }).run();
  }

  async delete(collection: number): Promise<void> {
    this.#db.delete(backlog).where(eq(backlog.collection, collection)).run();
    this.#db.delete(watches).where(eq(watches.collection, collection)).run();
  }

  async putEntry(collection: number, entry: BacklogEntry): Promise<void> {
    this.#prepared.putEntry.run({ collection, ...entry });
  }

  async deleteEntry(collection: number, url: string): Promise<void> {
    this.#prepared.deleteEntry.run({ collection, url });
  }
}
