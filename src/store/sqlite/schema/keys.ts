// After a change here, run `npm run db:generate`.
import { integer, sqliteTable, text, uniqueIndex } from 'drizzle-orm/sqlite-core';
import type { Access } from '../../../contract/keys.js';

/** A revoked key keeps its row, so that revoking the last one does not open the service to everyone. */
export const apiKeys = sqliteTable(
  'api_keys',
  {
    id: text('id').primaryKey(),
    digest: text('digest').notNull(),
    name: text('name').notNull(),
    access: text('access', { mode: 'json' }).$type<Access>().notNull(),
    rateLimit: integer('rate_limit').notNull(),
    createdAt: text('created_at').notNull(),
    revokedAt: text('revoked_at'),
  },
  (table) => [uniqueIndex('api_keys_by_digest').on(table.digest)],
);

export const sessions = sqliteTable('sessions', {
  digest: text('digest').primaryKey(),
  holder: text('holder').notNull(),
  expiresAt: integer('expires_at').notNull(),
});
