// After a change here, run `npm run db:generate`.
import { blob, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core';

/** The pages of frequent shingles. A shingle's pages are in order of length, so that near-identical pages are neighbours among thousands. */
export const shingles = sqliteTable(
  'shingles',
  {
    collection: integer('collection').notNull(),
    hash: integer('hash').notNull(),
    words: integer('words').notNull(),
    page: integer('page').notNull(),
  },
  (table) => [primaryKey({ columns: [table.collection, table.hash, table.words, table.page] })],
);

/** Which pages of which site hold each frequent sentence. */
export const sentences = sqliteTable(
  'sentences',
  {
    collection: integer('collection').notNull(),
    hash: integer('hash').notNull(),
    site: integer('site').notNull(),
    page: integer('page').notNull(),
  },
  (table) => [primaryKey({ columns: [table.collection, table.hash, table.site, table.page] })],
);

/** The MD5s of the variants and the segments that pages share. */
export const signatures = sqliteTable(
  'signatures',
  {
    collection: integer('collection').notNull(),
    kind: integer('kind').notNull(),
    hash: blob('hash', { mode: 'buffer' }).notNull(),
    page: integer('page').notNull(),
  },
  (table) => [primaryKey({ columns: [table.collection, table.kind, table.hash, table.page] })],
);

/** The sentences that enough pages of a site hold to be its template, each with the sample of pages that decides it. */
export const repeats = sqliteTable(
  'repeats',
  {
    collection: integer('collection').notNull(),
    hash: integer('hash').notNull(),
    site: integer('site').notNull(),
    pages: integer('pages').notNull(),
    isTemplate: integer('is_template', { mode: 'boolean' }).notNull(),
    sample: text('witnesses', { mode: 'json' }).$type<number[]>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.collection, table.hash, table.site] })],
);

/** The blocks of which a user said that they are, or are not, template. */
export const rulings = sqliteTable(
  'rulings',
  {
    collection: integer('collection').notNull(),
    id: text('id').notNull(),
    isTemplate: integer('is_template', { mode: 'boolean' }).notNull(),
    site: text('site'),
    text: text('text').notNull(),
  },
  (table) => [primaryKey({ columns: [table.collection, table.id] })],
);

export const ruledSentences = sqliteTable(
  'ruled_sentences',
  {
    collection: integer('collection').notNull(),
    hash: integer('hash').notNull(),
    ruling: text('ruling').notNull(),
    isTemplate: integer('is_template', { mode: 'boolean' }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.collection, table.hash, table.ruling] })],
);
