import { eq, sql, type SQL } from 'drizzle-orm';
import type { Outcome } from '../../contract/scan.js';
import { apart, byName, follows, isNamed, nameKey } from './columns.js';
import { collections, pages } from './schema/pages.js';
import { fetches, scanSitemaps, scanUrls, scans } from './schema/scans.js';
import {
  after,
  collection,
  columnsOf,
  db,
  given,
  keys,
  limit,
  most,
  namesOf,
  parametersFor,
  rowsFor,
  selection,
  statement,
  upsert,
  url,
} from './statement.js';

const scan = given('scan', 'bigint');

const { scan: _ofUrl, ...urlColumns } = columnsOf(scanUrls);
const { scan: _ofSitemap, isRead, ...sitemapColumns } = columnsOf(scanSitemaps);
const { collection: _collection, ...fetchRow } = columnsOf(fetches);
const { key: _key, ...newScan } = columnsOf(scans);
const { status, credentials, holder, heldUntil, progress, startedAt, finishedAt } = newScan;

export { sitemapColumns, urlColumns };

const ofScan = (condition: SQL): SQL => sql`scan = ${scan} AND ${condition}`;
const isUrl = ofScan(isNamed(scanUrls.url, url));
const isFetch = sql`collection = ${collection} AND ${isNamed(fetches.url, url)}`;

export const scanReads = {
  find: selection(
    db
      .select()
      .from(scans)
      .where(sql`collection = ${collection} AND id = ${given('id', 'text')}`),
  ),
  get: selection(db.select().from(scans).where(eq(scans.key, scan))),
  list: selection(
    db
      .select()
      .from(scans)
      .where(
        sql`${apart('collection')} = ${collection} AND ${apart('key')} < ${given('before', 'bigint')} AND runner <> 'watch'`,
      )
      .orderBy(sql`${apart('key')} DESC`)
      .limit(limit),
  ),
  unfinished: selection(
    db
      .select({ ...columnsOf(scans), collectionName: collections.name })
      .from(scans)
      .innerJoin(collections, eq(collections.key, scans.collection))
      .where(sql`runner = ${given('runner', 'text')} AND finished_at IS NULL`)
      .orderBy(apart('scans.key'))
      .limit(limit),
  ),

  url: selection(db.select(urlColumns).from(scanUrls).where(isUrl)),
  urls: selection(
    db
      .select(urlColumns)
      .from(scanUrls)
      .where(ofScan(sql`${follows(scanUrls.url, after)} AND outcome = coalesce(${given('outcome', 'text')}, outcome)`))
      .orderBy(byName(scanUrls.url))
      .limit(limit),
  ),
  pendingUrls: selection(
    db
      .select(urlColumns)
      .from(scanUrls)
      .where(sql`${apart('scan')} = ${scan} AND outcome = 'pending' AND place > ${given('place', 'bigint')}`)
      .orderBy(scanUrls.place)
      .limit(limit),
  ),
  sitemaps: selection(
    db
      .select({ ...sitemapColumns, isRead })
      .from(scanSitemaps)
      .where(ofScan(follows(scanSitemaps.url, after)))
      .orderBy(byName(scanSitemaps.url))
      .limit(limit),
  ),
  nextSitemap: selection(
    db
      .select(sitemapColumns)
      .from(scanSitemaps)
      .where(sql`${apart('scan')} = ${scan} AND NOT is_read`)
      .orderBy(scanSitemaps.place)
      .limit(1),
  ),
  pagesFound: statement<{ key: number }>(sql`
    SELECT key FROM ${pages} WHERE key = ANY (${keys}) AND (
      SELECT outcome IN ('stored', 'unchanged', 'failed') AND via <> 'earlierScan'
      FROM ${scanUrls} WHERE ${ofScan(isNamed(scanUrls.url, pages.url))})`),

  fetchRecord: selection(db.select(fetchRow).from(fetches).where(isFetch)),
  fetchedUrls: selection(
    db
      .select({ url: fetches.url, source: fetches.source })
      .from(fetches)
      .where(sql`collection = ${collection} AND ${follows(fetches.url, after)}`)
      .orderBy(byName(fetches.url))
      .limit(limit),
  ),
};

export const scanWrites = {
  create: statement<{ key: number }>(db.insert(scans).values(parametersFor(newScan)).returning({ key: scans.key })),
  save: statement(
    db
      .update(scans)
      .set(parametersFor({ status, credentials, holder, heldUntil, progress, startedAt, finishedAt }))
      .where(eq(scans.key, given('key', 'bigint'))),
  ),
  deleteRows: [scanUrls, scanSitemaps].map((table) =>
    statement(
      db.delete(table).where(sql`ctid = ANY (ARRAY(SELECT ctid FROM ${table} WHERE scan = ${scan} LIMIT ${most}))`),
    ),
  ),
  delete: statement(db.delete(scans).where(eq(scans.key, scan))),
  deleteCollection: [
    ...[scanUrls, scanSitemaps].map((table) =>
      statement(
        db.delete(table).where(sql`scan = ANY (ARRAY(SELECT key FROM ${scans} WHERE collection = ${collection}))`),
      ),
    ),
    ...[scans, fetches].map((table) => statement(db.delete(table).where(eq(table.collection, collection)))),
  ],

  addUrls: statement<{ outcome: Outcome }>(sql`
    INSERT INTO ${scanUrls} (scan, ${namesOf(urlColumns)}) SELECT ${scan}, * FROM ${rowsFor(urlColumns)}
    ON CONFLICT DO NOTHING RETURNING outcome`),
  setOutcome: statement(
    db
      .update(scanUrls)
      .set(parametersFor({ outcome: scanUrls.outcome, detail: scanUrls.detail }))
      .where(isUrl),
  ),
  addSitemaps: statement(sql`
    INSERT INTO ${scanSitemaps} (scan, ${namesOf(sitemapColumns)}) SELECT ${scan}, * FROM ${rowsFor(sitemapColumns)}
    ON CONFLICT DO NOTHING`),
  markRead: statement(
    db
      .update(scanSitemaps)
      .set({ isRead: true })
      .where(ofScan(sql`${isNamed(scanSitemaps.url, url)} AND is_read IS NOT TRUE`)),
  ),

  putFetchRecord: statement(upsert(fetches, [sql`collection`, ...nameKey('url')])),
  deleteFetchRecord: statement(db.delete(fetches).where(isFetch)),
};
