import { eq, getTableColumns, gt, sql, type SQL } from 'drizzle-orm';
import { NO_TEMPLATE, type TemplateRanges } from '../../core/template/ranges.js';
import type { ExpiredPage, PageRow, Pair } from '../store.js';
import { apart, byName, follows, isNamed } from './columns.js';
import { collections, contents, pages, pairs } from './schema/pages.js';
import { after, collection, db, given, keys, limit, page, selection, statement, url } from './statement.js';

const { lastChange: _lastChange, ...collectionColumns } = getTableColumns(collections);
const { collection: _collection, linkShare: _linkShare, ...ownColumns } = getTableColumns(pages);

/** A failover brings another server, and a restore another database or other tables. */
const epoch = sql<string>`concat_ws(' ', extract(epoch FROM pg_postmaster_start_time()), tableoid,
  (SELECT oid FROM pg_database WHERE datname = current_database()))`;

const collectionRow = { ...collectionColumns, epoch };
const pageRow = { ...ownColumns, firstKey: sql<number>`coalesce(first_key, key)` };

export const withMask = (row: Omit<PageRow, 'mask'> & { mask: TemplateRanges | null }): PageRow =>
  Object.assign(row, { mask: row.mask ?? NO_TEMPLATE });

const inCollection = eq(pages.collection, collection);
const inPart = (part: SQL): SQL => sql`${apart('collection')} = ${collection} AND ${part}`;
const isOfPage = eq(contents.page, pages.key);

const count = { count: sql<number>`count(*)` };
const pairsWhere = (condition: SQL): SQL =>
  sql`SELECT low AS page, high AS other, similarity FROM ${pairs} WHERE ${condition}`;

export const reads = {
  collection: selection(
    db
      .select(collectionRow)
      .from(collections)
      .where(eq(collections.name, given('name', 'text'))),
  ),
  collections: selection(
    db
      .select(collectionRow)
      .from(collections)
      .where(gt(collections.name, after))
      .orderBy(collections.name)
      .limit(limit),
  ),

  page: selection(
    db
      .select(pageRow)
      .from(pages)
      .where(sql`${inCollection} AND ${isNamed(pages.id, given('id', 'text'))}`),
  ),
  pages: selection(
    db
      .select(pageRow)
      .from(pages)
      .where(sql`${inCollection} AND ${follows(pages.id, after)}`)
      .orderBy(byName(pages.id))
      .limit(limit),
  ),
  pagesAt: selection(
    db
      .select({ key: pages.key })
      .from(pages)
      .where(inPart(isNamed(pages.url, url))),
  ),
  pageRows: selection(
    db
      .select(pageRow)
      .from(pages)
      .where(sql`key = ANY (${keys})`),
  ),
  analysis: selection(
    db
      .select({
        title: pages.title,
        headline: pages.headline,
        lang: pages.lang,
        words: pages.words,
        linkShare: pages.linkShare,
        truncated: contents.truncated,
        canonical: pages.canonical,
        noindex: pages.noindex,
        markup: pages.markup,
        hreflang: contents.hreflang,
        text: contents.text,
        ignored: contents.ignored,
        doubtful: pages.doubtful,
        summaryBytes: contents.summaryBytes,
        keywords: contents.keywords,
        segments: contents.segments,
      })
      .from(pages)
      .innerJoin(contents, isOfPage)
      .where(eq(pages.key, page)),
  ),
  source: selection(
    db.select({ stated: contents.stated, html: contents.html }).from(contents).where(eq(contents.page, page)),
  ),
  holders: statement<
    Pick<PageRow, 'id' | 'url' | 'words'> & {
      page: number;
      segmentCount: number;
      keywords: typeof contents.$inferSelect.keywords;
    }
  >(sql`
    SELECT page, id, url, words, keywords, segment_count AS "segmentCount"
    FROM ${pages}, LATERAL (SELECT * FROM ${contents} WHERE page = key LIMIT 1) AS content WHERE key = ANY (${keys})`),

  staleCollections: statement<{ name: string }>(sql`
    SELECT name FROM ${collections}
    WHERE (SELECT true FROM ${pages} WHERE ${apart('collection')} = collections.key AND stale > 0 LIMIT 1) ORDER BY key`),
  expiredPages: statement<ExpiredPage>(sql`
    SELECT (SELECT name FROM ${collections} WHERE key = collection), collection, key AS page FROM ${pages}
    WHERE NOT noindex AND markup ->> 'unavailableAfter' <= ${given('now', 'text')}
    ORDER BY markup ->> 'unavailableAfter' LIMIT ${given('limit', 'bigint')}`),
  stalePages: selection(
    db
      .select(pageRow)
      .from(pages)
      .where(inPart(sql`stale > 0 AND stale = ${given('stale', 'smallint')}`))
      .orderBy(apart('key'))
      .limit(limit),
  ),
  countStale: selection(
    db
      .select(count)
      .from(pages)
      .where(inPart(sql`stale > 0`)),
  ),
  countSampled: selection(
    db
      .select(count)
      .from(pages)
      .where(inPart(sql`sampled`)),
  ),
  countWithoutHtml: selection(
    db
      .select(count)
      .from(pages)
      .where(sql`${inCollection} AND (SELECT came_as_html AND html IS NULL FROM ${contents} WHERE page = key)`),
  ),

  pairsWithLow: statement<Pair>(pairsWhere(sql`collection = ${collection} AND low = ${page} ORDER BY high`)),
  pairsWithHigh: statement<Pair>(pairsWhere(sql`high = ${page} ORDER BY similarity, low`)),
  pairsFrom: statement<Pair>(
    pairsWhere(inPart(sql`similarity >= ${given('threshold', 'float8')} ORDER BY similarity, low, high`)),
  ),
};
