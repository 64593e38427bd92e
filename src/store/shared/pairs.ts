import { sql } from 'drizzle-orm';
import type { Pair, PairReader, PairWriter } from '../pairs.js';
import type { Engine } from './engine.js';
import { collection, given, inCollection, page } from './sql.js';
import type { Queries, SqlQuery } from './transaction.js';

const isLowOfPair = sql`${inCollection} AND low = ${page}`;

// The orders are those of SQLite's indexes. A tie is sometimes settled by them.
const queries = {
  withLower: ({ pairs, isHighOfPair }) =>
    sql<Pair>`SELECT high AS page, low AS other, similarity FROM ${pairs} WHERE ${isHighOfPair} ORDER BY similarity, low`,
  withHigher: ({ pairs }) =>
    sql<Pair>`SELECT low AS page, high AS other, similarity FROM ${pairs} WHERE ${isLowOfPair} ORDER BY high`,
  from: ({ pairs, apart }) => sql<Pair>`
    SELECT low AS page, high AS other, similarity FROM ${pairs}
    WHERE ${apart('collection')} = ${collection} AND similarity >= ${given('threshold')} ORDER BY similarity, low, high`,
  add: ({ pairs, pairs: { low, high, similarity }, rowValues }) =>
    sql`INSERT INTO ${pairs} (collection, low, high, similarity) ${rowValues(collection, { low, high, similarity })}`,
} satisfies Queries;

/** Those of one page. */
export const deletePairs: SqlQuery[] = [
  ({ db, pairs }) => db.delete(pairs).where(isLowOfPair),
  ({ db, pairs, isHighOfPair }) => db.delete(pairs).where(isHighOfPair),
];

export const pairReader = ({ tx }: Engine): PairReader => ({
  async pairsOf(collection, page) {
    const sides = [queries.withLower, queries.withHigher].map((side) => tx.all(side, { collection, page }));
    return (await Promise.all(sides)).flat();
  },
  pairsFrom: (collection, threshold) => tx.all(queries.from, { collection, threshold }),
});

export const pairWriter = ({ tx, changes }: Engine): Omit<PairWriter, keyof PairReader> => ({
  async addPairs(collection, pairs) {
    const rows = pairs.map(({ page, other, similarity }) => ({
      low: Math.min(page, other),
      high: Math.max(page, other),
      similarity,
    }));
    await tx.sendRows(queries.add, { collection }, rows);
    for (const page of new Set(pairs.map((pair) => pair.page))) changes.add(collection, page);
  },
});
