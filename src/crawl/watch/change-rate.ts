// How often a page changes, from fetches that tell only whether it has.
import type { BacklogEntry } from '../../store/watches.js';

type History = Pick<BacklogEntry, 'changes' | 'exposure'>;

/**
 * Once in five days. A guess that is too high corrects itself in a few fetches, while a page that is wrongly thought
 * quiet is seldom fetched, and so stays misjudged.
 */
export const NO_HISTORY: History = { changes: 1.5, exposure: 7.5 };

/** What a change leaves of the past, so that a page which wakes up is soon noticed. */
const KEPT_AT_CHANGE = 0.7;
const LONGEST_MEMORY_DAYS = 180;

/** Beyond the fastest tier, a higher rate would only take longer to forget. */
const MOST_CHANGES_A_DAY = 48;

/** In changes a day. */
export const rateOf = ({ changes, exposure }: History): number => changes / exposure;

/** After a fetch that came `days` after the one before. */
export function observed(history: History, days: number, hasChanged: boolean): History {
  const changes = hasChanged ? history.changes * KEPT_AT_CHANGE + 1 : history.changes;
  const exposure = hasChanged
    ? history.exposure * KEPT_AT_CHANGE + daysToFirstChange(rateOf(history), days)
    : history.exposure + days;
  const kept = Math.min(1, LONGEST_MEMORY_DAYS / exposure);
  return { changes: changes * kept, exposure: Math.max(exposure * kept, changes / MOST_CHANGES_A_DAY) };
}

/**
 * Expected, given that it came within `days`. Counting the whole interval would hide every change but the first, and no
 * page would ever seem to change more often than it is fetched.
 */
function daysToFirstChange(rate: number, days: number): number {
  return rate * days < 1e-6 ? days / 2 : 1 / rate - days / Math.expm1(rate * days);
}
