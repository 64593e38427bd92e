// After a change here, run `npm run db:generate`.
import { blob, index, integer, primaryKey, sqliteTable, text, uniqueIndex } from 'drizzle-orm/sqlite-core';
import type { Outcome } from '../../../contract/scan.js';
import type { Alternate } from '../../../core/extract/indexing/indexing.js';
import type { MissingPage } from '../../../core/pages/soft-404.js';

export const addresses = sqliteTable(
  'addresses',
  {
    collection: integer('collection').notNull(),
    url: text('url').notNull(),
    /** The source of the scan that last listed it. */
    listedBy: text('listed_by'),
    outcome: text('outcome').$type<Outcome>().notNull(),
    redirectsTo: text('redirects_to'),
    /** Those that its sitemap gives it. */
    alternates: text('alternates', { mode: 'json' }).$type<Alternate[]>(),
  },
  (table) => [primaryKey({ columns: [table.collection, table.url] })],
);

/** Apart from `contents`, so that ranking a site reads none of its texts. */
export const pageReferences = sqliteTable(
  'page_references',
  {
    page: integer('page').primaryKey(),
    collection: integer('collection').notNull(),
    packed: blob('packed', { mode: 'buffer' }).notNull(),
  },
  (table) => [index('page_references_by_collection').on(table.collection)],
);

export const robotsFiles = sqliteTable(
  'robots_files',
  {
    rowId: integer('key').primaryKey(),
    collection: integer('collection').notNull(),
    origin: text('origin').notNull(),
    fetchedAt: integer('fetched_at').notNull(),
    bytes: blob('bytes', { mode: 'buffer' }).notNull(),
  },
  (table) => [uniqueIndex('robots_files_by_origin').on(table.collection, table.origin)],
);

/** What each origin answered for an address that cannot exist. */
export const probes = sqliteTable(
  'probes',
  {
    collection: integer('collection').notNull(),
    origin: text('origin').notNull(),
    fetchedAt: integer('fetched_at').notNull(),
    /** Null if it answered with an error, as it should. */
    page: text('page', { mode: 'json' }).$type<MissingPage>(),
  },
  (table) => [primaryKey({ columns: [table.collection, table.origin] })],
);

export const overlapping = sqliteTable(
  'overlaps',
  { collection: integer('collection').notNull(), page: integer('page').notNull() },
  (table) => [primaryKey({ columns: [table.collection, table.page] })],
);

export const choices = sqliteTable(
  'choices',
  {
    collection: integer('collection').notNull(),
    page: text('page').notNull(),
    pin: integer('pin'),
    acceptance: text('acceptance'),
  },
  (table) => [primaryKey({ columns: [table.collection, table.page] })],
);

export const successors = sqliteTable(
  'successors',
  { collection: integer('collection').notNull(), url: text('url').notNull(), target: text('target') },
  (table) => [primaryKey({ columns: [table.collection, table.url] })],
);

export const traffic = sqliteTable(
  'traffic',
  {
    collection: integer('collection').notNull(),
    url: text('url').notNull(),
    views: integer('views').notNull().default(0),
    crawls: integer('crawls').notNull().default(0),
    variantCrawls: integer('variant_crawls').notNull().default(0),
    clicks: integer('clicks'),
    impressions: integer('impressions'),
  },
  (table) => [primaryKey({ columns: [table.collection, table.url] })],
);

/** The logged requests that are counted in `traffic`. In order of time, so that a log is appended. */
export const requestMarks = sqliteTable(
  'request_marks',
  {
    collection: integer('collection').notNull(),
    second: integer('second').notNull(),
    hash: integer('hash').notNull(),
  },
  (table) => [primaryKey({ columns: [table.collection, table.second, table.hash] })],
);
