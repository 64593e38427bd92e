// The pages of frequent fingerprints. A page's hundred look-ups or rows travel as one list, and so take one statement.
import { sql, type SQL } from 'drizzle-orm';
import type { Lookup } from '../../core/match/candidates.js';
import { siteKey, siteOf } from '../../core/template/site.js';
import { KIND_CODES, MOST_PAGES_IF_RARE, UNSTORED } from '../fingerprints.js';
import { hitsOf } from '../shared/hits.js';
import type { Fingerprints, IndexedPage, IndexRows } from '../shared/index-tables.js';
import { only, pluck, type SqlQuery, type RowQuery, type Transaction } from '../shared/transaction.js';
import { sentences, shingles, signatures } from './schema/fingerprints.js';
import { collection, typed, keys, most, page, statement } from './statement.js';

const [words, site, kind] = [typed('words', 'integer'), typed('site', 'integer'), typed('kind', 'smallint')];
const hashes = typed('hashes', 'uuid[]');
const kindsAndHashes = sql`(SELECT left(one, 1)::smallint AS kind, substr(one, 2)::uuid AS hash
  FROM unnest(${typed('signatures', 'text[]')}) AS one) AS signed`;

/** A row for each of a list, in its order. */
const eachOf = (list: SQL, ...lists: SQL[]): RowQuery<{ pages: number[] }> =>
  statement(
    sql`SELECT ${sql.join(
      lists.map((query) => sql`ARRAY(${query})`),
      sql` || `,
    )} AS pages FROM unnest(${list}) AS sought`,
  );

const pagesOfShingle = sql`SELECT page FROM ${shingles} WHERE collection = ${collection} AND hash = sought`;
const shorter = sql`${pagesOfShingle} AND (words, page) < (${words}, ${page}) ORDER BY words DESC, page DESC LIMIT ${most}`;
const longer = sql`${pagesOfShingle} AND (words, page) > (${words}, ${page}) ORDER BY words, page LIMIT ${most}`;
const ofKind = sql`FROM ${signatures} WHERE collection = ${collection} AND kind = ${kind}`;
const ofSentence = sql`FROM ${sentences} WHERE collection = ${collection} AND hash = ${typed('sentence', 'bigint')} AND site = ${site}`;

const lookUps = {
  /** Only the shingles that another page holds. A frequent one comes without its pages. */
  pagesWithShingles: statement<{ hash: number; pages: number[] | null }>(sql`
    SELECT sought AS hash, CASE WHEN cardinality(pages) <= ${sql.raw(String(MOST_PAGES_IF_RARE))} THEN array_remove(pages, ${page}) END AS pages
    FROM unnest(${keys}) AS sought,
      LATERAL (SELECT ARRAY(${pagesOfShingle} LIMIT ${sql.raw(String(MOST_PAGES_IF_RARE + 1))}) AS pages OFFSET 0) AS held
    WHERE ${page} <> ANY (pages)`),
  shingleNeighbours: eachOf(keys, shorter, longer),
  longerPages: eachOf(keys, longer),
  pagesWithSignatures: eachOf(hashes, sql`SELECT page ${ofKind} AND hash = sought ORDER BY page LIMIT ${most}`),
  signatureGroups: statement<{ value: number[] }>(
    sql`SELECT array_agg(page ORDER BY page) AS value ${ofKind} GROUP BY hash HAVING count(*) > 1 ORDER BY hash`,
  ),
  pagesWithSentence: statement<{ value: number[] }>(
    sql`SELECT ARRAY(SELECT page ${ofSentence} ORDER BY page DESC LIMIT ${most}) AS value`,
  ),
  countPagesWith: statement<{ value: number }>(sql`SELECT count(*) AS value ${ofSentence}`),
  pagesWithAnySentence: statement<{ value: number[] }>(sql`
    SELECT ARRAY(SELECT DISTINCT page FROM unnest(${keys}) AS sought,
      LATERAL (SELECT page FROM ${sentences} WHERE collection = ${collection} AND hash = sought OFFSET 0) AS found) AS value`),
};

