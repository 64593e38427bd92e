import type { List } from '../contract/answers.js';
import { Problem } from '../contract/problem.js';
import { firstWhere } from '../util/lists.js';

export interface Paging {
  limit: number;
  cursor?: string;
  /** How many items to pass over, in the lists that are kept whole. */
  offset?: number;
}

// A cursor holds the sort key of the last item, not a position, so that a write between two calls skips nothing.
const PREFIX = 'after:';

/** The sort key that a cursor holds; an empty one at the start. */
export function keyAfter({ cursor }: Paging): string {
  if (cursor === undefined || cursor === '') return '';
  const decoded = Buffer.from(cursor, 'base64url').toString();
  if (!decoded.startsWith(PREFIX))
    throw new Problem('invalid_request', 'cursor: must be the `next` of an earlier answer');
  return decoded.slice(PREFIX.length);
}

/** For a list whose newest item, with the highest key, comes first. */
export function keyBefore(paging: Paging): number {
  const key = Number(keyAfter(paging) || Number.MAX_SAFE_INTEGER);
  if (!Number.isSafeInteger(key)) throw new Problem('invalid_request', 'cursor: must be the `next` of this list');
  return key;
}

/** One page of a list, from the items that follow the cursor: at least `limit` + 1, if there are that many. */
export function listed<Item>(following: Item[], { limit }: Paging, keyOf: (item: Item) => string): List<Item> {
  const items = following.slice(0, limit);
  const next = following.length > limit ? Buffer.from(PREFIX + keyOf(items[limit - 1])).toString('base64url') : null;
  return { items, next };
}

/** One page of a list that is kept whole, in the order of its ranks. */
export function pageOfList<Item>(all: readonly Item[], paging: Paging, rankOf: (item: Item) => string): List<Item> {
  const after = keyAfter(paging);
  const start = firstWhere(all, (item) => rankOf(item) > after) + (paging.offset ?? 0);
  return listed(all.slice(start, start + paging.limit + 1), paging, rankOf);
}

/** A part of a rank that sorts the highest number first. */
export const descending = (value: number): string =>
  String(Math.max(0, Number.MAX_SAFE_INTEGER - Math.round(value))).padStart(16, '0');
