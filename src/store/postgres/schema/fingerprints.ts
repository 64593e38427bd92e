// After a change here, run `npm run db:generate:postgres`.
// Wide columns come first, so that none is padded.
import { boolean, integer, json, pgTable, primaryKey, smallint, uuid } from 'drizzle-orm/pg-core';
import { long, text } from '../columns.js';

const holding = {
  hash: long('hash').notNull(),
  page: long('page').notNull(),
  collection: integer('collection').notNull(),
};

/** The pages of frequent shingles. A shingle's pages are in order of length, so that near-identical pages are neighbours among thousands. */
export const shingles = pgTable('shingles', { ...holding, words: integer('words').notNull() }, (table) => [
  primaryKey({ name: 'shingles_pk', columns: [table.collection, table.hash, table.words, table.page] }),
]);

/** Which pages of which site hold each frequent sentence. */
export const sentences = pgTable('sentences', { ...holding, site: integer('site').notNull() }, (table) => [
  primaryKey({ name: 'sentences_pk', columns: [table.collection, table.hash, table.site, table.page] }),
]);

/** The MD5s of the variants and the segments that pages share. A `uuid` is the type of exactly 16 bytes. */
export const signatures = pgTable(
  'signatures',
  { ...holding, hash: uuid('hash').notNull(), kind: smallint('kind').notNull() },
  (table) => [primaryKey({ name: 'signatures_pk', columns: [table.collection, table.kind, table.hash, table.page] })],
);

/** The sentences that enough pages of a site hold to be its template, each with the sample of pages that decides it. */
export const repeats = pgTable(
  'repeats',
  {
    hash: long('hash').notNull(),
    pages: long('pages').notNull(),
    collection: integer('collection').notNull(),
    site: integer('site').notNull(),
    isTemplate: boolean('is_template').notNull(),
    sample: json('witnesses').$type<number[]>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.collection, table.hash, table.site] })],
);

/** The blocks of which a user said that they are, or are not, template. */
export const rulings = pgTable(
  'rulings',
  {
    collection: integer('collection').notNull(),
    id: text('id').notNull(),
    isTemplate: boolean('is_template').notNull(),
    site: text('site'),
    text: text('text').notNull(),
  },
  (table) => [primaryKey({ columns: [table.collection, table.id] })],
);

export const ruledSentences = pgTable(
  'ruled_sentences',
  {
    hash: long('hash').notNull(),
    collection: integer('collection').notNull(),
    isTemplate: boolean('is_template').notNull(),
    ruling: text('ruling').notNull(),
  },
  (table) => [primaryKey({ columns: [table.collection, table.hash, table.ruling] })],
);
