// After a change here, run `npm run db:generate`.
import { blob, integer, sqliteTable } from 'drizzle-orm/sqlite-core';

/** The postings that some shard has in no run yet: the keys that a page holds, and those that it made frequent. */
export const postingLog = sqliteTable('posting_log', {
  key: integer('key').primaryKey(),
  page: integer('page').notNull(),
  held: blob('held', { mode: 'buffer' }).notNull(),
  frequent: blob('crowded', { mode: 'buffer' }).notNull(),
});

export const postingRuns = sqliteTable('posting_runs', {
  key: integer('key').primaryKey(),
  /** The log's last entry when it was written. */
  lastEntry: integer('last_entry').notNull(),
  size: integer('size').notNull(),
  /** How many pages had ever been deleted when it was last free of deleted ones. */
  deletions: integer('deletions').notNull(),
  /** The first key of each block. */
  fences: blob('fences', { mode: 'buffer' }).notNull(),
  filter: blob('filter', { mode: 'buffer' }).notNull(),
});

export const postingBlocks = sqliteTable('posting_blocks', {
  /** Its run's key times 2^24, plus its place in the run. */
  key: integer('key').primaryKey(),
  bytes: blob('bytes', { mode: 'buffer' }).notNull(),
});
