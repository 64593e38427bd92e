// After a change here, run `npm run db:generate:postgres`.
import { index, integer, pgTable } from 'drizzle-orm/pg-core';
import { long, rowId } from '../columns.js';

/** The keys of a page's rare fingerprints. A new analysis adds a row. */
export const postings = pgTable(
  'postings',
  {
    rowId: rowId(),
    page: long('page').notNull(),
    collection: integer('collection').notNull(),
    keys: long('keys').array().notNull(),
  },
  (table) => [
    index('postings_by_page').on(table.page),
    // Each look-up would read the whole list of pending entries.
    index('postings_by_key').using('gin', table.keys).with({ fastupdate: false }),
  ],
);
