// After a change here, run `npm run db:generate`.
import { sql } from 'drizzle-orm';
import { blob, index, integer, primaryKey, sqliteTable, text, uniqueIndex } from 'drizzle-orm/sqlite-core';
import type { Outcome, ScanStatus } from '../../../contract/scan.js';
import type { ScanPlan, ScanProgress, StoredScan, Via } from '../../scans.js';

export const scans = sqliteTable(
  'scans',
  {
    key: integer('key').primaryKey({ autoIncrement: true }),
    collection: integer('collection').notNull(),
    id: text('id').notNull(),
    status: text('status').$type<ScanStatus>().notNull(),
    runner: text('runner').$type<StoredScan['runner']>().notNull(),
    plan: text('plan', { mode: 'json' }).$type<ScanPlan>().notNull(),
    credentials: text('credentials', { mode: 'json' }).$type<Record<string, string>>(),
    holder: text('holder'),
    heldUntil: integer('held_until').notNull(),
    progress: text('progress', { mode: 'json' }).$type<ScanProgress>().notNull(),
    createdAt: integer('created_at').notNull(),
    startedAt: integer('started_at'),
    finishedAt: integer('finished_at'),
  },
  (table) => [
    uniqueIndex('scans_by_id').on(table.collection, table.id),
    index('scans_unfinished')
      .on(table.runner)
      .where(sql`finished_at IS NULL`),
  ],
);

/** Every page URL that a scan found. The pending ones are its queue. */
export const scanUrls = sqliteTable(
  'scan_urls',
  {
    scan: integer('scan').notNull(),
    url: text('url').notNull(),
    place: integer('place').notNull(),
    via: text('via').$type<Via>().notNull(),
    depth: integer('depth').notNull(),
    outcome: text('outcome').$type<Outcome>().notNull(),
    detail: text('detail'),
    foundIn: text('found_in'),
    lastmod: text('lastmod'),
  },
  (table) => [
    primaryKey({ columns: [table.scan, table.url] }),
    index('scan_urls_pending')
      .on(table.scan, table.place)
      .where(sql`outcome = 'pending'`),
  ],
);

export const scanSitemaps = sqliteTable(
  'scan_sitemaps',
  {
    scan: integer('scan').notNull(),
    url: text('url').notNull(),
    place: integer('place').notNull(),
    depth: integer('depth').notNull(),
    isRead: integer('is_read', { mode: 'boolean' }).notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.scan, table.url] }),
    index('scan_sitemaps_unread')
      .on(table.scan, table.place)
      .where(sql`is_read = 0`),
  ],
);

/** The pages and findings of a scan as they were at its end. */
export const scanResults = sqliteTable('scan_results', {
  scan: integer('scan').primaryKey(),
  packed: blob('packed', { mode: 'buffer' }).notNull(),
});

/** By URL and not by page, because a page whose text changes gets a new key. */
export const fetches = sqliteTable(
  'fetches',
  {
    rowId: integer('key').primaryKey(),
    collection: integer('collection').notNull(),
    url: text('url').notNull(),
    source: text('source'),
    etag: text('etag'),
    lastModified: text('last_modified'),
    basis: text('basis').notNull(),
    directives: text('directives').notNull(),
    fetchedAt: integer('fetched_at').notNull(),
    awaySince: integer('away_since'),
    links: blob('links', { mode: 'buffer' }),
  },
  (table) => [uniqueIndex('fetches_by_url').on(table.collection, table.url)],
);
