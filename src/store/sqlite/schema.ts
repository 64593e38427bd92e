// After a change here, run `npm run db:generate`. A table with a composite primary key is made WITHOUT ROWID.
import { sql } from 'drizzle-orm';
import { blob, index, integer, primaryKey, real, sqliteTable, text, uniqueIndex } from 'drizzle-orm/sqlite-core';
import type { Settings } from '../../contract/settings.js';
import type { Alternate } from '../../extract/indexing.js';
import type { Keyword } from '../../fingerprint/keywords.js';
import type { Stretch } from '../../fingerprint/stretches.js';
import type { Mask } from '../../match/template.js';
import type { NewPage, Staleness } from '../store.js';

export const collections = sqliteTable('collections', {
  key: integer('key').primaryKey({ autoIncrement: true }),
  name: text('name').notNull().unique(),
  pages: integer('pages').notNull().default(0),
  revision: integer('revision').notNull().default(0),
  methodVersion: integer('method_version').notNull().default(1),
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
    stale: integer('stale').$type<Staleness>().notNull().default(0),
    mask: text('mask', { mode: 'json' }).$type<Mask>(),
    linkShare: real('link_share').notNull().default(0),
    canonical: text('canonical'),
    noindex: integer('noindex', { mode: 'boolean' }).notNull().default(false),
    /** Null in a page's first version. */
    firstKey: integer('first_key'),
  },
  (table) => [
    uniqueIndex('pages_by_id').on(table.collection, table.id),
    index('pages_by_url')
      .on(table.collection, table.url)
      .where(sql`url IS NOT NULL`),
    index('pages_sampled')
      .on(table.collection)
      .where(sql`sampled = 1`),
    index('pages_stale')
      .on(table.collection, table.stale)
      .where(sql`stale > 0`),
  ],
);

/** The bulk of each page, apart from `pages` so that lists and clusters read little. */
export const contents = sqliteTable('contents', {
  page: integer('page').primaryKey(),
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
  ignored: text('ignored', { mode: 'json' }).$type<Stretch[]>(),
  sentences: blob('sentences', { mode: 'buffer' }),
  hreflang: text('hreflang', { mode: 'json' }).$type<Alternate[]>(),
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

/** Which pages of which site hold each sentence. */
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

/** The sentences that enough pages of a site hold to be its template, if those pages otherwise differ. */
export const repeats = sqliteTable(
  'repeats',
  {
    collection: integer('collection').notNull(),
    hash: integer('hash').notNull(),
    site: integer('site').notNull(),
    pages: integer('pages').notNull(),
    isTemplate: integer('is_template', { mode: 'boolean' }).notNull(),
    witnesses: text('witnesses', { mode: 'json' }).$type<number[]>().notNull(),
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
