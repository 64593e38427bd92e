import { eq, sql } from 'drizzle-orm';
import type { EmbeddingWriter } from '../embeddings.js';
import { Stale } from '../pages.js';
import type { Engine } from './engine.js';
import { after, columnsWithout, given, inCollection, insertInto, limit, page, pick } from './sql.js';
import { only, sendEach, type Queries, type SqlQuery } from './transaction.js';

const ofModel = sql`${inCollection} AND model = ${given('model')}`;

const queries = {
  count: ({ embeddings }) => sql<{ value: number }>`SELECT count(*) AS value FROM ${embeddings} WHERE ${ofModel}`,
  lacking: ({ db, pages, embeddings, follows, byName }) =>
    db
      .select(pick(pages, 'key', 'id'))
      .from(pages)
      .where(
        sql`${inCollection} AND ${follows(pages.id, after)} AND stale = ${Stale.Nothing}
          AND NOT EXISTS (SELECT 1 FROM ${embeddings} WHERE page = ${pages}.key AND model = ${given('model')})`,
      )
      .orderBy(byName(pages.id))
      .limit(limit),
  signs: ({ db, embeddings }) =>
    db
      .select(pick(embeddings, 'key', 'page', 'signs'))
      .from(embeddings)
      .where(sql`${ofModel} AND key > ${after}`)
      .orderBy(embeddings.key)
      .limit(limit),
  vectors: ({ db, sentenceVectors, embeddings }) =>
    db
      .select(columnsWithout(sentenceVectors))
      .from(sentenceVectors)
      .where(sql`page = (SELECT page FROM ${embeddings} WHERE key = ${given('key')})`),
  resemblances: ({ db, embeddings }) =>
    db
      .select(pick(embeddings, 'page', 'resemblances'))
      .from(embeddings)
      .where(sql`${ofModel} AND resemblances IS NOT NULL`),
  insert: ({ embeddings }) => insertInto(embeddings, columnsWithout(embeddings, 'key')),
  insertVectors: ({ sentenceVectors }) => insertInto(sentenceVectors),
} satisfies Queries;

export const deleteEmbedding: SqlQuery[] = [
  ({ db, embeddings }) => db.delete(embeddings).where(eq(embeddings.page, page)),
  ({ db, sentenceVectors }) => db.delete(sentenceVectors).where(eq(sentenceVectors.page, page)),
];

export const embeddingRecords = ({ tx }: Engine): EmbeddingWriter => ({
  count: (collection, model) => only(tx.all(queries.count, { collection, model })),
  lacking: (collection, model, after, limit) => tx.all(queries.lacking, { collection, model, after, limit }),
  signs: (collection, model, after, limit) => tx.all(queries.signs, { collection, model, after, limit }),
  vectors: (key) => tx.first(queries.vectors, { key }),
  async resemblances(collection, model) {
    const rows = await tx.all(queries.resemblances, { collection, model });
    return rows.map(({ page, resemblances }) => ({ page, resemblances: resemblances ?? [] }));
  },
  put: (collection, model, { resemblances, signs, vectors, ...embedding }) =>
    sendEach(tx, [...deleteEmbedding, queries.insert, queries.insertVectors], {
      ...{ ...embedding, collection, model, signs: Buffer.from(signs), vectors: Buffer.from(vectors) },
      resemblances: resemblances.length === 0 ? null : resemblances,
    }),
});
