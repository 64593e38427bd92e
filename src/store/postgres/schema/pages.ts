// After a change here, run `npm run db:generate:postgres`.
// JSON is kept as `json`: `jsonb` would refuse U+0000, and give an object's fields back in another order.
import { sql } from 'drizzle-orm';
import {
  boolean,
  doublePrecision,
  index,
  integer,
  json,
  pgTable,
  primaryKey,
  smallint,
  uniqueIndex,
} from 'drizzle-orm/pg-core';
import type { Settings } from '../../../contract/settings.js';
import type { Alternate } from '../../../core/extract/indexing/indexing.js';
import type { Markup } from '../../../core/extract/markup.js';
import type { Stretch } from '../../../core/fingerprint/stretches.js';
import type { TemplateRanges } from '../../../core/template/ranges.js';
import type { MatcherState } from '../../collections.js';
import type { PackedKeyword } from '../../packing.js';
import type { NewPage, Staleness } from '../../pages.js';
import { apart, bytes, headOf, long, nameKey, text } from '../columns.js';

export const collections = pgTable('collections', {
  key: integer('key').primaryKey().generatedAlwaysAsIdentity(),
  name: text('name').notNull().unique(),
  pages: long('pages').notNull().default(0),
  revision: long('revision').notNull().default(0),
  lastChange: long('last_change').notNull().default(0),
  methodVersion: integer('method_version').notNull(),
  settings: json('settings').$type<Partial<Settings>>().notNull(),
  matchers: json('matchers').$type<MatcherState>().notNull().default({}),
});

export const pages = pgTable(
  'pages',
  {
    key: long('key').primaryKey().generatedAlwaysAsIdentity(),
    /** Null in a page's first version. */
    firstKey: long('first_key'),
    views: doublePrecision('views'),
    linkShare: doublePrecision('link_share').notNull(),
    collection: integer('collection').notNull(),
    words: integer('words').notNull(),
    ownShingles: integer('own_shingles').notNull(),
    stale: smallint('stale').$type<Staleness>().notNull().default(0),
    sampled: boolean('sampled').notNull().default(false),
    noindex: boolean('noindex').notNull(),
    id: text('id').notNull(),
    url: text('url'),
    title: text('title'),
    lang: text('lang').notNull(),
    publishedAt: text('published_at'),
    digest: text('digest').notNull(),
    canonical: text('canonical'),
    templateRanges: json('mask').$type<TemplateRanges>(),
    headline: text('headline'),
    doubtful: json('doubtful').$type<Stretch[]>().notNull().default([]),
    vocabulary: text('vocabulary').notNull().default(''),
    markup: json('markup').$type<Markup>().notNull().default({}),
  },
  (table) => [
    uniqueIndex('pages_by_id').on(table.collection, ...nameKey('id')),
    index('pages_by_url')
      .on(apart('collection'), headOf(sql`url`))
      .where(sql`url IS NOT NULL`),
    index('pages_sampled')
      .on(apart('collection'))
      .where(sql`sampled`),
    index('pages_stale')
      .on(apart('collection'), table.stale, apart('key'))
      .where(sql`stale > 0`),
    index('pages_expiring')
      .on(sql`(markup ->> 'unavailableAfter')`)
      .where(sql`NOT noindex AND markup ->> 'unavailableAfter' IS NOT NULL`),
  ],
);

/** The bulk of each page, apart from `pages` so that lists and clusters read little. */
export const contents = pgTable('contents', {
  page: long('page').primaryKey(),
  segmentCount: integer('segment_count').notNull(),
  summaryBytes: integer('summary_bytes').notNull(),
  truncated: boolean('truncated').notNull(),
  cameAsHtml: boolean('came_as_html').notNull(),
  keywords: json('keywords').$type<PackedKeyword[]>().notNull(),
  stated: json('stated').$type<NewPage['stated']>().notNull(),
  ignored: json('ignored').$type<Stretch[]>().notNull(),
  hreflang: json('hreflang').$type<Alternate[]>().notNull(),
  segments: bytes('segments').notNull(),
  /** Those under which it has rows, like `sentences`. Kept so that the rows can be deleted whatever version made them. */
  shingles: bytes('shingles').notNull(),
  sentences: bytes('sentences').notNull(),
  /** Its summary and then its text, deflated together. */
  text: bytes('text').notNull(),
  html: bytes('html'),
});

/** The latest changes to each collection's pages, by which cached clusters are brought up to date. */
export const changes = pgTable(
  'changes',
  { key: long('key').notNull(), page: long('page').notNull(), collection: integer('collection').notNull() },
  (table) => [primaryKey({ columns: [table.collection, table.key] })],
);

/** A large collection's clusters under its own settings, as of one revision. */
export const rankings = pgTable('rankings', {
  revision: long('revision').notNull(),
  lastChange: long('last_change'),
  collection: integer('collection').primaryKey(),
  rule: text('rule').notNull(),
  packed: bytes('packed').notNull(),
});

/** Pairs of pages from the similarity floor upwards, each once, the lower key first. */
export const pairs = pgTable(
  'pairs',
  {
    low: long('low').notNull(),
    high: long('high').notNull(),
    similarity: doublePrecision('similarity').notNull(),
    collection: integer('collection').notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.collection, table.low, table.high] }),
    index('pairs_by_high').on(table.high),
    index('pairs_by_similarity').on(apart('collection'), table.similarity),
  ],
);
