// The daily budget. It comes in evenly, so that the morning does not spend what the evening's pages need.
import type { Purse } from '../../store/watches.js';
import { DAY_MS, startOfNextDay } from '../../util/time.js';

const MOST_SAVED_DAYS = 1 / 4;

/** A new watch may spend its first day's budget at once. */
export const fullPurse = (budget: number, now: number): Purse => ({ credit: budget, spentToday: 0, countedAt: now });

export function purseAt({ credit, spentToday, countedAt }: Purse, budget: number, now: number): Purse {
  const earned = (Math.max(0, now - countedAt) / DAY_MS) * budget;
  return {
    credit: Math.max(credit, Math.min(credit + earned, budget * MOST_SAVED_DAYS)),
    spentToday: startOfNextDay(now) > startOfNextDay(countedAt) ? 0 : spentToday,
    countedAt: now,
  };
}

export const leftToday = ({ spentToday }: Purse, budget: number): number => Math.max(0, budget - spentToday);

/** The fetches that may start now. */
export const allowanceOf = (purse: Purse, budget: number): number =>
  Math.max(0, Math.min(Math.floor(purse.credit), leftToday(purse, budget)));

export const charged = (purse: Purse, requests: number): Purse => ({
  ...purse,
  credit: purse.credit - requests,
  spentToday: purse.spentToday + requests,
});

/** When the next fetch can be paid for. */
export function affordableAt(purse: Purse, budget: number): number {
  const saved = purse.countedAt + Math.ceil((Math.max(0, 1 - purse.credit) / budget) * DAY_MS);
  return leftToday(purse, budget) > 0 ? saved : Math.max(saved, startOfNextDay(purse.countedAt));
}
