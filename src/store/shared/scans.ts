import { desc, eq, sql } from 'drizzle-orm';
import { packLinks, unpackLinks } from '../packing.js';
import type { ScanSitemap, ScanUrl, ScanWriter } from '../scans.js';
import type { Engine } from './engine.js';
import { after, asFields, collection, given, inCollection, insertInto, item, limit, namesOf } from './sql.js';
import { parametersFor, pick, putNamed, url, columnsWithout } from './sql.js';
import { pluck, sendEach, type Queries, type SqlQuery } from './transaction.js';

const [scan, id, before, runner, outcome, detail] = ['scan', 'id', 'before', 'runner', 'outcome', 'detail'].map(given);
const inScan = sql`scan = ${scan}`;

const CHANGING = ['status', 'credentials', 'holder', 'heldUntil', 'progress', 'startedAt', 'finishedAt'] as const;

const queries = {
  find: ({ db, scans }) =>
    db
      .select()
      .from(scans)
      .where(sql`${inCollection} AND id = ${id}`),
  get: ({ db, scans }) => db.select().from(scans).where(eq(scans.key, scan)),
  list: ({ db, scans, apart }) =>
    db
      .select()
      .from(scans)
      .where(sql`${apart('collection')} = ${collection} AND ${apart('key')} < ${before} AND runner <> 'watch'`)
      .orderBy(desc(apart('key')))
      .limit(limit),
  unfinished: ({ db, scans, collections, apart }) =>
    db
      .select({ scan: scans, collectionName: collections.name })
      .from(scans)
      .innerJoin(collections, eq(collections.key, scans.collection))
      .where(sql`runner = ${runner} AND finished_at IS NULL`)
      .orderBy(apart('scans.key'))
      .limit(limit),
  create: ({ db, scans }) =>
    db
      .insert(scans)
      .values(parametersFor(columnsWithout(scans, 'key')))
      .returning({ key: scans.key }),
  save: ({ db, scans }) =>
    db
      .update(scans)
      .set(parametersFor(pick(scans, ...CHANGING)))
      .where(eq(scans.key, given('key'))),
  delete: ({ db, scans }) => db.delete(scans).where(eq(scans.key, scan)),

  result: ({ db, scanResults }) => db.select({ value: scanResults.packed }).from(scanResults).where(inScan),
  putResult: ({ scanResults }) => insertInto(scanResults),
  deleteResult: ({ db, scanResults }) => db.delete(scanResults).where(inScan),

  url: ({ db, scanUrls, isNamed }) =>
    db
      .select(columnsWithout(scanUrls, 'scan'))
      .from(scanUrls)
      .where(sql`${inScan} AND ${isNamed(scanUrls.url, url)}`),
  urls: ({ db, scanUrls, follows, byName }) =>
    db
      .select(columnsWithout(scanUrls, 'scan'))
      .from(scanUrls)
      .where(sql`${inScan} AND ${follows(scanUrls.url, after)} AND outcome = coalesce(${outcome}, outcome)`)
      .orderBy(byName(scanUrls.url))
      .limit(limit),
  pendingUrls: ({ scanUrls, indexed, apart }) => sql<ScanUrl>`
    SELECT ${asFields(columnsWithout(scanUrls, 'scan'))} FROM ${indexed(scanUrls, 'scan_urls_pending')}
    WHERE ${apart('scan')} = ${scan} AND outcome = 'pending' AND place > ${after} ORDER BY place LIMIT ${limit}`,
  pagesFound: ({ pages, scanUrls, eachOf, lookUp, isNamed }) => sql<{ value: number }>`
    SELECT ${item} FROM ${eachOf('keys')} ${lookUp(pages, eq(pages.key, item))}
    WHERE (SELECT outcome IN ('stored', 'unchanged', 'failed') AND via <> 'earlierScan'
           FROM ${scanUrls} WHERE ${inScan} AND ${isNamed(scanUrls.url, pages.url)})`,
  addUrls: ({ scanUrls, rowValues, returning }) => sql<Pick<ScanUrl, 'outcome'>>`
    INSERT INTO ${scanUrls} (scan, ${namesOf(columnsWithout(scanUrls, 'scan'))}) ${rowValues(scan, columnsWithout(scanUrls, 'scan'))}
    ON CONFLICT DO NOTHING ${returning(pick(scanUrls, 'outcome'))}`,
  setOutcome: ({ db, scanUrls, isNamed }) =>
    db
      .update(scanUrls)
      .set({ outcome, detail })
      .where(sql`${inScan} AND ${isNamed(scanUrls.url, url)}`),

  sitemaps: ({ db, scanSitemaps, follows, byName }) =>
    db
      .select(columnsWithout(scanSitemaps, 'scan'))
      .from(scanSitemaps)
      .where(sql`${inScan} AND ${follows(scanSitemaps.url, after)}`)
      .orderBy(byName(scanSitemaps.url))
      .limit(limit),
  nextSitemap: ({ scanSitemaps, indexed, apart, literal }) => sql<ScanSitemap>`
    SELECT url, place, depth FROM ${indexed(scanSitemaps, 'scan_sitemaps_unread')}
    WHERE ${apart('scan')} = ${scan} AND is_read = ${literal(false)} ORDER BY place LIMIT 1`,
  addSitemaps: ({ scanSitemaps, scanSitemaps: { url, place, depth }, rowValues, returning }) => sql<object>`
    INSERT INTO ${scanSitemaps} (scan, is_read, url, place, depth) ${rowValues(sql`${scan}, false`, { url, place, depth })}
    ON CONFLICT DO NOTHING ${returning({ place })}`,
  // Spelled otherwise than in the index of the unread, which would be read whole.
  markRead: ({ scanSitemaps, isNamed }) => sql`
    UPDATE ${scanSitemaps} SET is_read = true WHERE ${inScan} AND ${isNamed(scanSitemaps.url, url)} AND is_read IS NOT TRUE`,

  fetchRecord: ({ db, fetches, isNamed }) =>
    db
      .select(columnsWithout(fetches, 'collection'))
      .from(fetches)
      .where(sql`${inCollection} AND ${isNamed(fetches.url, url)}`),
  fetchedUrls: ({ db, fetches, follows, byName }) =>
    db
      .select(pick(fetches, 'url', 'source'))
      .from(fetches)
      .where(sql`${inCollection} AND ${follows(fetches.url, after)}`)
      .orderBy(byName(fetches.url))
      .limit(limit),
  putFetchRecord: putNamed('fetches', 'url'),
  deleteFetchRecord: ({ db, fetches, isNamed }) =>
    db.delete(fetches).where(sql`${inCollection} AND ${isNamed(fetches.url, url)}`),
} satisfies Queries;

