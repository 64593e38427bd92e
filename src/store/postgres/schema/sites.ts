// After a change here, run `npm run db:generate:postgres`.
import { doublePrecision, index, integer, json, pgTable, primaryKey, uniqueIndex } from 'drizzle-orm/pg-core';
import type { Outcome } from '../../../contract/scan.js';
import type { Alternate } from '../../../core/extract/indexing/indexing.js';
import type { MissingPage } from '../../../core/pages/soft-404.js';
import { bytes, instant, long, nameKey, rowId, text } from '../columns.js';

export const addresses = pgTable(
  'addresses',
  {
    rowId: rowId(),
    collection: integer('collection').notNull(),
    url: text('url').notNull(),
    /** The source of the scan that last listed it. */
    listedBy: text('listed_by'),
    outcome: text('outcome').$type<Outcome>().notNull(),
    redirectsTo: text('redirects_to'),
    /** Those that its sitemap gives it. */
    alternates: json('alternates').$type<Alternate[]>(),
  },
  (table) => [uniqueIndex('addresses_by_url').on(table.collection, ...nameKey('url'))],
);

/** Apart from `contents`, so that ranking a site reads none of its texts. */
export const pageReferences = pgTable(
  'page_references',
  { page: long('page').primaryKey(), collection: integer('collection').notNull(), packed: bytes('packed').notNull() },
  (table) => [index('page_references_by_collection').on(table.collection)],
);

export const robotsFiles = pgTable(
  'robots_files',
  {
    rowId: rowId(),
    collection: integer('collection').notNull(),
    origin: text('origin').notNull(),
    fetchedAt: instant('fetched_at').notNull(),
    bytes: bytes('bytes').notNull(),
  },
  (table) => [uniqueIndex('robots_files_by_origin').on(table.collection, ...nameKey('origin'))],
);

/** What each origin answered for an address that cannot exist. */
export const probes = pgTable(
  'probes',
  {
    rowId: rowId(),
    collection: integer('collection').notNull(),
    origin: text('origin').notNull(),
    fetchedAt: instant('fetched_at').notNull(),
    /** Null if it answered with an error, as it should. */
    page: json('page').$type<MissingPage>(),
  },
  (table) => [uniqueIndex('probes_by_origin').on(table.collection, ...nameKey('origin'))],
);

/** `overlaps` is a reserved word. */
export const overlapping = pgTable(
  'overlapping',
  { page: long('page').notNull(), collection: integer('collection').notNull() },
  (table) => [primaryKey({ columns: [table.collection, table.page] })],
);

export const choices = pgTable(
  'choices',
  {
    rowId: rowId(),
    collection: integer('collection').notNull(),
    page: text('page').notNull(),
    pin: instant('pin'),
    acceptance: text('acceptance'),
  },
  (table) => [uniqueIndex('choices_by_page').on(table.collection, ...nameKey('page'))],
);

export const successors = pgTable(
  'successors',
  { rowId: rowId(), collection: integer('collection').notNull(), url: text('url').notNull(), target: text('target') },
  (table) => [uniqueIndex('successors_by_url').on(table.collection, ...nameKey('url'))],
);

/** The figures come from users' files, and their sums must not overflow. */
export const traffic = pgTable(
  'traffic',
  {
    rowId: rowId(),
    views: doublePrecision('views').notNull().default(0),
    crawls: doublePrecision('crawls').notNull().default(0),
    variantCrawls: doublePrecision('variant_crawls').notNull().default(0),
    clicks: doublePrecision('clicks'),
    impressions: doublePrecision('impressions'),
    collection: integer('collection').notNull(),
    url: text('url').notNull(),
  },
  (table) => [uniqueIndex('traffic_by_url').on(table.collection, ...nameKey('url'))],
);

/** The logged requests that are counted in `traffic`. In order of time, so that a log is appended. */
export const requestMarks = pgTable(
  'request_marks',
  { second: long('second').notNull(), hash: long('hash').notNull(), collection: integer('collection').notNull() },
  (table) => [primaryKey({ columns: [table.collection, table.second, table.hash] })],
);