const isOwn = sql`collection = ${collection} AND page = ${page}`;

/** A row is found through its whole key, whatever the planner thinks of a join. */
const deleting = (table: SQL, rows: SQL, condition: SQL): SqlQuery =>
  statement(sql`DELETE FROM ${table} WHERE ctid = ANY (ARRAY(
    SELECT (SELECT ctid FROM ${table} AS own WHERE ${isOwn} AND ${condition}) FROM ${rows}))`);

const inserts = {
  shingles: statement(
    sql`INSERT INTO ${shingles} (collection, hash, words, page) SELECT ${collection}, unnest(${keys}), ${words}, ${page}`,
  ),
  sentences: statement(
    sql`INSERT INTO ${sentences} (collection, hash, site, page) SELECT ${collection}, unnest(${keys}), ${site}, ${page}`,
  ),
  signatures: statement(
    sql`INSERT INTO ${signatures} (collection, kind, hash, page) SELECT ${collection}, kind, hash, ${page} FROM ${kindsAndHashes}`,
  ),
};

const deletions = {
  shingles: deleting(sql`${shingles}`, sql`unnest(${keys}) AS sought`, sql`hash = sought AND words = ${words}`),
  sentences: deleting(sql`${sentences}`, sql`unnest(${keys}) AS sought`, sql`hash = sought AND site = ${site}`),
  signatures: deleting(sql`${signatures}`, kindsAndHashes, sql`own.kind = signed.kind AND own.hash = signed.hash`),
};

export function postgresIndexRows(tx: Transaction): IndexRows {
  const changing =
    (change: Record<keyof Fingerprints, SqlQuery>) =>
    async (collection: number, { key: page, words, url }: IndexedPage, changed: Fingerprints): Promise<void> => {
      const { shingles, sentences, signatures } = changed;
      if (shingles.length > 0) await tx.send(change.shingles, { collection, page, words, keys: shingles });
      if (sentences.length > 0)
        await tx.send(change.sentences, { collection, page, site: siteKey(siteOf(url)), keys: sentences });
      if (signatures.length > 0) await tx.send(change.signatures, { collection, page, signatures });
    };

  return {
    async pagesWithShingles(collection, keys, page) {
      const found: Lookup<number> = { hits: [], frequent: [] };
      for (const { hash, pages } of await tx.all(lookUps.pagesWithShingles, { collection, keys, page })) {
        if (pages === null) found.frequent.push(hash);
        else for (const other of pages) found.hits.push([hash, other]);
      }
      return found;
    },
    async shingleNeighbours(collection, keys, { words, key: page = UNSTORED }, limit) {
      if (keys.length === 0) return [];
      return hitsOf(keys, await tx.all(lookUps.shingleNeighbours, { collection, keys, words, page, limit }));
    },
    async shortestPagesWith(collection, keys, words, limit) {
      if (keys.length === 0) return [];
      return hitsOf(keys, await tx.all(lookUps.longerPages, { collection, keys, words, page: 0, limit }));
    },
    pagesWithSignatures: (collection, kind, hashes, limit) =>
      tx.all(lookUps.pagesWithSignatures, { collection, kind: KIND_CODES[kind], hashes, limit }),
    pagesWithSentence: (collection, site, sentence, limit) =>
      only(tx.all(lookUps.pagesWithSentence, { collection, site, sentence, limit })),
    countPagesWith: (collection, site, sentence) =>
      only(tx.all(lookUps.countPagesWith, { collection, site, sentence })),
    signatureGroups: (collection, kind) =>
      pluck(tx.all(lookUps.signatureGroups, { collection, kind: KIND_CODES[kind] })),
    pagesWithAnySentence: (collection, keys) => only(tx.all(lookUps.pagesWithAnySentence, { collection, keys })),
    insert: changing(inserts),
    delete: changing(deletions),
  };
}
