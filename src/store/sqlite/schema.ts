// After a change here, run `npm run db:generate`. A table with a composite primary key is made WITHOUT ROWID.
import { sql } from 'drizzle-orm';
import { blob, index, integer, primaryKey, real, sqliteTable, text, uniqueIndex } from 'drizzle-orm/sqlite-core';
import type { Settings } from '../../contract/settings.js';
import type { Keyword } from '../../fingerprint/keywords.js';
import type { NewPage } from '../store.js';

export const collections = sqliteTable('collections', {
  key: integer('key').primaryKey({ autoIncrement: true }),
  name: text('name').notNull().unique(),
  pages: integer('pages').notNull().default(0),
  revision: integer('revision').notNull().default(0),
  settings: text('settings', { mode: 'json' }).$type<Partial<Settings>>().notNull(),
});

export const pages = sqliteTable(
  'pages',
  {
    key: integer('key').primaryKey({ autoIncrement: true }),
    collection: integer('collection').notNull(),
    id: text('id').notNull(),
    url: text('url'),
    title: text('title'),
    lang: text('lang').notNull(),
    words: integer('words').notNull(),
    publishedAt: text('published_at'),
    views: real('views'),
    digest: text('digest').notNull(),
    sampled: integer('sampled', { mode: 'boolean' }).notNull().default(false),
  },
  (table) => [
    uniqueIndex('pages_by_id').on(table.collection, table.id),
    index('pages_by_url')
      .on(table.collection, table.url)
      .where(sql`url IS NOT NULL`),
    index('pages_sampled')
      .on(table.collection)
      .where(sql`sampled = 1`),
  ],
);

/** The bulk of each page, apart from `pages` so that lists and clusters read little. The largest columns come last. */
export const contents = sqliteTable('contents', {
  page: integer('page').primaryKey(),
  methodVersion: integer('method_version').notNull(),
  truncated: integer('truncated', { mode: 'boolean' }).notNull(),
  segmentCount: integer('segment_count').notNull(),
  keywords: text('keywords', { mode: 'json' }).$type<Keyword[]>().notNull(),
  stated: text('stated', { mode: 'json' }).$type<NewPage['stated']>().notNull(),
  summary: text('summary').notNull(),
  segments: blob('segments', { mode: 'buffer' }).notNull(),
  // Kept, not derived again, so that a page's index rows can be deleted whatever version made them.
  shingles: blob('shingles', { mode: 'buffer' }).notNull(),
  text: blob('text', { mode: 'buffer' }).notNull(),
  html: blob('html', { mode: 'buffer' }),
});

/** A shingle's holders are in order of length, so that near-identical pages are neighbours among thousands. */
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

/** The MD5s of the variants and the segments. */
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

/** Pairs of pages from the similarity floor upwards, each once, the lower key first. */
export const pairs = sqliteTable(
  'pairs',
  {
    collection: integer('collection').notNull(),
    low: integer('low').notNull(),
    high: integer('high').notNull(),
    similarity: real('similarity').notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.collection, table.low, table.high] }),
    index('pairs_by_high').on(table.collection, table.high, table.similarity),
    index('pairs_by_similarity').on(table.collection, table.similarity),
  ],
);
