// The priority below which URLs wait.
import type { WatchState } from '../../store/watches.js';
import { DAY_MS, HOUR_MS } from '../../util/time.js';

/** Even with budget to spare, a fetch costs the site something. */
const LEAST_THRESHOLD = 0.1;

/** A tier rounds its pages' intervals, so some are due before they reach the price. */
const SHARE_OF_PRICE = 1 / 2;

const USUAL_RESPONSE_MS = 500;
const MOST_SLOWNESS = 64;

/** A server that is spared gives no new measure, so the old one fades. */
const SLOWNESS_HALF_LIFE_MS = HOUR_MS;
const KEPT_AT_RESPONSE = 0.8;

const LONGEST_WAIT_DAYS = 60;

/** What of a watch decides a URL's place. */
export interface Terms {
  dailyBudget: number;
  state: Pick<WatchState, 'price' | 'urls' | 'lastmodTrust'>;
}

export const responseMsAt = ({ responseMs, respondedAt }: WatchState, now: number): number =>
  responseMs * 2 ** (-Math.max(0, now - respondedAt) / SLOWNESS_HALF_LIFE_MS);

export function noteResponses(state: WatchState, times: number[], now: number): void {
  if (times.length === 0) return;
  const mean = times.reduce((sum, ms) => sum + ms, 0) / times.length;
  const kept = KEPT_AT_RESPONSE ** times.length;
  state.responseMs = kept * responseMsAt(state, now) + (1 - kept) * mean;
  state.respondedAt = now;
}

/** As the budget alone sets it. */
export const usualThreshold = ({ price }: WatchState): number => Math.max(LEAST_THRESHOLD, price * SHARE_OF_PRICE);

export function thresholdAt(state: WatchState, now: number): number {
  const slowness = (responseMsAt(state, now) / USUAL_RESPONSE_MS) ** 2;
  return usualThreshold(state) * Math.min(MOST_SLOWNESS, Math.max(1, slowness));
}

/** When a slow server's threshold will have sunk to a priority, which is not below the usual one. */
export function sunkAt(state: WatchState, priority: number): number {
  const bearableMs = USUAL_RESPONSE_MS * Math.sqrt(priority / usualThreshold(state));
  return Math.ceil(state.respondedAt + SLOWNESS_HALF_LIFE_MS * Math.log2(Math.max(1, state.responseMs / bearableMs)));
}

/** The days in which half of the budget fetches every URL once. */
export const sweepDays = ({ state, dailyBudget }: Terms): number => (2 * state.urls) / dailyBudget;

/** After this long, a URL is fetched whatever its priority. */
export const longestWaitMs = (watch: Terms): number => Math.max(LONGEST_WAIT_DAYS, sweepDays(watch)) * DAY_MS;
