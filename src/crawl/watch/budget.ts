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

/** When the last of so many requests can be paid for, if each is made as soon as it can be. */
export function affordableAt(balance: FetchBudget, budget: number, requests: number): number {
  const { credit, countedAt } = balance;
  const msToEarn = (amount: number): number => Math.ceil((Math.max(0, amount) / budget) * DAY_MS);
  const midnight = startOfNextDay(countedAt);
  const earned = credit + ((midnight - countedAt) / DAY_MS) * budget;
  const today = Math.max(0, Math.min(earned, leftToday(balance, budget)));
  if (requests <= today) return countedAt + msToEarn(requests - credit);
  const saved = Math.max(credit - today, Math.min(earned - today, budget * MOST_SAVED_DAYS));
  const rest = requests - today - Math.min(0, saved);
  const days = Math.ceil(rest / budget) - 1;
  // Each later day gives the whole budget, and saves up again what it started with.
  const start = days === 0 ? saved : Math.min(saved, budget * MOST_SAVED_DAYS);
  return midnight + days * DAY_MS + msToEarn(rest - days * budget - Math.max(0, start));
}
