// The daily budget. It comes in evenly, so that the morning does not spend what the evening's pages need.
import type { FetchBudget } from '../../store/watches.js';
import { DAY_MS, startOfNextDay } from '../../util/time.js';

const MOST_SAVED_DAYS = 1 / 4;

/** A new watch may spend its first day's budget at once. */
export const fullBudget = (budget: number, now: number): FetchBudget => ({
  credit: budget,
  spentToday: 0,
  countedAt: now,
});

export function budgetAt({ credit, spentToday, countedAt }: FetchBudget, budget: number, now: number): FetchBudget {
  const earned = (Math.max(0, now - countedAt) / DAY_MS) * budget;
  return {
    credit: Math.max(credit, Math.min(credit + earned, budget * MOST_SAVED_DAYS)),
    spentToday: startOfNextDay(now) > startOfNextDay(countedAt) ? 0 : spentToday,
    countedAt: now,
  };
}

export const leftToday = ({ spentToday }: FetchBudget, budget: number): number => Math.max(0, budget - spentToday);

/** The fetches that may start now. */
export const allowanceOf = (balance: FetchBudget, budget: number): number =>
  Math.max(0, Math.min(Math.floor(balance.credit), leftToday(balance, budget)));

export const charged = (balance: FetchBudget, requests: number): FetchBudget => ({
  ...balance,
  credit: balance.credit - requests,
  spentToday: balance.spentToday + requests,
});

/** When the next fetch can be paid for. */
export function affordableAt(balance: FetchBudget, budget: number): number {
  const saved = balance.countedAt + Math.ceil((Math.max(0, 1 - balance.credit) / budget) * DAY_MS);
  return leftToday(balance, budget) > 0 ? saved : Math.max(saved, startOfNextDay(balance.countedAt));
}
