// After a change here, run `npm run db:generate:postgres`.
import { integer, json, pgTable } from 'drizzle-orm/pg-core';
import type { Access } from '../../../contract/keys.js';
import { instant, text } from '../columns.js';

/** A revoked key keeps its row, so that revoking the last one does not open the service to everyone. */
export const apiKeys = pgTable('api_keys', {
  id: text('id').primaryKey(),
  digest: text('digest').notNull().unique(),
  name: text('name').notNull(),
  access: json('access').$type<Access>().notNull(),
  rateLimit: integer('rate_limit').notNull(),
  createdAt: text('created_at').notNull(),
  revokedAt: text('revoked_at'),
});

export const sessions = pgTable('sessions', {
  digest: text('digest').primaryKey(),
  holder: text('holder').notNull(),
  expiresAt: instant('expires_at').notNull(),
});
