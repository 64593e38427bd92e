// What a URL's fetch is worth, and how often it should come.
//
// A page of importance w that changes λ times a day, fetched every t days, is stale for about λt/2 of the time. For a
// given number of fetches, the sum of wλt over all pages is least where √(wλ)·t is the same for each. So that is the
// priority, and the value that it reaches at each fetch is the price.
import type { PageStats } from '../../catalog/importance/importance.js';
import type { BacklogEntry } from '../../store/watches.js';
import { DAY_MS } from '../../util/time.js';
import { rateOf } from './change-rate.js';
import { isHinted, isVouchedFor } from './lastmod.js';
import { sweepDays, type Terms } from './threshold.js';
import { TIER_DAYS, nearestTier } from './tiers.js';

/** However large the budget, a page of average importance is fetched no more than four times for each change. */
const FETCHES_PER_CHANGE = 4;

/**
 * A page that is out of date again at once cannot be kept fresh. So the rate of an average page counts only up to this
 * many changes a day, and that of an important one further.
 */
const FASTEST_KEPT_RATE = 1 / 4;

/** The share of a page's changes that a proven sitemap is still feared to miss. */
const UNTOLD_CHANGES = 1 / 4;

/** A fetch that is sure to bring news counts as one of an average page on top of what the URL has. */
const URGENT_IMPORTANCE = 1;

/** Where links are followed, new pages turn up on the start page. */
const LONGEST_ROOT_DAYS = 1;

const LEAST_HEAD_START_DAYS = 7;

/** The rest is for new pages, hints and sitemaps. */
const PLANNED_SHARE = 0.9;
const PRICE_RANGE = [1e-3, 1e6];
const BISECTIONS = 24;

export interface Need {
  merit: number;
  /** The interval below which more fetches are not worth the site's trouble. */
  leastDays: number;
}

export const weightOf = ({ importance, appeal }: PageStats): number => importance * appeal;

const meritOf = (weight: number, rate: number): number =>
  Math.sqrt(weight / (1 / rate + 1 / (FASTEST_KEPT_RATE * Math.sqrt(weight))));

export function needOf(entry: BacklogEntry, { state }: Terms): Need {
  const rate = rateOf(entry) * (isVouchedFor(entry, state) ? UNTOLD_CHANGES : 1);
  const { importance } = entry;
  return { merit: meritOf(importance, rate), leastDays: 1 / (FETCHES_PER_CHANGE * rate * Math.sqrt(importance)) };
}

const idealDays = ({ merit, leastDays }: Need, price: number): number => Math.max(price / merit, leastDays);

/** The entry with its tier, its merit and its due time set anew. One that failed keeps the time of its retry. */
export function scheduled(entry: BacklogEntry, watch: Terms): BacklogEntry {
  const need = needOf(entry, watch);
  const isRoot = entry.via === 'root';
  const tier = nearestTier(Math.min(idealDays(need, watch.state.price), isRoot ? LONGEST_ROOT_DAYS : Infinity));
  const isDueNow = entry.hint === 'new' || isHinted(entry, watch.state);
  const dueAt = entry.failures > 0 ? entry.dueAt : entry.since + (isDueNow ? 0 : Math.round(TIER_DAYS[tier] * DAY_MS));
  // A page that is gone has lost its rank, and would never get its retry.
  const isMissed = entry.outcome === 'gone' && entry.failures > 0;
  if (!isDueNow && !isRoot && !isMissed) return { ...entry, tier, merit: need.merit, headStart: 1, dueAt };
  const headStart = Math.max(LEAST_HEAD_START_DAYS, Math.round(sweepDays(watch)));
  return { ...entry, tier, merit: meritOf(entry.importance + URGENT_IMPORTANCE, Infinity), headStart, dueAt };
}

/** The store orders the due URLs by the same formula. */
export const priorityAt = ({ merit, headStart, since }: BacklogEntry, now: number): number =>
  merit * Math.max(headStart, (now - since) / DAY_MS);

/** The lowest price at which the tiers ask for no more than the budget gives. `needs` may be a sample of `urls`. */
export function priceFor(needs: Need[], urls: number, dailyBudget: number): number {
  const demandAt = (price: number): number => {
    let fetches = 0;
    for (const need of needs) {
      const tierDays = TIER_DAYS[nearestTier(idealDays(need, price))];
      // Beyond the slowest tier, it is the threshold that holds a page back.
      fetches += 1 / Math.max(tierDays, price / need.merit / 2);
    }
    return (fetches * urls) / needs.length;
  };
  let [low, high] = PRICE_RANGE;
  if (needs.length === 0 || demandAt(low) <= PLANNED_SHARE * dailyBudget) return 0;
  for (let step = 0; step < BISECTIONS; step += 1) {
    const middle = Math.sqrt(low * high);
    if (demandAt(middle) > PLANNED_SHARE * dailyBudget) low = middle;
    else high = middle;
  }
  return high;
}
