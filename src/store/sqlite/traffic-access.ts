import { and, asc, eq, getTableColumns, gt, sql } from 'drizzle-orm';
import type { Logged, RequestMark, Searched, Traffic, TrafficWriter } from '../traffic.js';
import { ChangeLog } from './change-log.js';
import { given, parametersNamed, type Db } from './parameters.js';
import { prepareRevise } from './revision.js';
import { requestMarks, traffic } from './site-schema.js';

const { collection: _collection, ...trafficRow } = getTableColumns(traffic);

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Drizzle infers each statement's type.
function prepare(db: Db) {
  const target = [traffic.collection, traffic.url];
  const added = {
    views: sql`views + excluded.views`,
    crawls: sql`crawls + excluded.crawls`,
    variantCrawls: sql`variant_crawls + excluded.variant_crawls`,
  };
  return {
    revise: prepareRevise(db),
    changes: new ChangeLog(db),
    of: db
      .select(trafficRow)
      .from(traffic)
      .where(and(eq(traffic.collection, given('collection')), eq(traffic.url, given('url'))))
      .prepare(),
    // It runs for each line of a log, where filling in named parameters would cost more than the insert.
    mark: db.$client.prepare<[number, number, number]>('INSERT OR IGNORE INTO request_marks VALUES (?, ?, ?)'),
    addLogged: db
      .insert(traffic)
      .values(parametersNamed('collection', 'url', 'views', 'crawls', 'variantCrawls'))
      .onConflictDoUpdate({ target, set: added })
      .prepare(),
    putSearched: db
      .insert(traffic)
      .values(parametersNamed('collection', 'url', 'clicks', 'impressions'))
      .onConflictDoUpdate({ target, set: parametersNamed('clicks', 'impressions') })
      .prepare(),
  };
}

export class SqliteTraffic implements TrafficWriter {
  readonly #db: Db;
  readonly #prepared: ReturnType<typeof prepare>;

  constructor(db: Db) {
    this.#db = db;
    this.#prepared = prepare(db);
  }

  async of(collection: number, url: string): Promise<Traffic | undefined> {
    return this.#prepared.of.get({ collection, url });
  }

  async all(collection: number, after: string, limit: number): Promise<Traffic[]> {
    const follows = and(eq(traffic.collection, collection), gt(traffic.url, after));
    return this.#db.select(trafficRow).from(traffic).where(follows).orderBy(asc(traffic.url)).limit(limit).all();
  }

  async marks(collection: number, after: RequestMark | undefined, limit: number): Promise<RequestMark[]> {
    const [second, hash] = after ?? [Number.MIN_SAFE_INTEGER, 0];
    return this.#db.values<RequestMark>(
      sql`SELECT second, hash FROM ${requestMarks} WHERE collection = ${collection} AND (second, hash) > (${second}, ${hash})
          ORDER BY second, hash LIMIT ${limit}`,
    );
  }

  async markRequests(collection: number, marks: RequestMark[]): Promise<number[]> {
    return [...marks.keys()].filter((i) => this.#prepared.mark.run(collection, marks[i][0], marks[i][1]).changes > 0);
  }

  async addLogged(collection: number, counts: Logged[]): Promise<void> {
    for (const count of counts) this.#prepared.addLogged.run({ collection, ...count });
    if (counts.length > 0) this.#revise(collection);
  }

  async putSearched(collection: number, rows: Searched[]): Promise<void> {
    for (const row of rows) this.#prepared.putSearched.run({ collection, ...row });
    if (rows.length > 0) this.#revise(collection);
  }

  async clear(collection: number): Promise<void> {
    for (const table of [traffic, requestMarks]) this.#db.delete(table).where(eq(table.collection, collection)).run();
    this.#revise(collection);
  }

  #revise(collection: number): void {
    this.#prepared.revise(collection);
    this.#prepared.changes.add(collection, null);
  }
}
