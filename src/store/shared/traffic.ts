import { sql } from 'drizzle-orm';
import type { Logged, TrafficWriter } from '../traffic.js';
import type { Engine } from './engine.js';
import { after, collection, deletingFrom, given, inCollection, limit, onConflict, url, columnsWithout } from './sql.js';
import { sendEach, type Queries } from './transaction.js';

interface Mark {
  second: number;
  hash: number;
}

const queries = {
  of: ({ db, traffic, isNamed }) =>
    db
      .select(columnsWithout(traffic, 'collection'))
      .from(traffic)
      .where(sql`${inCollection} AND ${isNamed(traffic.url, url)}`),
  all: ({ db, traffic, follows, byName }) =>
    db
      .select(columnsWithout(traffic, 'collection'))
      .from(traffic)
      .where(sql`${inCollection} AND ${follows(traffic.url, after)}`)
      .orderBy(byName(traffic.url))
      .limit(limit),
  marks: ({ requestMarks }) => sql<Mark>`
    SELECT second, hash FROM ${requestMarks} WHERE ${inCollection} AND (second, hash) > (${given('second')}, ${given('hash')})
    ORDER BY second, hash LIMIT ${limit}`,
  mark: ({ requestMarks, requestMarks: { second, hash }, rowValues, returning }) => sql<Mark>`
    INSERT INTO ${requestMarks} (collection, second, hash) ${rowValues(collection, { second, hash })}
    ON CONFLICT DO NOTHING ${returning({ second, hash })}`,
  addLogged: ({ traffic, traffic: { url, views, crawls, variantCrawls }, rowValues, nameKey }) => sql`
    INSERT INTO ${traffic} (collection, url, views, crawls, variant_crawls)
    ${rowValues(collection, { url, views, crawls, variantCrawls })}
    ${onConflict(sql`collection`, ...nameKey('url'))} views = traffic.views + excluded.views,
      crawls = traffic.crawls + excluded.crawls, variant_crawls = traffic.variant_crawls + excluded.variant_crawls`,
  putSearched: ({ traffic, traffic: { url, clicks, impressions }, rowValues, nameKey }) => sql`
    INSERT INTO ${traffic} (collection, url, clicks, impressions) ${rowValues(collection, { url, clicks, impressions })}
    ${onConflict(sql`collection`, ...nameKey('url'))} clicks = excluded.clicks, impressions = excluded.impressions`,
} satisfies Queries;

const clear = deletingFrom('traffic', 'requestMarks');

export function trafficRecords({ tx, changes }: Engine): TrafficWriter {
  function revise(collection: number): void {
    changes.revise(collection);
    changes.add(collection);
  }

  return {
    of: (collection, url) => tx.first(queries.of, { collection, url }),
    all: (collection, after, limit) => tx.all(queries.all, { collection, after, limit }),

    async marks(collection, after, limit) {
      const [second, hash] = after ?? [Number.MIN_SAFE_INTEGER, 0];
      const rows = await tx.all(queries.marks, { collection, second, hash, limit });
      return rows.map((row) => [row.second, row.hash]);
    },

    async markRequests(collection, marks) {
      const rows = marks.map(([second, hash]) => ({ second, hash }));
      const added = await tx.changedRows(queries.mark, { collection }, rows);
      if (added.length === rows.length) return [...rows.keys()];
      const nameOf = ({ second, hash }: Mark): string => `${second} ${hash}`;
      const unclaimed = new Set(added.map(nameOf));
      return [...rows.keys()].filter((i) => unclaimed.delete(nameOf(rows[i])));
    },

    async addLogged(collection, counts) {
      if (counts.length === 0) return;
      await tx.sendRows(queries.addLogged, { collection }, summedByUrl(counts));
      revise(collection);
    },

    async putSearched(collection, rows) {
      if (rows.length === 0) return;
      const lastOfEach = [...new Map(rows.map((row) => [row.url, row])).values()];
      await tx.sendRows(queries.putSearched, { collection }, lastOfEach);
      revise(collection);
    },

    async clear(collection) {
      await sendEach(tx, clear, { collection });
      revise(collection);
    },
  };
}

function summedByUrl(counts: Logged[]): Logged[] {
  const sums = new Map<string, Logged>();
  for (const { url, views, crawls, variantCrawls } of counts) {
    const sum = sums.get(url) ?? { url, views: 0, crawls: 0, variantCrawls: 0 };
    sum.views += views;
    sum.crawls += crawls;
    sum.variantCrawls += variantCrawls;
    sums.set(url, sum);
  }
  return [...sums.values()];
}
