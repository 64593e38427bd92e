// After a change here, run `npm run db:generate`.
import { sql } from 'drizzle-orm';
import { index, integer, sqliteTable, text, uniqueIndex } from 'drizzle-orm/sqlite-core';
import type { Delivery, EventType } from '../../../contract/webhooks.js';

export const webhooks = sqliteTable(
  'webhooks',
  {
    key: integer('key').primaryKey({ autoIncrement: true }),
    collection: integer('collection').notNull(),
    id: text('id').notNull(),
    url: text('url').notNull(),
    events: text('events', { mode: 'json' }).$type<EventType[]>().notNull(),
    secret: text('secret').notNull(),
    active: integer('active', { mode: 'boolean' }).notNull(),
    createdAt: integer('created_at').notNull(),
  },
  (table) => [uniqueIndex('webhooks_by_id').on(table.collection, table.id)],
);

/** The pending ones are the queue. */
export const deliveries = sqliteTable(
  'deliveries',
  {
    key: integer('key').primaryKey({ autoIncrement: true }),
    hook: integer('hook').notNull(),
    id: text('id').notNull(),
    type: text('type').notNull(),
    status: text('status').$type<Delivery['status']>().notNull(),
    attempts: integer('attempts').notNull(),
    detail: text('detail'),
    createdAt: integer('created_at').notNull(),
    dueAt: integer('due_at'),
    body: text('body').notNull(),
  },
  (table) => [
    index('deliveries_of_hook').on(table.hook),
    index('deliveries_due')
      .on(table.hook, table.dueAt)
      .where(sql`due_at IS NOT NULL`),
    index('deliveries_ended')
      .on(table.createdAt)
      .where(sql`due_at IS NULL`),
  ],
);
