// The pages of frequent fingerprints.
import type { Database } from 'better-sqlite3';
import { sql, type SQL, type Table } from 'drizzle-orm';
import { siteKey, siteOf } from '../../core/template/site.js';
import { KIND_CODES, MOST_PAGES_IF_RARE, UNSTORED } from '../fingerprints.js';
import { hitsOf } from '../shared/hits.js';
import type { Fingerprints, IndexedPage, IndexRows } from '../shared/index-tables.js';
import { collection, given, inCollection, item, limit, page } from '../shared/sql.js';
import { sentences, shingles, signatures } from './schema/fingerprints.js';
import { eachKey, statement, type Statement } from './statement.js';

const [words, site, kind] = ['words', 'site', 'kind'].map(given);
const md5 = sql`unhex(${given('hash')})`;

const ofShingle = sql`FROM ${shingles} WHERE ${inCollection} AND hash = ${item}`;
const place = sql`(${words}, ${page})`;
const shorter = sql`SELECT page ${ofShingle} AND (words, page) < ${place} ORDER BY words DESC, page DESC LIMIT ${limit}`;
const longer = sql`SELECT page ${ofShingle} AND (words, page) > ${place} ORDER BY words, page LIMIT ${limit}`;
const ofKind = sql`FROM ${signatures} WHERE ${inCollection} AND kind = ${kind}`;
const ofSentence = sql`FROM ${sentences} WHERE ${inCollection} AND hash = ${given('sentence')} AND site = ${site}`;

type PagesOfEach = (keys: unknown[], values: object) => { pages: number[] }[];

/** For each key, the pages that a query finds. */
function pagesOfEach(db: Database, query: SQL): PagesOfEach {
  const lists = statement<{ pages: string }>(
    db,
    sql`SELECT (SELECT json_group_array(page) FROM (${query})) AS pages FROM ${eachKey}`,
  );
  return (keys, values) =>
    keys.length === 0
      ? []
      : lists
          .all({ ...values, keys: JSON.stringify(keys) })
          .map(({ pages }) => ({ pages: JSON.parse(pages) as number[] }));
}

/** With OR IGNORE, SQLite need not copy every page that it touches in case it fails half-way. That halves its cost. */
const inserting = (table: Table, third: SQL): SQL =>
  sql`INSERT OR IGNORE INTO ${table} SELECT ${collection}, ${item}, ${third}, ${page} FROM ${eachKey}`;

const deleting = (table: Table, condition: SQL): SQL =>
  sql`DELETE FROM ${table} WHERE ${inCollection} AND page = ${page} AND ${condition} AND hash IN (SELECT ${item} FROM ${eachKey})`;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Each statement states its own type.
const statementsOf = (db: Database) => ({
  // Skipping rows costs less than half of counting them.
  sharedShingles: statement<{ hash: number; isFrequent: 1 | null }>(
    db,
    sql`SELECT ${item} AS hash, (SELECT 1 ${ofShingle} LIMIT 1 OFFSET ${limit}) AS isFrequent
        FROM ${eachKey} WHERE (SELECT 1 ${ofShingle} AND page <> ${page} LIMIT 1)`,
  ),
  pagesWithShingles: pagesOfEach(db, sql`SELECT page ${ofShingle} AND page <> ${page}`),
  shingleNeighbours: pagesOfEach(db, sql`SELECT page FROM (${shorter}) UNION ALL SELECT page FROM (${longer})`),
  longerPages: pagesOfEach(db, longer),
  pagesWithSignatures: pagesOfEach(db, sql`SELECT page ${ofKind} AND hash = unhex(${item}) LIMIT ${limit}`),
  signatureGroups: statement<{ pages: string }>(
    db,
    sql`SELECT json_group_array(page) AS pages ${ofKind} GROUP BY hash HAVING count(*) > 1`,
  ),
  pagesWithSentence: statement<{ page: number }>(db, sql`SELECT page ${ofSentence} ORDER BY page DESC LIMIT ${limit}`),
  countPagesWith: statement<{ count: number }>(db, sql`SELECT count(*) AS count ${ofSentence}`),
  inRowsOfAny: statement<{ page: number }>(
    db,
    sql`SELECT DISTINCT page FROM ${eachKey} CROSS JOIN ${sentences} WHERE ${inCollection} AND hash = ${item}`,
  ),
  insert: {
    shingles: statement(db, inserting(shingles, words)),
    sentences: statement(db, inserting(sentences, site)),
    // One row at a time: `unhex` can fail, so with a list SQLite would copy those pages all the same.
    signatures: statement(
      db,
      sql`INSERT OR IGNORE INTO ${signatures} VALUES (${collection}, ${kind}, ${md5}, ${page})`,
    ),
  },
  delete: {
    shingles: statement(db, deleting(shingles, sql`words = ${words}`)),
    sentences: statement(db, deleting(sentences, sql`site = ${site}`)),
    signatures: statement(db, sql`DELETE ${ofKind} AND hash = ${md5} AND page = ${page}`),
  },
});

const changing =
  (change: Record<keyof Fingerprints, Statement<unknown>>) =>
  async (collection: number, { key: page, words, url }: IndexedPage, changed: Fingerprints): Promise<void> => {
    const { shingles, sentences, signatures } = changed;
    if (shingles.length > 0) change.shingles.run({ collection, page, words, keys: JSON.stringify(shingles) });
    if (sentences.length > 0)
      change.sentences.run({ collection, page, site: siteKey(siteOf(url)), keys: JSON.stringify(sentences) });
    for (const one of signatures) change.signatures.run({ collection, page, kind: Number(one[0]), hash: one.slice(1) });
  };

export function sqliteIndexRows(db: Database): IndexRows {
  const rows = statementsOf(db);
  return {
    async pagesWithShingles(collection, sought, page) {
      const keys = JSON.stringify(sought);
      const shared = rows.sharedShingles.all({ collection, page, keys, limit: MOST_PAGES_IF_RARE });
      const rare = shared.filter(({ isFrequent }) => !isFrequent).map(({ hash }) => hash);
      const frequent = shared.filter(({ isFrequent }) => isFrequent).map(({ hash }) => hash);
      return { hits: hitsOf(rare, rows.pagesWithShingles(rare, { collection, page })), frequent };
    },
    shingleNeighbours: async (collection, keys, { words, key: page = UNSTORED }, limit) =>
      hitsOf(keys, rows.shingleNeighbours(keys, { collection, words, page, limit })),
    shortestPagesWith: async (collection, keys, words, limit) =>
      hitsOf(keys, rows.longerPages(keys, { collection, words, page: 0, limit })),
    pagesWithSignatures: async (collection, kind, hashes, limit) =>
      rows.pagesWithSignatures(hashes, { collection, kind: KIND_CODES[kind], limit }),
    pagesWithSentence: async (collection, site, sentence, limit) =>
      rows.pagesWithSentence.all({ collection, site, sentence, limit }).map(({ page }) => page),
    countPagesWith: async (collection, site, sentence) =>
      rows.countPagesWith.all({ collection, site, sentence })[0].count,
    signatureGroups: async (collection, kind) =>
      rows.signatureGroups
        .all({ collection, kind: KIND_CODES[kind] })
        .map(({ pages }) => JSON.parse(pages) as number[]),
    pagesWithAnySentence: async (collection, sought) =>
      rows.inRowsOfAny.all({ collection, keys: JSON.stringify(sought) }).map(({ page }) => page),
    insert: changing(rows.insert),
    delete: changing(rows.delete),
  };
}
