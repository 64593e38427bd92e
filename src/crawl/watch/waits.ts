// Why a watched URL is not being fetched, and until when.
import type { BacklogUrl, Wait } from '../../contract/watch.js';
import type { BacklogEntry, StoredWatch } from '../../store/watches.js';
import { DAY_MS, iso } from '../../util/time.js';
import { affordableAt, budgetAt } from './budget.js';
import { priorityAt } from './priority.js';
import { longestWaitMs, responseMsAt, sunkAt, thresholdAt, usualThreshold } from './threshold.js';

type Waiting = Pick<BacklogUrl, 'waiting' | 'why' | 'nextFetchAt'>;

export const UNWATCHED: Waiting = { waiting: 'unwatched', why: 'No watch covers it.', nextFetchAt: null };

const TIER_WORDS = {
  hourly: 'every hour',
  fourHourly: 'every four hours',
  twiceDaily: 'twice a day',
  daily: 'every day',
  twiceWeekly: 'twice a week',
  weekly: 'every week',
  fortnightly: 'every two weeks',
  monthly: 'every month',
} satisfies Record<BacklogEntry['tier'], string>;

const figure = (value: number): string => String(Number(value.toPrecision(3)));

export function waitOf(entry: BacklogEntry, watch: StoredWatch, now: number): Waiting {
  const { state, dailyBudget } = watch;
  const [priority, usual, threshold] = [priorityAt(entry, now), usualThreshold(state), thresholdAt(state, now)];
  const overdueAt = entry.since + longestWaitMs(watch);
  const worthItAt = priority >= usual ? now : Math.min(overdueAt, entry.since + (usual / entry.merit) * DAY_MS);
  const sparedUntil = priority >= threshold ? now : Math.min(overdueAt, sunkAt(state, Math.max(priority, usual)));
  const fetches = entry.failures === 1 ? 'fetch' : `${entry.failures} fetches`;
  const obstacles: [Wait, until: number, why: string][] = [
    entry.failures > 0
      ? ['retry', entry.dueAt, `Its last ${fetches} gave no page: it ${entry.detail}.`]
      : ['tier', entry.dueAt, `It is fetched ${TIER_WORDS[entry.tier]}, and its time has not come.`],
    [
      'threshold',
      worthItAt,
      `Its priority is under the threshold of ${figure(usual)}, and rises with each day. It waits until ` +
        `${iso(overdueAt).slice(0, 10)} at most.`,
    ],
    [
      'slowServer',
      sparedUntil,
      `The server takes ${Math.round(responseMsAt(state, now))} ms to answer, which has raised the threshold to ` +
        `${figure(threshold)}.`,
    ],
    [
      'budget',
      affordableAt(budgetAt(state.purse, dailyBudget, now), dailyBudget),
      `The budget of ${dailyBudget} requests a day is spent for now.`,
    ],
  ];
  const [waiting, , why] = obstacles.find(([, until]) => until > now) ?? [
    'turn',
    now,
    'It is due, and waits its turn.',
  ];
  return { waiting, why, nextFetchAt: iso(Math.max(now, ...obstacles.map(([, until]) => until))) };
}
