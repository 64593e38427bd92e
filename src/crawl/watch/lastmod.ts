// A sitemap's `lastmod` is a hint, trusted while it proves true.
import type { BacklogEntry, WatchState } from '../../store/watches.js';
import { DAY_MS } from '../../util/time.js';

export const FIRST_TRUST = 0.7;
const HEEDED_FROM = 0.5;
const PROVEN_FROM = 0.9;
const LEARNING_RATE = 0.1;

/** On an honest site, a home page's `lastmod` may still be the time of the request. */
const MOST_FALSE_HINTS = 2;

type Trust = Pick<WatchState, 'lastmodTrust'>;

export const isLastmodTrusted = ({ lastmodTrust }: Trust): boolean => lastmodTrust >= HEEDED_FROM;

const isTold = ({ lastmod, falseHints }: BacklogEntry): boolean => lastmod !== null && falseHints < MOST_FALSE_HINTS;

/** Whether the sitemap gives cause to fetch the URL before its time. */
export const isHinted = (entry: BacklogEntry, trust: Trust): boolean =>
  entry.hint === 'unlisted' || (entry.hint === 'claimed' && isLastmodTrusted(trust) && isTold(entry));

/** Whether the sitemap can be counted on to tell of the URL's changes. */
export const isVouchedFor = (entry: BacklogEntry, { lastmodTrust }: Trust): boolean =>
  lastmodTrust >= PROVEN_FROM && isTold(entry);

function judge(trust: Trust, wasTrue: boolean): void {
  trust.lastmodTrust += LEARNING_RATE * (Number(wasTrue) - trust.lastmodTrust);
}

/** The entry after a listing that named it with this `lastmod`. It changes `trust`. */
export function listedWith(entry: BacklogEntry, lastmod: string | null, trust: Trust): BacklogEntry {
  // The first news of a URL that fails is worth a try. An ever new `lastmod` is not.
  const isNews = lastmod !== null && lastmod !== entry.lastmod && entry.hint !== 'claimed' && isLastmodTrusted(trust);
  if (entry.failures > 0 && isNews) return { ...entry, lastmod, hint: 'claimed', dueAt: entry.since };
  if (entry.hint === 'new') return { ...entry, lastmod };
  if (lastmod === null) return { ...entry, lastmod, hint: null };
  const time = Date.parse(lastmod);
  const isNew = entry.lastmod === null ? time > entry.since : lastmod !== entry.lastmod;
  if (entry.hint !== 'owed') return { ...entry, lastmod, hint: isNew || entry.hint === 'claimed' ? 'claimed' : null };
  // A date without a time cannot tell of a second change in one day.
  if (isNew || time < entry.since - DAY_MS) judge(trust, isNew);
  return { ...entry, lastmod, hint: null };
}

/** What a fetch makes of the entry's hint. It changes `trust`. */
export function checked(
  { hint, lastmod, falseHints }: BacklogEntry,
  hasChanged: boolean,
  trust: Trust,
): Pick<BacklogEntry, 'hint' | 'falseHints'> {
  if (hint !== 'claimed')
    return { hint: lastmod !== null && (hasChanged || hint === 'owed') ? 'owed' : null, falseHints };
  // A URL that is known to lie says no more about the others.
  if (falseHints < MOST_FALSE_HINTS) judge(trust, hasChanged);
  return { hint: null, falseHints: hasChanged ? 0 : falseHints + 1 };
}
