// What being found, and being fetched, make of a URL's entry in the backlog.
import { isRead, type Outcome } from '../../contract/scan.js';
import type { ScanUrl, Via } from '../../store/scans.js';
import type { BacklogEntry, WatchState } from '../../store/watches.js';
import { DAY_MS, HOUR_MS } from '../../util/time.js';
import { NO_HISTORY, observed } from './change-rate.js';
import { checked, listedWith } from './lastmod.js';

const FIRST_RETRY_MS = HOUR_MS;

/** A forbidden URL costs no request, and a page that is gone seldom comes back. */
const LONGEST_RETRY_MS: Partial<Record<Outcome, number>> = { blocked: DAY_MS, failed: 7 * DAY_MS, gone: 30 * DAY_MS };

/** A dead link is remembered for a while, or each page that has it would bring it back as new. */
const DEAD_LINK_DAYS = 90;
const MOST_FAILURES = 12;

/** From the weakest reason to watch a URL to the strongest. */
const CLAIMS: Via[] = ['earlierScan', 'redirect', 'barrenLink', 'link', 'list', 'root'];

/** A sitemap, a link or a redirect names a URL. */
export interface Sighting extends Pick<ScanUrl, 'url' | 'via' | 'depth' | 'lastmod'> {
  /** Whether what names it was read before. If not, a new URL may have been there all along. */
  isNews?: boolean;
}

export interface Result extends Pick<ScanUrl, 'url' | 'outcome' | 'detail'> {
  /** Whether the page at its end had a significant change, or led to new URLs. */
  hasChanged: boolean;
}

/** A page that the site still names may be missing only for a while. */
const isSetback = ({ via, hint, outcome: before, failures }: BacklogEntry, outcome: Outcome): boolean =>
  outcome === 'gone'
    ? via !== 'earlierScan' && (isRead(before) || failures > 0 || (via === 'list' && hint === 'new'))
    : outcome === 'failed' || outcome === 'blocked';

/** With `fetchedAt` if a scan has stored the page. It is yet to be scheduled. */
export const newEntry = ({ url, via, depth, isNews }: Sighting, now: number, fetchedAt?: number): BacklogEntry => ({
  ...{ url, via, depth, detail: null, failures: 0, ...NO_HISTORY, lastmod: null, falseHints: 0 },
  ...{ importance: 1, tier: 'daily', merit: 0, headStart: 1, dueAt: now, trackedSince: isNews ? now : null },
  outcome: fetchedAt === undefined ? 'pending' : 'stored',
  hint: fetchedAt === undefined ? 'new' : null,
  since: Math.min(now, fetchedAt ?? now),
});

export function sighted(entry: BacklogEntry, { via, depth, lastmod }: Sighting, state: WatchState): BacklogEntry {
  const claimed = CLAIMS.indexOf(via) > CLAIMS.indexOf(entry.via) ? { ...entry, via, depth } : entry;
  return via === 'list' ? listedWith(claimed, lastmod, state) : claimed;
}

/** A page that leaves the sitemap is often gone, which only its own answer can tell. */
export const unlisted = (entry: BacklogEntry): BacklogEntry => ({
  ...entry,
  via: 'earlierScan',
  lastmod: null,
  hint: 'unlisted',
  dueAt: entry.since,
});

export function fetched(entry: BacklogEntry, result: Result, state: WatchState, now: number): BacklogEntry {
  const { outcome, detail } = result;
  if (isSetback(entry, outcome)) {
    const dueAt = now + Math.min(LONGEST_RETRY_MS[outcome] ?? Infinity, FIRST_RETRY_MS * 2 ** entry.failures);
    return { ...entry, outcome, detail, failures: entry.failures + 1, dueAt };
  }
  const answered = { ...entry, outcome, detail, failures: 0, since: now, trackedSince: entry.trackedSince ?? now };
  // To be stored for the first time is no change.
  if (entry.hint === 'new') return { ...answered, hint: null };
  // A redirect to an ever new address gives a new page each time.
  const hasChanged = result.hasChanged && !(outcome === 'redirected' && detail !== entry.detail);
  const days = Math.max(0, now - entry.since) / DAY_MS;
  return { ...answered, ...observed(entry, days, hasChanged), ...checked(entry, hasChanged, state) };
}

/** Whether a URL of which no page is stored is no longer worth watching. */
export function isSpent({ via, outcome, failures, exposure }: BacklogEntry): boolean {
  if (via === 'list' || via === 'root') return false;
  if (failures > 0) return failures >= MOST_FAILURES;
  return (
    via === 'earlierScan' ||
    (via === 'redirect' && outcome === 'skipped') ||
    (!isRead(outcome) && exposure >= DEAD_LINK_DAYS)
  );
}
