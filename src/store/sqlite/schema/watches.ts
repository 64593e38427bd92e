// After a change here, run `npm run db:generate`.
import { index, integer, primaryKey, real, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Outcome } from '../../../contract/scan.js';
import type { Tier, WatchChangeKind } from '../../../contract/watch.js';
import type { ScanPlan, Via } from '../../scans.js';
import type { Hint, WatchState } from '../../watches.js';

export const watches = sqliteTable('watches', {
  collection: integer('collection').primaryKey(),
  plan: text('plan', { mode: 'json' }).$type<ScanPlan>().notNull(),
  credentials: text('credentials', { mode: 'json' }).$type<Record<string, string>>(),
  dailyBudget: integer('daily_budget').notNull(),
  state: text('state', { mode: 'json' }).$type<WatchState>().notNull(),
  round: integer('round'),
  dueAt: integer('due_at').notNull(),
  createdAt: integer('created_at').notNull(),
});

export const backlog = sqliteTable(
  'backlog',
  {
    collection: integer('collection').notNull(),
    url: text('url').notNull(),
    via: text('via').$type<Via>().notNull(),
    depth: integer('depth').notNull(),
    outcome: text('outcome').$type<Outcome>().notNull(),
    detail: text('detail'),
    failures: integer('failures').notNull(),
    since: integer('since').notNull(),
    changes: real('changes').notNull(),
    exposure: real('exposure').notNull(),
    lastmod: text('lastmod'),
    hint: text('hint').$type<Hint>(),
    falseHints: integer('false_hints').notNull(),
    importance: real('importance').notNull(),
    tier: text('tier').$type<Tier>().notNull(),
    merit: real('merit').notNull(),
    headStart: real('head_start').notNull(),
    dueAt: integer('due_at').notNull(),
    trackedSince: integer('tracked_since'),
  },
  (table) => [
    primaryKey({ columns: [table.collection, table.url] }),
    // It holds all that a priority is made of, so that choosing a round reads no row.
    index('backlog_by_due').on(table.collection, table.dueAt, table.merit, table.headStart, table.since),
  ],
);

export const watchChanges = sqliteTable(
  'watch_changes',
  {
    key: integer('key').primaryKey({ autoIncrement: true }),
    collection: integer('collection').notNull(),
    foundAt: integer('found_at').notNull(),
    kind: text('kind').$type<WatchChangeKind>().notNull(),
    url: text('url').notNull(),
    title: text('title'),
    detail: text('detail').notNull(),
    redirectsTo: text('redirects_to'),
  },
  (table) => [index('watch_changes_by_collection').on(table.collection, table.key)],
);
