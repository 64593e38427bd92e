import { and, asc, desc, eq, getTableColumns, gt, inArray, isNull, lt, ne, sql, type SQL } from 'drizzle-orm';
import type { Outcome } from '../../contract/scan.js';
import type { ScanSitemap, ScanUrl } from '../scans.js';
import { eachOf, given, item, most, parametersNamed, prepareRaw, type Db } from './parameters.js';
import { fetches, scanSitemaps, scanUrls, scans } from './scan-schema.js';
import { collections, pages } from './schema.js';

const collection = given('collection');
const scan = given('scan');
const url = given('url');
const limit = sql.placeholder('limit');

const isUrl = and(eq(scanUrls.scan, scan), eq(scanUrls.url, url));
const isFetch = and(eq(fetches.collection, collection), eq(fetches.url, url));

const { scan: _scan, ...urlRow } = getTableColumns(scanUrls);
const { scan: _ofScan, ...sitemapRow } = getTableColumns(scanSitemaps);
const { key: _key, collection: _collection, ...fetchRow } = getTableColumns(fetches);

/** The fields of each item of a list of arrays. */
const fields = (count: number): SQL =>
  sql.raw(Array.from({ length: count }, (_, index) => `item.value ->> ${index}`).join(', '));

export type ScanReads = ReturnType<typeof prepareScanReads>;
export type ScanWrites = ReturnType<typeof prepareScanWrites>;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Drizzle infers each statement's type.
export function prepareScanReads(db: Db) {
  const outcome = given('outcome');
  return {
    find: db
      .select()
      .from(scans)
      .where(and(eq(scans.collection, collection), eq(scans.id, given('id'))))
      .prepare(),
    get: db.select().from(scans).where(eq(scans.key, scan)).prepare(),
    list: db
      .select()
      .from(scans)
      .where(and(eq(scans.collection, collection), lt(scans.key, given('before')), ne(scans.runner, 'watch')))
      .orderBy(desc(scans.key))
      .limit(limit)
      .prepare(),
    unfinished: db
      .select({ scan: scans, collectionName: collections.name })
      .from(scans)
      .innerJoin(collections, eq(collections.key, scans.collection))
      .where(and(eq(scans.runner, given('runner')), isNull(scans.finishedAt)))
      .orderBy(asc(scans.key))
      .limit(limit)
      .prepare(),

    url: db.select(urlRow).from(scanUrls).where(isUrl).prepare(),
    urls: db
      .select(urlRow)
      .from(scanUrls)
      .where(
        and(eq(scanUrls.scan, scan), gt(scanUrls.url, given('after')), sql`outcome = coalesce(${outcome}, outcome)`),
      )
      .orderBy(asc(scanUrls.url))
      .limit(limit)
      .prepare(),
    // Without statistics, the planner would walk all of a scan's rows and sort them.
    pendingUrls: prepareRaw<ScanUrl>(
      db,
      sql`SELECT url, place, via, depth, outcome, detail, found_in AS foundIn, lastmod FROM ${scanUrls} INDEXED BY scan_urls_pending
          WHERE scan = ${scan} AND outcome = 'pending' AND place > ${given('after')} ORDER BY place LIMIT ${most}`,
    ),
    sitemaps: db
      .select(sitemapRow)
      .from(scanSitemaps)
      .where(and(eq(scanSitemaps.scan, scan), gt(scanSitemaps.url, given('after'))))
      .orderBy(asc(scanSitemaps.url))
      .limit(limit)
      .prepare(),
    nextSitemap: prepareRaw<ScanSitemap>(
      db,
      sql`SELECT url, place, depth FROM ${scanSitemaps} INDEXED BY scan_sitemaps_unread
          WHERE scan = ${scan} AND is_read = 0 ORDER BY place LIMIT 1`,
    ),
    pagesFound: db
      .select({ key: pages.key })
      .from(eachOf('pages'))
      .crossJoin(pages)
      .crossJoin(scanUrls)
      .where(
        and(
          eq(pages.key, item),
          eq(scanUrls.scan, scan),
          eq(scanUrls.url, pages.url),
          sql`outcome IN ('stored', 'unchanged', 'failed') AND via <> 'earlierScan'`,
        ),
      )
      .prepare(),

    fetchRecord: db.select(fetchRow).from(fetches).where(isFetch).prepare(),
    fetchedUrls: db
      .select({ url: fetches.url, source: fetches.source })
      .from(fetches)
      .where(and(eq(fetches.collection, collection), gt(fetches.url, given('after'))))
      .orderBy(asc(fetches.url))
      .limit(limit)
      .prepare(),
  };
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Drizzle infers each statement's type.
export function prepareScanWrites(db: Db) {
  const changing = parametersNamed(
    'status',
    'credentials',
    'holder',
    'heldUntil',
    'progress',
    'startedAt',
    'finishedAt',
  );
  const fetched = parametersNamed(
    'source',
    'etag',
    'lastModified',
    'basis',
    'directives',
    'fetchedAt',
    'awaySince',
    'links',
  );
  const ofCollection = db.select({ key: scans.key }).from(scans).where(eq(scans.collection, collection));
  return {
    create: db
      .insert(scans)
      .values({ ...parametersNamed('collection', 'id', 'runner', 'plan', 'createdAt'), ...changing })
      .prepare(),
    save: db
      .update(scans)
      .set(changing)
      .where(eq(scans.key, given('key')))
      .prepare(),
    deleteRows: [scanUrls, scanSitemaps].map((table) =>
      db
        .delete(table)
        .where(sql`scan = ${scan} AND url IN (SELECT url FROM ${table} WHERE scan = ${scan} LIMIT ${most})`)
        .prepare(),
    ),
    delete: db.delete(scans).where(eq(scans.key, scan)).prepare(),
    deleteCollection: [
      ...[scanUrls, scanSitemaps].map((table) => db.delete(table).where(inArray(table.scan, ofCollection)).prepare()),
      db.delete(fetches).where(eq(fetches.collection, collection)).prepare(),
    ],
    deleteAll: db.delete(scans).where(eq(scans.collection, collection)).prepare(),

    addUrls: prepareRaw<{ outcome: Outcome }>(
      db,
      sql`INSERT OR IGNORE INTO ${scanUrls} (scan, url, place, via, depth, outcome, detail, found_in, lastmod)
          SELECT ${scan}, ${fields(8)} FROM ${eachOf('rows')} RETURNING outcome`,
    ),
    setOutcome: db.update(scanUrls).set(parametersNamed('outcome', 'detail')).where(isUrl).prepare(),
    addSitemaps: prepareRaw<{ place: number }>(
      db,
      sql`INSERT OR IGNORE INTO ${scanSitemaps} (scan, url, place, depth, is_read)
          SELECT ${scan}, ${fields(3)}, 0 FROM ${eachOf('rows')} RETURNING place`,
    ),
    markRead: db
      .update(scanSitemaps)
      .set({ isRead: true })
      .where(and(eq(scanSitemaps.scan, scan), eq(scanSitemaps.url, url), eq(scanSitemaps.isRead, false)))
      .prepare(),

    putFetchRecord: db
      .insert(fetches)
      .values({ collection, url, ...fetched })
      .onConflictDoUpdate({ target: [fetches.collection, fetches.url], set: fetched })
      .prepare(),
    deleteFetchRecord: db.delete(fetches).where(isFetch).prepare(),
  };
}
