import { index, integer, json, pgTable } from 'drizzle-orm/pg-core';
import type { Embedding } from '../../embeddings.js';
import { bytes, long, text } from '../columns.js';

export const embeddings = pgTable(
  'embeddings',
  {
    key: long('key').primaryKey().generatedAlwaysAsIdentity(),
    page: long('page').notNull().unique(),
    collection: integer('collection').notNull(),
    model: text('model').notNull(),
    resemblances: json('resemblances').$type<Embedding['resemblances']>(),
    signs: bytes('signs').notNull(),
  },
  (table) => [index('embeddings_by_model').on(table.collection, table.model, table.key)],
);

export const sentenceVectors = pgTable('sentence_vectors', {
  page: long('page').primaryKey(),
  sentences: json('sentences').$type<Embedding['sentences']>().notNull(),
  vectors: bytes('vectors').notNull(),
});
