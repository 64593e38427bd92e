import { TIERS, type Tier } from '../../contract/watch.js';

export const TIER_DAYS: Record<Tier, number> = {
  hourly: 1 / 24,
  fourHourly: 1 / 6,
  twiceDaily: 1 / 2,
  daily: 1,
  twiceWeekly: 3.5,
  weekly: 7,
  fortnightly: 14,
  monthly: 30,
};

/** Where each tier gives way to the next. Intervals compare by their ratio. */
const BORDERS = TIERS.slice(1).map((tier, i) => Math.sqrt(TIER_DAYS[tier] * TIER_DAYS[TIERS[i]]));

export function nearestTier(days: number): Tier {
  let index = 0;
  while (index < BORDERS.length && days > BORDERS[index]) index += 1;
  return TIERS[index];
}
