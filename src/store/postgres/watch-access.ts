import { eq, lte, sql } from 'drizzle-orm';
import type { Via } from '../scans.js';
import type { BacklogEntry, StoredWatch, WatchWriter } from '../watches.js';
import { apart, byName, follows, isNamed, nameKey } from './columns.js';
import type { Connection } from './connection.js';
import { collections } from './schema/pages.js';
import { backlog, watches } from './schema/watches.js';
import {
  after,
  collection,
  columnsOf,
  db,
  given,
  limit,
  most,
  selection,
  statement,
  upsert,
  url,
} from './statement.js';

const now = given('now', 'float8');
const { collection: _collection, ...entryRow } = columnsOf(backlog);

const inCollection = sql`collection = ${collection}`;
const isEntry = sql`${inCollection} AND ${isNamed(backlog.url, url)}`;
const dueRows = sql`FROM ${backlog} WHERE ${apart('collection')} = ${collection} AND due_at <= ${now}`;
const priority = sql`merit * greatest(head_start, (${now} - since) / 86400000)`;

const statements = {
  of: selection(db.select().from(watches).where(inCollection)),
  due: selection(
    db
      .select({ ...columnsOf(watches), collectionName: collections.name })
      .from(watches)
      .innerJoin(collections, eq(collections.key, watches.collection))
      .where(lte(watches.dueAt, now))
      .orderBy(watches.dueAt, watches.collection)
      .limit(limit),
  ),
  entry: selection(db.select(entryRow).from(backlog).where(isEntry)),
  entries: selection(
    db
      .select(entryRow)
      .from(backlog)
      .where(sql`${inCollection} AND ${follows(backlog.url, after)}`)
      .orderBy(byName(backlog.url))
      .limit(limit),
  ),
  urgent: statement<{ url: string }>(
    sql`SELECT url ${dueRows} AND ${priority} >= ${given('threshold', 'float8')} ORDER BY ${priority} DESC, url LIMIT ${most}`,
  ),
  overdue: statement<{ url: string }>(
    sql`SELECT url ${dueRows} AND since <= ${given('since', 'float8')} ORDER BY since, url LIMIT ${most}`,
  ),
  countDue: statement<{ count: number }>(sql`SELECT count(*) ${dueRows}`),
  countVia: statement<{ pending: number; fetched: number }>(sql`
    SELECT count(*) FILTER (WHERE outcome = 'pending') AS pending, count(*) FILTER (WHERE outcome <> 'pending') AS fetched
    FROM ${backlog} WHERE ${inCollection} AND via = ${given('via', 'text')}`),
  save: statement(upsert(watches, [sql`collection`])),
  delete: [backlog, watches].map((table) => statement(db.delete(table).where(inCollection))),
  putEntry: statement(upsert(backlog, [sql`collection`, ...nameKey('url')])),
  deleteEntry: statement(db.delete(backlog).where(isEntry)),
};

export class PostgresWatches implements WatchWriter {
  readonly #db: Connection;

  constructor(db: Connection) {
    this.#db = db;
  }

  of(collection: number): Promise<StoredWatch | undefined> {
    return this.#db.first(statements.of, { collection });
  }

  async due(now: number, limit: number): ReturnType<WatchWriter['due']> {
    const rows = await this.#db.all(statements.due, { now, limit });
    return rows.map(({ collectionName, ...watch }) => ({ watch, collectionName }));
  }

  entry(collection: number, url: string): Promise<BacklogEntry | undefined> {
    return this.#db.first(statements.entry, { collection, url });
  }

  entries(collection: number, after: string, limit: number): Promise<BacklogEntry[]> {
    return this.#db.all(statements.entries, { collection, after, limit });
  }

  async urgent(collection: number, now: number, threshold: number, limit: number): Promise<string[]> {
    return (await this.#db.all(statements.urgent, { collection, now, threshold, limit })).map(({ url }) => url);
  }

  async overdue(collection: number, now: number, since: number, limit: number): Promise<string[]> {
    return (await this.#db.all(statements.overdue, { collection, now, since, limit })).map(({ url }) => url);
  }

  async countDue(collection: number, now: number): Promise<number> {
    return (await this.#db.all(statements.countDue, { collection, now }))[0].count;
  }

  async countVia(collection: number, via: Via): ReturnType<WatchWriter['countVia']> {
    return (await this.#db.all(statements.countVia, { collection, via }))[0];
  }

  save(watch: StoredWatch): Promise<void> {
    return this.#db.send(statements.save, { ...watch });
  }

  delete(collection: number): Promise<void> {
    return this.#db.sendEach(statements.delete, { collection });
  }

  putEntry(collection: number, entry: BacklogEntry): Promise<void> {
    return this.#db.send(statements.putEntry, { collection, ...entry });
  }

  deleteEntry(collection: number, url: string): Promise<void> {
    return this.#db.send(statements.deleteEntry, { collection, url });
  }
}
