// After a change here, run `npm run db:generate`. A table with a composite primary key is made WITHOUT ROWID.
import { sql } from 'drizzle-orm';
import { blob, index, integer, primaryKey, real, sqliteTable, text, uniqueIndex } from 'drizzle-orm/sqlite-core';
import type { Settings } from '../../../contract/settings.js';
import type { Alternate } from '../../../core/extract/indexing/indexing.js';
import type { Markup } from '../../../core/extract/markup.js';
import type { Stretch } from '../../../core/fingerprint/stretches.js';
import type { TemplateRanges } from '../../../core/template/ranges.js';
import type { MatcherState } from '../../collections.js';
import type { PackedKeyword } from '../../packing.js';
import type { NewPage, Staleness } from '../../pages.js';

export const collections = sqliteTable('collections', {
  key: integer('key').primaryKey({ autoIncrement: true }),
  name: text('name').notNull().unique(),
  pages: integer('pages').notNull().default(0),
  revision: integer('revision').notNull().default(0),
  methodVersion: integer('method_version').notNull().default(1),
  settings: text('settings', { mode: 'json' }).$type<Partial<Settings>>().notNull(),
  matchers: text('matchers', { mode: 'json' }).$type<MatcherState>().notNull().default({}),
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
    templateRanges: text('mask', { mode: 'json' }).$type<TemplateRanges>(),
    linkShare: real('link_share').notNull().default(0),
    canonical: text('canonical'),
    noindex: integer('noindex', { mode: 'boolean' }).notNull().default(false),
    /** Null in a page's first version. */
    firstKey: integer('first_key'),
    ownShingles: integer('own_shingles').notNull().default(0),
    headline: text('headline'),
    doubtful: text('doubtful', { mode: 'json' }).$type<Stretch[]>().notNull().default([]),
    vocabulary: text('vocabulary').notNull().default(''),
    markup: text('markup', { mode: 'json' }).$type<Markup>().notNull().default({}),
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
    index('pages_expiring')
      .on(sql`markup ->> 'unavailableAfter'`)
      .where(sql`NOT noindex AND markup ->> 'unavailableAfter' IS NOT NULL`),
  ],
);

/** The bulk of each page, apart from `pages` so that lists and clusters read little. */
export const contents = sqliteTable('contents', {
  page: integer('page').primaryKey(),
  truncated: integer('truncated', { mode: 'boolean' }).notNull(),
  segmentCount: integer('segment_count').notNull(),
  keywords: text('keywords', { mode: 'json' }).$type<PackedKeyword[]>().notNull(),
  stated: text('stated', { mode: 'json' }).$type<NewPage['stated']>().notNull(),
  segments: blob('segments', { mode: 'buffer' }).notNull(),
  /** Those under which it has rows, like `sentences`. Kept so that the rows can be deleted whatever version made them. */
  shingles: blob('shingles', { mode: 'buffer' }).notNull(),
  /** Its summary and then its text, deflated together: a summary mostly repeats the text's start. */
  text: blob('text', { mode: 'buffer' }).notNull(),
  html: blob('html', { mode: 'buffer' }),
  ignored: text('ignored', { mode: 'json' }).$type<Stretch[]>(),
  sentences: blob('sentences', { mode: 'buffer' }),
  hreflang: text('hreflang', { mode: 'json' }).$type<Alternate[]>(),
  summaryBytes: integer('summary_bytes').notNull().default(0),
});

/** The latest changes to pages, by which cached clusters are brought up to date. */
export const changes = sqliteTable('changes', {
  key: integer('key').primaryKey(),
  collection: integer('collection').notNull(),
  /** Null for a change that bears on every page. */
  page: integer('page'),
});

/** A large collection's clusters under its own settings, as of one revision. */
export const rankings = sqliteTable('rankings', {
  collection: integer('collection').primaryKey(),
  rule: text('rule').notNull(),
  revision: integer('revision').notNull(),
  lastChange: integer('last_change'),
  packed: blob('packed', { mode: 'buffer' }).notNull(),
});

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
