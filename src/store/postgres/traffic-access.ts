import { eq, sql } from 'drizzle-orm';
import type { Logged, RequestMark, Searched, Traffic, TrafficWriter } from '../traffic.js';
import type { Changes } from './changes.js';
import { byName, follows, isNamed, nameKey } from './columns.js';
import type { Connection } from './connection.js';
import { requestMarks, traffic } from './schema/sites.js';
import {
  after,
  collection,
  columnsOf,
  db,
  given,
  limit,
  listOf,
  listsOf,
  namesOf,
  replacing,
  rowsFor,
  selection,
  statement,
  url,
} from './statement.js';

const { collection: _collection, ...trafficRow } = columnsOf(traffic);
const { clicks, impressions, ...logged } = trafficRow;
const searched = { url: traffic.url, clicks, impressions };
const mark = { second: requestMarks.second, hash: requestMarks.hash };

const inCollection = sql`collection = ${collection}`;
const onSameUrl = sql`ON CONFLICT (${listOf([sql`collection`, ...nameKey('url')])}) DO UPDATE SET`;

const statements = {
  of: selection(
    db
      .select(trafficRow)
      .from(traffic)
      .where(sql`${inCollection} AND ${isNamed(traffic.url, url)}`),
  ),
  all: selection(
    db
      .select(trafficRow)
      .from(traffic)
      .where(sql`${inCollection} AND ${follows(traffic.url, after)}`)
      .orderBy(byName(traffic.url))
      .limit(limit),
  ),
  marks: selection(
    db
      .select(mark)
      .from(requestMarks)
      .where(sql`${inCollection} AND (second, hash) > (${given('second', 'bigint')}, ${given('hash', 'bigint')})`)
      .orderBy(mark.second, mark.hash)
      .limit(limit),
  ),
  mark: statement<{ second: number; hash: number }>(sql`
    INSERT INTO ${requestMarks} (collection, ${namesOf(mark)}) SELECT ${collection}, * FROM ${rowsFor(mark)}
    ON CONFLICT DO NOTHING RETURNING second, hash`),
  // One statement may not update a row twice.
  addLogged: statement(sql`
    INSERT INTO ${traffic} (collection, url, views, crawls, variant_crawls)
    SELECT ${collection}, url, sum(views), sum(crawls), sum(variant_crawls)
    FROM ${rowsFor(logged)} AS counts (${namesOf(logged)}) GROUP BY url
    ${onSameUrl} views = traffic.views + excluded.views, crawls = traffic.crawls + excluded.crawls,
      variant_crawls = traffic.variant_crawls + excluded.variant_crawls`),
  putSearched: statement(sql`
    INSERT INTO ${traffic} (collection, ${namesOf(searched)}) SELECT ${collection}, * FROM ${rowsFor(searched)}
    ${onSameUrl} ${replacing({ clicks, impressions })}`),
  clear: [traffic, requestMarks].map((table) => statement(db.delete(table).where(eq(table.collection, collection)))),
};

export class PostgresTraffic implements TrafficWriter {
  readonly #db: Connection;
  readonly #changes: Changes;

  constructor(db: Connection, changes: Changes) {
    this.#db = db;
    this.#changes = changes;
  }

  of(collection: number, url: string): Promise<Traffic | undefined> {
    return this.#db.first(statements.of, { collection, url });
  }

  all(collection: number, after: string, limit: number): Promise<Traffic[]> {
    return this.#db.all(statements.all, { collection, after, limit });
  }

  async marks(collection: number, after: RequestMark | undefined, limit: number): Promise<RequestMark[]> {
    const [second, hash] = after ?? [Number.MIN_SAFE_INTEGER, 0];
    const rows = await this.#db.all(statements.marks, { collection, second, hash, limit });
    return rows.map((row) => [row.second, row.hash]);
  }

  async markRequests(collection: number, marks: RequestMark[]): Promise<number[]> {
    const lists = { second: marks.map(([second]) => second), hash: marks.map(([, hash]) => hash) };
    const added = await this.#db.all(statements.mark, { collection, ...lists });
    const unclaimed = new Set(added.map(({ second, hash }) => `${second},${hash}`));
    return [...marks.keys()].filter((i) => unclaimed.delete(marks[i].join()));
  }

  async addLogged(collection: number, counts: Logged[]): Promise<void> {
    if (counts.length === 0) return;
    await this.#db.send(statements.addLogged, { collection, ...listsOf(logged, counts) });
    this.#revise(collection);
  }

  async putSearched(collection: number, rows: Searched[]): Promise<void> {
    if (rows.length === 0) return;
    const lastOfEach = [...new Map(rows.map((row) => [row.url, row])).values()];
    await this.#db.send(statements.putSearched, { collection, ...listsOf(searched, lastOfEach) });
    this.#revise(collection);
  }

  async clear(collection: number): Promise<void> {
    await this.#db.sendEach(statements.clear, { collection });
    this.#revise(collection);
  }

  #revise(collection: number): void {
    this.#changes.revise(collection);
    this.#changes.add(collection);
  }
}
