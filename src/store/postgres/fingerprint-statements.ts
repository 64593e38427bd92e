// A page's hundred look-ups or rows travel as one list, and so take one statement.
import { sql, type SQL } from 'drizzle-orm';
import { CROWD } from '../store.js';
import { sentences, shingles, signatures } from './schema/fingerprints.js';
import { collection, given, keys, most, page, statement, type Statement } from './statement.js';

const [words, site, kind] = [given('words', 'integer'), given('site', 'integer'), given('kind', 'smallint')];
const hashes = given('hashes', 'uuid[]');
const kindsAndHashes = sql`unnest(${given('kinds', 'smallint[]')}, ${hashes}) AS signed (kind, hash)`;

/** A row for each of a list, in its order. */
const eachOf = (list: SQL, ...holders: SQL[]): Statement<{ pages: number[] }> =>
  statement(
    sql`SELECT ${sql.join(
      holders.map((query) => sql`ARRAY(${query})`),
      sql` || `,
    )} AS pages FROM unnest(${list}) AS sought`,
  );

const holdersOfShingle = sql`SELECT page FROM ${shingles} WHERE collection = ${collection} AND hash = sought`;
const shorter = sql`${holdersOfShingle} AND (words, page) < (${words}, ${page}) ORDER BY words DESC, page DESC LIMIT ${most}`;
const longer = sql`${holdersOfShingle} AND (words, page) > (${words}, ${page}) ORDER BY words, page LIMIT ${most}`;
const ofKind = sql`FROM ${signatures} WHERE collection = ${collection} AND kind = ${kind}`;
const holdersOfSentence = sql`FROM ${sentences} WHERE collection = ${collection} AND hash = ${given('sentence', 'bigint')} AND site = ${site}`;

export const lookUps = {
  /** Only the shingles that another page holds. A common one comes without its holders. */
  shingleHolders: statement<{ hash: number; pages: number[] | null }>(sql`
    SELECT sought AS hash, CASE WHEN cardinality(pages) <= ${sql.raw(String(CROWD))} THEN array_remove(pages, ${page}) END AS pages
    FROM unnest(${keys}) AS sought,
      LATERAL (SELECT ARRAY(${holdersOfShingle} LIMIT ${sql.raw(String(CROWD + 1))}) AS pages OFFSET 0) AS held
    WHERE ${page} <> ANY (pages)`),
  shingleNeighbours: eachOf(keys, shorter, longer),
  longerHolders: eachOf(keys, longer),
  signatureHolders: eachOf(hashes, sql`SELECT page ${ofKind} AND hash = sought ORDER BY page LIMIT ${most}`),
  sharedSignatures: statement<{ pages: number[] }>(
    sql`SELECT array_agg(page ORDER BY page) AS pages ${ofKind} GROUP BY hash HAVING count(*) > 1 ORDER BY hash`,
  ),
  sentenceHolders: statement<{ pages: number[] }>(
    sql`SELECT ARRAY(SELECT page ${holdersOfSentence} ORDER BY page DESC LIMIT ${most}) AS pages`,
  ),
  countHolders: statement<{ count: number }>(sql`SELECT count(*) ${holdersOfSentence}`),
};

const isOwn = sql`collection = ${collection} AND page = ${page}`;

/** A row is found through its whole key, whatever the planner thinks of a join. */
const deleting = (table: SQL, rows: SQL, condition: SQL): Statement =>
  statement(sql`DELETE FROM ${table} WHERE ctid = ANY (ARRAY(
    SELECT (SELECT ctid FROM ${table} AS own WHERE ${isOwn} AND ${condition}) FROM ${rows}))`);

export const indexing = {
  insertShingles: statement(
    sql`INSERT INTO ${shingles} (collection, hash, words, page) SELECT ${collection}, unnest(${keys}), ${words}, ${page}`,
  ),
  insertSentences: statement(
    sql`INSERT INTO ${sentences} (collection, hash, site, page) SELECT ${collection}, unnest(${keys}), ${site}, ${page}`,
  ),
  insertSignatures: statement(
    sql`INSERT INTO ${signatures} (collection, kind, hash, page) SELECT ${collection}, kind, hash, ${page} FROM ${kindsAndHashes}`,
  ),
  deleteShingles: deleting(sql`${shingles}`, sql`unnest(${keys}) AS sought`, sql`hash = sought AND words = ${words}`),
  deleteSentences: deleting(sql`${sentences}`, sql`unnest(${keys}) AS sought`, sql`hash = sought AND site = ${site}`),
  deleteSignatures: deleting(
    sql`${signatures}`,
    kindsAndHashes,
    sql`own.kind = signed.kind AND own.hash = signed.hash`,
  ),
};
