import type { Db } from './parameters.js';

/** Overwrites what is deleted within a page, and costs no further write. */
export const USUAL_ERASING = 'secure_delete = FAST';

/** For a change to a row that may hold credentials. A long row has pages of its own, which FAST frees as they are. */
export function erasingFully(db: Db, change: () => unknown): void {
  db.$client.pragma('secure_delete = ON');
  try {
    change();
  } finally {
    db.$client.pragma(USUAL_ERASING);
  }
}
