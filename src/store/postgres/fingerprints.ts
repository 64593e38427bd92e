// A page's postings are one array under a GIN index. A fingerprint is marked as frequent by having rows.
import { sql, type SQL, type Table } from 'drizzle-orm';
import { nothingFound, type Fingerprints, type Found, type Index } from '../shared/index-tables.js';
import type { Transaction } from '../shared/transaction.js';
import { postgresIndexRows } from './index-rows.js';
import { sentences, shingles, signatures } from './schema/fingerprints.js';
import { pages } from './schema/pages.js';
import { postings } from './schema/postings.js';
import { collection, page, statement, typed } from './statement.js';

interface Kind {
  name: keyof Fingerprints;
  type: string;
  table: Table;
  /** Of the fingerprint `one`: what finds its rows in the order of their index, and its hash as a number. */
  isRow: SQL;
  hash: SQL;
}

const KINDS: Kind[] = [
  { name: 'shingles', type: 'bigint[]', table: shingles, isRow: sql`hash = one ORDER BY words`, hash: sql`one` },
  { name: 'sentences', type: 'bigint[]', table: sentences, isRow: sql`hash = one ORDER BY site`, hash: sql`one` },
  {
    name: 'signatures',
    type: 'text[]',
    table: signatures,
    isRow: sql`kind = left(one, 1)::smallint AND hash = substr(one, 2)::uuid ORDER BY page`,
    hash: sql`('x' || left(one, 14))::bit(56)::bigint`,
  },
];

/** Joins a query for each kind. A key is shifted by its collection, so that the same pages keep apart. Stored: never change it. */
const ofEachKind = (query: (kind: Kind & { list: SQL; key: SQL }) => SQL): SQL =>
  sql.join(
    KINDS.map((kind, code) => {
      const key = sql`4 * (${kind.hash} + ${collection} * 268435459::bigint) + ${sql.raw(String(code))}`;
      return query({ ...kind, list: sql`unnest(${typed(kind.name, kind.type)})`, key });
    }),
    sql` UNION ALL `,
  );

const find = statement<{ kind: keyof Fingerprints; place: number; pages: number[] | null }>(
  ofEachKind(
    ({ name, table, isRow, list, key }) => sql`
    SELECT ${sql.raw(`'${name}'`)} AS kind, place - 1 AS place, pages FROM ${list} WITH ORDINALITY AS sought (one, place),
      LATERAL (SELECT CASE WHEN (SELECT true FROM ${table} WHERE collection = ${collection} AND ${isRow} LIMIT 1) IS NULL
        THEN ARRAY(SELECT page FROM ${postings} WHERE keys @> ARRAY[${key}] AND collection = ${collection})
      END AS pages OFFSET 0) AS found
    WHERE pages IS DISTINCT FROM '{}'`,
  ),
);

/** A GIN index has no other kind of scan, and the other statements must not use it. */
const [allowBitmaps, denyBitmaps] = ['on', 'off'].map((to) =>
  statement(sql.raw(`SET LOCAL enable_bitmapscan = ${to}`)),
);

const post = statement(sql`INSERT INTO ${postings} (collection, page, keys)
  VALUES (${collection}, ${page}, ARRAY(${ofEachKind(({ list, key }) => sql`SELECT ${key} FROM ${list} AS one`)}))`);

const deleteOfPage = statement(sql`DELETE FROM ${postings} WHERE page = ${page}`);
const deleteAll = statement(
  sql`DELETE FROM ${postings} WHERE page = ANY (ARRAY(SELECT key FROM ${pages} WHERE collection = ${collection}))`,
);

const isEmpty = (fingerprints: Fingerprints): boolean => KINDS.every(({ name }) => fingerprints[name].length === 0);

export const postgresIndex = (tx: Transaction): Index => ({
  sharesKeys: false,
  async find(collection, sought) {
    const found = nothingFound();
    if (isEmpty(sought)) return found;
    const values = { collection, ...sought };
    const [, rows] = await Promise.all([tx.send(allowBitmaps), tx.all(find, values), tx.send(denyBitmaps)]);
    for (const { kind, place, pages } of rows) {
      const [into, hash]: [Found<number | string>, number | string] = [found[kind], sought[kind][place]];
      if (pages === null) into.marked.push(hash);
      else into.posted.set(hash, { postings: pages.length, pages: [...new Set(pages)].sort((a, b) => a - b) });
    }
    return found;
  },
  async post(collection, page, held) {
    if (!isEmpty(held)) await tx.send(post, { collection, page, ...held });
  },
  deletePostings: (page) => tx.send(deleteOfPage, { page }),
  deleteAllPostings: (collection) => tx.send(deleteAll, { collection }),
  rows: postgresIndexRows(tx),
});
