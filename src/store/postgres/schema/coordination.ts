// After a change here, run `npm run db:generate:postgres`.
import { doublePrecision, pgTable } from 'drizzle-orm/pg-core';
import { instant, text } from '../columns.js';

export const leases = pgTable('leases', {
  name: text('name').primaryKey(),
  holder: text('holder'),
  heldUntil: instant('held_until').notNull().default(0),
  /** Who has asked for it, and gets it next. */
  next: text('next'),
  nextUntil: instant('next_until').notNull().default(0),
  note: text('note'),
});

/** What is left of each API key's rate limit. */
export const allowances = pgTable('allowances', {
  name: text('name').primaryKey(),
  fullAt: instant('full_at').notNull(),
  /** The answer to the last request, which a statement can give only as a column. */
  earlyMs: doublePrecision('early_ms').notNull(),
});