const deleteSomeRows = (['scanUrls', 'scanSitemaps'] as const).map(
  (name): SqlQuery =>
    ({ [name]: table, isIn, rowKey }) => {
      const key = rowKey(sql`scan, url`);
      return sql`DELETE FROM ${table} WHERE ${isIn(key, sql`SELECT ${key} FROM ${table} WHERE ${inScan} LIMIT ${limit}`)}`;
    },
);

export const scanRecords = ({ tx }: Engine): ScanWriter => ({
  find: (collection, id) => tx.first(queries.find, { collection, id }),
  get: (scan) => tx.first(queries.get, { scan }),
  list: (collection, before, limit) => tx.all(queries.list, { collection, before, limit }),
  unfinished: (runner, limit) => tx.all(queries.unfinished, { runner, limit }),
  create: async (scan) => ({ ...scan, ...(await tx.all(queries.create, scan))[0] }),
  save: (scan) => tx.send(queries.save, scan),
  async deleteSome(scan, limit) {
    for (const rows of deleteSomeRows) if ((await tx.count(rows, { scan, limit })) === limit) return false;
    await sendEach(tx, [queries.deleteResult, queries.delete], { scan });
    return true;
  },

  result: async (scan) => (await tx.first(queries.result, { scan }))?.value,
  putResult: (scan, packed) => tx.send(queries.putResult, { scan, packed: Buffer.from(packed) }),

  url: (scan, url) => tx.first(queries.url, { scan, url }),
  urls: (scan, after, limit, outcome) => tx.all(queries.urls, { scan, after, limit, outcome }),
  pendingUrls: (scan, after, limit) => tx.all(queries.pendingUrls, { scan, after, limit }),
  pagesFound: (scan, keys) => pluck(tx.all(queries.pagesFound, { scan, keys })),
  addUrls: async (scan, urls) => (await tx.changedRows(queries.addUrls, { scan }, urls)).map((row) => row.outcome),
  setOutcome: (scan, url, outcome, detail) => tx.send(queries.setOutcome, { scan, url, outcome, detail }),

  sitemaps: (scan, after, limit) => tx.all(queries.sitemaps, { scan, after, limit }),
  nextSitemap: (scan) => tx.first(queries.nextSitemap, { scan }),
  addSitemaps: async (scan, sitemaps) => (await tx.changedRows(queries.addSitemaps, { scan }, sitemaps)).length,
  markRead: async (scan, url) => (await tx.count(queries.markRead, { scan, url })) > 0,

  async fetchRecord(collection, url) {
    const row = await tx.first(queries.fetchRecord, { collection, url });
    return row && { ...row, links: unpackLinks(row.links) };
  },
  fetchedUrls: (collection, after, limit) => tx.all(queries.fetchedUrls, { collection, after, limit }),
  putFetchRecord: (collection, record) =>
    tx.send(queries.putFetchRecord, { collection, ...record, links: packLinks(record.links) }),
  deleteFetchRecord: (collection, url) => tx.send(queries.deleteFetchRecord, { collection, url }),
});
