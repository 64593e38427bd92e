// After a change here, run `npm run db:generate:postgres`.
import { doublePrecision, index, integer, json, pgTable, uniqueIndex } from 'drizzle-orm/pg-core';
import type { Outcome } from '../../../contract/scan.js';
import type { Tier, WatchChangeKind } from '../../../contract/watch.js';
import type { ScanPlan, Via } from '../../scans.js';
import type { Hint, WatchState } from '../../watches.js';
import { apart, instant, long, nameKey, rowId, text } from '../columns.js';

export const watches = pgTable('watches', {
  collection: integer('collection').primaryKey(),
  plan: json('plan').$type<ScanPlan>().notNull(),
  credentials: json('credentials').$type<Record<string, string>>(),
  dailyBudget: long('daily_budget').notNull(),
  state: json('state').$type<WatchState>().notNull(),
  round: long('round'),
  dueAt: instant('due_at').notNull(),
  createdAt: instant('created_at').notNull(),
});

export const backlog = pgTable(
  'backlog',
  {
    rowId: rowId(),
    since: instant('since').notNull(),
    dueAt: instant('due_at').notNull(),
    changes: doublePrecision('changes').notNull(),
    exposure: doublePrecision('exposure').notNull(),
    importance: doublePrecision('importance').notNull(),
    merit: doublePrecision('merit').notNull(),
    headStart: doublePrecision('head_start').notNull(),
    collection: integer('collection').notNull(),
    depth: integer('depth').notNull(),
    failures: integer('failures').notNull(),
    falseHints: integer('false_hints').notNull(),
    url: text('url').notNull(),
    via: text('via').$type<Via>().notNull(),
    outcome: text('outcome').$type<Outcome>().notNull(),
    detail: text('detail'),
    lastmod: text('lastmod'),
    hint: text('hint').$type<Hint>(),
    tier: text('tier').$type<Tier>().notNull(),
    trackedSince: instant('tracked_since'),
  },
  (table) => [
    uniqueIndex('backlog_by_url').on(table.collection, ...nameKey('url')),
    index('backlog_by_due').on(apart('collection'), table.dueAt),
  ],
);

export const watchChanges = pgTable(
  'watch_changes',
  {
    key: long('key').primaryKey().generatedAlwaysAsIdentity(),
    foundAt: instant('found_at').notNull(),
    collection: integer('collection').notNull(),
    kind: text('kind').$type<WatchChangeKind>().notNull(),
    url: text('url').notNull(),
    title: text('title'),
    detail: text('detail').notNull(),
    redirectsTo: text('redirects_to'),
  },
  (table) => [index('watch_changes_by_collection').on(table.collection, apart('key'))],
);
