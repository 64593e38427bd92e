import { blob, index, integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Embedding } from '../../embeddings.js';

export const embeddings = sqliteTable(
  'embeddings',
  {
    key: integer('key').primaryKey({ autoIncrement: true }),
    page: integer('page').notNull().unique(),
    collection: integer('collection').notNull(),
    model: text('model').notNull(),
    resemblances: text('resemblances', { mode: 'json' }).$type<Embedding['resemblances']>(),
    signs: blob('signs', { mode: 'buffer' }).notNull(),
  },
  (table) => [index('embeddings_by_model').on(table.collection, table.model)],
);

/** The bulk of each embedding, apart so that loading the index reads little. */
export const sentenceVectors = sqliteTable('sentence_vectors', {
  page: integer('page').primaryKey(),
  sentences: text('sentences', { mode: 'json' }).$type<Embedding['sentences']>().notNull(),
  vectors: blob('vectors', { mode: 'buffer' }).notNull(),
});
