// After a change here, run `npm run db:generate:postgres`.
import { sql } from 'drizzle-orm';
import { boolean, index, integer, json, pgTable, uniqueIndex } from 'drizzle-orm/pg-core';
import type { Delivery, EventType } from '../../../contract/webhooks.js';
import { apart, instant, long, text } from '../columns.js';

export const webhooks = pgTable(
  'webhooks',
  {
    key: long('key').primaryKey().generatedAlwaysAsIdentity(),
    collection: integer('collection').notNull(),
    id: text('id').notNull(),
    url: text('url').notNull(),
    events: json('events').$type<EventType[]>().notNull(),
    secret: text('secret').notNull(),
    active: boolean('active').notNull(),
    createdAt: instant('created_at').notNull(),
  },
  (table) => [uniqueIndex('webhooks_by_id').on(table.collection, table.id)],
);

/** The pending ones are the queue. */
export const deliveries = pgTable(
  'deliveries',
  {
    key: long('key').primaryKey().generatedAlwaysAsIdentity(),
    hook: long('hook').notNull(),
    createdAt: instant('created_at').notNull(),
    dueAt: instant('due_at'),
    attempts: integer('attempts').notNull(),
    id: text('id').notNull(),
    type: text('type').notNull(),
    status: text('status').$type<Delivery['status']>().notNull(),
    detail: text('detail'),
    body: text('body').notNull(),
  },
  (table) => [
    index('deliveries_of_hook').on(table.hook, apart('key')),
    index('deliveries_due')
      .on(apart('hook'), table.dueAt, apart('key'))
      .where(sql`due_at IS NOT NULL`),
    index('deliveries_ended')
      .on(table.createdAt)
      .where(sql`due_at IS NULL`),
  ],
);
