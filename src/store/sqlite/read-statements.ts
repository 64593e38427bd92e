import { and, asc, count, eq, gt, gte, isNull, sql, type SQL } from 'drizzle-orm';
import type { Pair } from '../store.js';
import { preparePageQuery } from './page-rows.js';
import { eachOf, given, item, most, prepareRaw, type Db, type RawStatement } from './parameters.js';
import { collections, contents, pages, pairs, shingles, signatures } from './schema.js';

const collection = given('collection');
const page = given('page');
const limit = sql.placeholder('limit');

const holdersOfItem = sql`FROM ${shingles} WHERE collection = ${collection} AND hash = ${item}`;
const otherHolders = sql`${holdersOfItem} AND page <> ${page}`;
const place = sql`(${given('words')}, ${page})`;
const shorter = sql`SELECT page ${holdersOfItem} AND (words, page) < ${place} ORDER BY words DESC, page DESC LIMIT ${most}`;
const longer = sql`SELECT page ${holdersOfItem} AND (words, page) > ${place} ORDER BY words, page LIMIT ${most}`;

/** The `page` column of a subquery, as one array. */
const pageList = (query: SQL): SQL<number[]> =>
  sql`(SELECT json_group_array(page) FROM (${query}))`.mapWith((list: string) => JSON.parse(list) as number[]);

export type ReadStatements = ReturnType<typeof prepareReads>;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Drizzle infers each statement's type.
export function prepareReads(db: Db) {
  const inCollection = eq(pages.collection, collection);
  const pairsWhere = (condition: SQL): RawStatement<Pair> =>
    prepareRaw(
      db,
      sql`SELECT low AS page, high AS other, similarity FROM ${pairs} WHERE collection = ${collection} AND ${condition}`,
    );
  const ofKind = and(eq(signatures.collection, collection), eq(signatures.kind, given('kind')));

  return {
    collection: db
      .select()
      .from(collections)
      .where(eq(collections.name, given('name')))
      .prepare(),
    collections: db
      .select()
      .from(collections)
      .where(gt(collections.name, given('after')))
      .orderBy(asc(collections.name))
      .limit(limit)
      .prepare(),

    page: preparePageQuery(db, sql`${inCollection} AND id = ${given('id')}`),
    pages: preparePageQuery(db, sql`${inCollection} AND id > ${given('after')} ORDER BY id LIMIT ${most}`),
    pagesAt: db
      .select({ key: pages.key })
      .from(pages)
      .where(and(inCollection, eq(pages.url, given('url'))))
      .prepare(),
    pageRows: preparePageQuery(db, eq(pages.key, item), sql`${eachOf('pages')} CROSS JOIN ${pages}`),
    analysis: db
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
      .innerJoin(contents, eq(contents.page, pages.key))
      .where(eq(pages.key, page))
      .prepare(),
    source: db
      .select({ stated: contents.stated, html: contents.html })
      .from(contents)
      .where(eq(contents.page, page))
      .prepare(),

    staleCollections: db
      .select({ name: collections.name })
      .from(collections)
      .where(sql`EXISTS (SELECT 1 FROM ${pages} WHERE collection = collections.key AND stale > 0)`)
      .prepare(),
    expiredPages: db
      .select({ name: collections.name, collection: pages.collection, page: pages.key })
      .from(pages)
      .crossJoin(collections)
      .where(
        sql`NOT noindex AND markup ->> 'unavailableAfter' <= ${given('now')} AND collections.key = pages.collection`,
      )
      .limit(sql.placeholder('limit'))
      .prepare(),
    stalePages: preparePageQuery(
      db,
      sql`key IN (SELECT key FROM ${pages} WHERE collection = ${collection} AND stale > 0 AND stale = ${given('stale')} + 0 LIMIT ${most})`,
    ),
    countStale: db
      .select({ count: count() })
      .from(pages)
      .where(and(inCollection, sql`stale > 0`))
      .prepare(),
    countWithoutHtml: db
      .select({ count: count() })
      .from(pages)
      .innerJoin(contents, eq(contents.page, pages.key))
      .where(and(inCollection, isNull(contents.html), sql`${contents.stated} ->> 'format' = 'html'`))
      .prepare(),

    // Skipping rows costs less than half of counting them.
    sharedShingles: db
      .select({
        hash: sql<number>`${item}`,
        isCommon: sql<1 | null>`(SELECT 1 ${holdersOfItem} LIMIT 1 OFFSET ${most})`,
      })
      .from(eachOf('keys'))
      .where(sql`(SELECT 1 ${otherHolders} LIMIT 1)`)
      .prepare(),
    shingleHolders: db
      .select({ pages: pageList(sql`SELECT page ${otherHolders}`) })
      .from(eachOf('keys'))
      .prepare(),
    shingleNeighbours: db
      .select({ pages: pageList(sql`SELECT page FROM (${shorter}) UNION ALL SELECT page FROM (${longer})`) })
      .from(eachOf('keys'))
      .prepare(),

    longerHolders: db
      .select({ pages: pageList(longer) })
      .from(eachOf('keys'))
      .prepare(),

    signatureHolders: db
      .select({
        pages: pageList(sql`SELECT page FROM ${signatures} WHERE ${ofKind} AND hash = unhex(${item}) LIMIT ${most}`),
      })
      .from(eachOf('keys'))
      .prepare(),
    sharedSignatures: db
      .select({ pages: sql<string>`json_group_array(page)` })
      .from(signatures)
      .where(ofKind)
      .groupBy(signatures.hash)
      .having(sql`count(*) > 1`)
      .prepare(),
    holder: db
      .select({
        page: pages.key,
        id: pages.id,
        url: pages.url,
        words: pages.words,
        keywords: contents.keywords,
        segmentCount: contents.segmentCount,
      })
      .from(pages)
      .innerJoin(contents, eq(contents.page, pages.key))
      .where(eq(pages.key, page))
      .prepare(),

    pairsWithLow: pairsWhere(eq(pairs.low, page)),
    pairsWithHigh: pairsWhere(eq(pairs.high, page)),
    pairsFrom: pairsWhere(gte(pairs.similarity, given('threshold'))),
    countSampled: db
      .select({ count: count() })
      .from(pages)
      .where(and(inCollection, sql`sampled = 1`))
      .prepare(),
  };
}
