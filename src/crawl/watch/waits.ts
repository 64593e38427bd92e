// Why a watched URL is not being fetched, and until when.
import type { BacklogUrl, Wait } from '../../contract/watch.js';
import type { BacklogEntry, StoredWatch } from '../../store/watches.js';
import { counted } from '../../util/figures.js';
import { DAY_MS, iso } from '../../util/time.js';
import { affordableAt, allowanceOf, budgetAt } from './budget.js';
import { priorityAt } from './priority.js';
import type { Queue } from './queue.js';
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

export function waitOf(entry: BacklogEntry, watch: StoredWatch, queue: Queue, now: number): Waiting {
  if (queue.inRound.has(entry.url))
    return { waiting: 'turn', why: 'It is in the round under way.', nextFetchAt: iso(now) };
  const { state, dailyBudget } = watch;
  const [priority, usual, threshold] = [priorityAt(entry, now), usualThreshold(state), thresholdAt(state, now)];
  const overdueAt = entry.since + longestWaitMs(watch);
  const worthItAt = priority >= usual ? now : Math.min(overdueAt, entry.since + (usual / entry.merit) * DAY_MS);
  const sparedUntil = priority >= threshold ? now : Math.min(overdueAt, sunkAt(state, Math.max(priority, usual)));
  const fetches = entry.failures === 1 ? 'fetch' : `${entry.failures} fetches`;
  // The next round makes a plan, which ends the pauses after failures.
  const dueAt = entry.failures > 0 && state.mayBeCured ? now : entry.dueAt;
  const readyAt = Math.max(now, dueAt, worthItAt, sparedUntil);
  const ahead = queue.ahead(entry.url, priorityAt(entry, readyAt));
  const behind = ahead === 0 ? '' : `, behind ${counted(ahead, 'other URL')}`;
  const obstacles: [Wait, until: number, why: string][] = [
    entry.failures > 0
      ? ['retry', dueAt, `Its last ${fetches} gave no page: it ${entry.detail}.`]
      : ['tier', dueAt, `It is fetched ${TIER_WORDS[entry.tier]}, and its time has not come.`],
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
      paidAt(watch, ahead + 1, now),
      `It waits for the budget of ${counted(dailyBudget, 'request')} a day${behind}.`,
    ],
  ];
  const [waiting, , why] = obstacles.find(([, until]) => until > now) ?? [
    'turn',
    now,
    `It is due, and waits its turn${behind}.`,
  ];
  const turnAt = Math.max(now, watch.dueAt) + ahead * state.msPerUrl;
  return { waiting, why, nextFetchAt: iso(Math.max(turnAt, ...obstacles.map(([, until]) => until))) };
}

/** When so many fetches can be paid for. Of what has yet to come in, the sitemaps take their share. */
function paidAt({ state, dailyBudget }: StoredWatch, fetches: number, now: number): number {
  const balance = budgetAt(state.purse, dailyBudget, now);
  const unpaid = Math.max(0, fetches - allowanceOf(balance, dailyBudget));
  const share = state.listingShare ?? 0;
  return affordableAt(balance, dailyBudget, fetches + Math.floor((unpaid * share) / (1 - share)));
}
