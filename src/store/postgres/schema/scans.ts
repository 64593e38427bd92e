// After a change here, run `npm run db:generate:postgres`.
import { sql } from 'drizzle-orm';
import { boolean, index, integer, json, pgTable, uniqueIndex } from 'drizzle-orm/pg-core';
import type { Outcome, ScanStatus } from '../../../contract/scan.js';
import type { ScanPlan, ScanProgress, StoredScan, Via } from '../../scans.js';
import { apart, bytes, instant, long, nameKey, rowId, text } from '../columns.js';

export const scans = pgTable(
  'scans',
  {
    key: long('key').primaryKey().generatedAlwaysAsIdentity(),
    collection: integer('collection').notNull(),
    id: text('id').notNull(),
    status: text('status').$type<ScanStatus>().notNull(),
    runner: text('runner').$type<StoredScan['runner']>().notNull(),
    plan: json('plan').$type<ScanPlan>().notNull(),
    credentials: json('credentials').$type<Record<string, string>>(),
    holder: text('holder'),
    heldUntil: instant('held_until').notNull(),
    progress: json('progress').$type<ScanProgress>().notNull(),
    createdAt: instant('created_at').notNull(),
    startedAt: instant('started_at'),
    finishedAt: instant('finished_at'),
  },
  (table) => [
    uniqueIndex('scans_by_id').on(table.collection, table.id),
    index('scans_in_order').on(apart('collection'), apart('key')),
    index('scans_unfinished')
      .on(table.runner, apart('key'))
      .where(sql`finished_at IS NULL`),
  ],
);

/** Every page URL that a scan found. The pending ones are its queue. */
export const scanUrls = pgTable(
  'scan_urls',
  {
    rowId: rowId(),
    scan: long('scan').notNull(),
    place: long('place').notNull(),
    depth: integer('depth').notNull(),
    url: text('url').notNull(),
    via: text('via').$type<Via>().notNull(),
    outcome: text('outcome').$type<Outcome>().notNull(),
    detail: text('detail'),
    foundIn: text('found_in'),
    lastmod: text('lastmod'),
  },
  (table) => [
    uniqueIndex('scan_urls_by_url').on(table.scan, ...nameKey('url')),
    index('scan_urls_pending')
      .on(apart('scan'), table.place)
      .where(sql`outcome = 'pending'`),
  ],
);

export const scanSitemaps = pgTable(
  'scan_sitemaps',
  {
    rowId: rowId(),
    scan: long('scan').notNull(),
    place: long('place').notNull(),
    depth: integer('depth').notNull(),
    isRead: boolean('is_read').notNull().default(false),
    url: text('url').notNull(),
  },
  (table) => [
    uniqueIndex('scan_sitemaps_by_url').on(table.scan, ...nameKey('url')),
    index('scan_sitemaps_unread')
      .on(apart('scan'), table.place)
      .where(sql`NOT is_read`),
  ],
);

/** The pages and findings of a scan as they were at its end. */
export const scanResults = pgTable('scan_results', {
  scan: long('scan').primaryKey(),
  packed: bytes('packed').notNull(),
});

/** By URL and not by page, because a page whose text changes gets a new key. */
export const fetches = pgTable(
  'fetches',
  {
    rowId: rowId(),
    fetchedAt: instant('fetched_at').notNull(),
    awaySince: instant('away_since'),
    collection: integer('collection').notNull(),
    url: text('url').notNull(),
    source: text('source'),
    etag: text('etag'),
    lastModified: text('last_modified'),
    basis: text('basis').notNull(),
    directives: text('directives').notNull(),
    links: bytes('links'),
  },
  (table) => [uniqueIndex('fetches_by_url').on(table.collection, ...nameKey('url'))],
);
