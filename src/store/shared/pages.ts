import { eq, sql } from 'drizzle-orm';
import type { Analysis } from '../../core/fingerprint/analysis.js';
import { variantHashes } from '../../core/fingerprint/variants.js';
import { NO_TEMPLATE, type TemplateRanges } from '../../core/template/ranges.js';
import { unpackKeywords, unpackSignatures, unpackText, unpackTexts } from '../packing.js';
import type { ExpiredPage, StoredPageReader, PageRow } from '../pages.js';
import type { Engine } from './engine.js';
import {
  after,
  collection,
  given,
  inCollection,
  item,
  limit,
  lookedUp,
  page,
  pick,
  url,
  whole,
  columnsWithout,
} from './sql.js';
import { only, pluck, type Queries, type Transaction } from './transaction.js';

type Count = { value: number };

const queries = {
  page: ({ db, pages, isNamed }) =>
    db
      .select(columnsWithout(pages, 'collection', 'linkShare'))
      .from(pages)
      .where(sql`${inCollection} AND ${isNamed(pages.id, given('id'))}`),
  pages: ({ db, pages, follows, byName }) =>
    db
      .select(columnsWithout(pages, 'collection', 'linkShare'))
      .from(pages)
      .where(sql`${inCollection} AND ${follows(pages.id, after)}`)
      .orderBy(byName(pages.id))
      .limit(limit),
  pageRows: ({ db, pages, eachOf, lookUp }) =>
    db
      .select(lookedUp(columnsWithout(pages, 'collection', 'linkShare')))
      .from(sql`${eachOf('keys')} ${lookUp(pages, eq(pages.key, item))}`),
  pagesAt: ({ pages, apart, isNamed }) => sql<{ value: number }>`
    SELECT key AS value FROM ${pages} WHERE ${apart('collection')} = ${collection} AND ${isNamed(pages.url, url)}`,
  analysis: ({ db, pages, contents }) =>
    db
      .select({
        ...pick(pages, 'title', 'headline', 'doubtful', 'lang', 'words', 'linkShare', 'canonical', 'noindex', 'markup'),
        ...pick(contents, 'truncated', 'hreflang', 'text', 'ignored', 'summaryBytes', 'keywords', 'segments'),
      })
      .from(pages)
      .innerJoin(contents, eq(contents.page, pages.key))
      .where(eq(pages.key, page)),
  source: ({ db, contents }) =>
    db
      .select(pick(contents, 'stated', 'html'))
      .from(contents)
      .where(eq(contents.page, page)),

  staleCollections: ({ collections, pages, apart }) => sql<{ value: string }>`
    SELECT name AS value FROM ${collections}
    WHERE (SELECT true FROM ${pages} WHERE ${apart('collection')} = collections.key AND stale > 0 LIMIT 1) ORDER BY key`,
  stalePages: ({ db, pages, apart }) =>
    db
      .select(columnsWithout(pages, 'collection', 'linkShare'))
      .from(pages)
      .where(sql`${apart('collection')} = ${collection} AND stale > 0 AND stale = ${whole('stale')}`)
      .orderBy(apart('key'))
      .limit(limit),
  expiredPages: ({ collections, pages }) => sql<ExpiredPage>`
    SELECT (SELECT name FROM ${collections} WHERE key = collection) AS name, collection, key AS page FROM ${pages}
    WHERE NOT noindex AND markup ->> 'unavailableAfter' <= ${given('now')}
    ORDER BY markup ->> 'unavailableAfter' LIMIT ${limit}`,
  countStale: ({ pages, apart }) =>
    sql<Count>`SELECT count(*) AS value FROM ${pages} WHERE ${apart('collection')} = ${collection} AND stale > 0`,
  countSampled: ({ pages, apart, literal }) => sql<Count>`
    SELECT count(*) AS value FROM ${pages} WHERE ${apart('collection')} = ${collection} AND sampled = ${literal(true)}`,
  countWithoutHtml: ({ pages, contents, cameAsHtml }) => sql<Count>`
    SELECT count(*) AS value FROM ${pages}
    WHERE ${inCollection} AND (SELECT html IS NULL AND ${cameAsHtml} FROM ${contents} WHERE page = key)`,
} satisfies Queries;

type StoredRow = Omit<PageRow, 'firstKey' | 'templateRanges'> & {
  firstKey: number | null;
  templateRanges: TemplateRanges | null;
};

const pageRowsOf = async (rows: Promise<StoredRow[]>): Promise<PageRow[]> =>
  (await rows).map((row) =>
    Object.assign(row, { firstKey: row.firstKey ?? row.key, templateRanges: row.templateRanges ?? NO_TEMPLATE }),
  );

export function stored<Row>(row: Row | undefined, page: number): Row {
  if (row === undefined) throw new Error(`The database refers to a page that it does not hold (key ${page}).`);
  return row;
}

export const readPageRows = async (tx: Transaction, keys: number[]): Promise<PageRow[]> =>
  keys.length === 0 ? [] : pageRowsOf(tx.all(queries.pageRows, { keys }));

export async function readAnalysis(tx: Transaction, page: number): Promise<Analysis> {
  const { summaryBytes, ...row } = stored(await tx.first(queries.analysis, { page }), page);
  const { summary, text } = unpackTexts(row.text, summaryBytes);
  const keywords = unpackKeywords(row.keywords, row.words);
  return {
    ...row,
    text,
    summary,
    keywords,
    // A SQLite file may have null for an empty list.
    ignored: row.ignored ?? [],
    hreflang: row.hreflang ?? [],
    fingerprints: variantHashes(summary, keywords),
    segments: unpackSignatures(row.segments),
  };
}

export const pageReader = ({ tx }: Engine): StoredPageReader => ({
  page: async (collection, id) => (await pageRowsOf(tx.all(queries.page, { collection, id }))).at(0),
  pages: (collection, after, limit) => pageRowsOf(tx.all(queries.pages, { collection, after, limit })),
  pageRows: (keys) => readPageRows(tx, keys),
  pagesAt: async (collection, url) => (await pluck(tx.all(queries.pagesAt, { collection, url }))).sort((a, b) => a - b),
  analysis: (page) => readAnalysis(tx, page),
  async source(page) {
    const { stated, html } = stored(await tx.first(queries.source, { page }), page);
    return { stated, html: html === null ? undefined : unpackText(html) };
  },

  staleCollections: () => pluck(tx.all(queries.staleCollections)),
  stalePages: (collection, stale, limit) => pageRowsOf(tx.all(queries.stalePages, { collection, stale, limit })),
  expiredPages: (now, limit) => tx.all(queries.expiredPages, { now, limit }),
  countStale: (collection) => only(tx.all(queries.countStale, { collection })),
  countSampled: (collection) => only(tx.all(queries.countSampled, { collection })),
  countWithoutHtml: (collection) => only(tx.all(queries.countWithoutHtml, { collection })),
});
