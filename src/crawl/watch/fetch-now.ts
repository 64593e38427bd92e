// Fetches one watched URL on demand: a round of its own, in the process that was asked, beside any round under way.
import type { Catalog } from '../../catalog/catalog.js';
import { Problem } from '../../contract/problem.js';
import type { FetchNowResult, WatchChange } from '../../contract/watch.js';
import type { ScanUrl, StoredScan } from '../../store/scans.js';
import type { Writer } from '../../store/store.js';
import type { StoredWatch } from '../../store/watches.js';
import { counted } from '../../util/figures.js';
import { minuteOf, startOfNextDay, type Clock } from '../../util/time.js';
import type { Transport } from '../fetch/transport.js';
import { hold, isUnheld, newHolder } from '../scan/lease.js';
import { deleteScan } from '../scan/prune.js';
import type { ScanMode, Scanner } from '../scan/scanner.js';
import { exclusionBy } from '../scan/scope.js';
import { listBacklog } from './backlog.js';
import { describedChange } from './changes.js';
import { MeteredTransport } from './meter.js';
import { fetchTurn, newRound } from './round.js';
import { Scheduler, existingWatch, reserve, type Turn } from './scheduler.js';

const ROUNDS_LOOKED_AT = 100;

interface Demand {
  watch: StoredWatch;
  scan: StoredScan;
  turn: Omit<Turn, 'isFull'>;
  /** The key of the newest change before the fetch. */
  lastChange: number;
}

export async function fetchNow(
  catalog: Catalog,
  scanner: Scanner,
  now: Clock,
  name: string,
  url: string,
): Promise<FetchNowResult> {
  const { store, workers } = catalog;
  const demand = await new Scheduler(catalog, name, now).change((watch, writer) => begin(writer, watch, url, now()));
  const { watch, scan, lastChange } = demand;
  try {
    await scanner.run(scan, name, watch.credentials, modeOf(scanner.transport, name, now, demand));
    const [ended, row, [newest]] = await store.read(async (reader) => {
      await existingWatch(reader, name);
      return [
        await reader.scans.get(scan.key),
        await reader.scans.url(scan.key, url),
        await reader.watches.changes(watch.collection, Number.MAX_SAFE_INTEGER, 1, { url }),
      ] as const;
    });
    if (ended?.status !== 'done' || row === undefined)
      throw new Problem('overloaded', 'The fetch was cut off, as the service is stopping. Try again.');
    if (row.outcome === 'pending') throw budgetSpent(watch, now());
    const change = newest !== undefined && newest.key > lastChange ? describedChange(newest) : null;
    const { items } = await workers.report(listBacklog, name, now(), { limit: 1, url });
    const { outcome, detail } = row;
    return {
      url,
      outcome,
      detail,
      message: messageOf(row, change),
      change,
      nextFetchAt: items.at(0)?.nextFetchAt ?? null,
    };
  } finally {
    await deleteScan(store, name, scan.key);
  }
}

/** It need not wait for the budget to come in, but the day's limit holds. */
async function begin(writer: Writer, watch: StoredWatch, url: string, now: number): Promise<Demand> {
  const { watches, scans } = writer;
  const entry = await watches.entry(watch.collection, url);
  if (entry === undefined) throw new Problem('url_not_watched', `${url} is not watched: ${whyUnwatched(watch, url)}.`);
  const reservation = reserve(watch, 1);
  if (reservation.requests === 0) throw budgetSpent(watch, now);
  // No one goes on with a fetch whose process was killed.
  for (const { scan: left } of await scans.unfinished('watch', ROUNDS_LOOKED_AT))
    if (left.collection === watch.collection && left.key !== watch.round && isUnheld(left))
      while (!(await scans.deleteSome(left.key, ROUNDS_LOOKED_AT)));
  const scan = await newRound(writer, watch);
  hold(scan, newHolder());
  await scans.save(scan);
  const newest = await watches.changes(watch.collection, Number.MAX_SAFE_INTEGER, 1);
  return { watch, scan, turn: { ...reservation, entries: [entry] }, lastChange: newest.at(0)?.key ?? 0 };
}

function whyUnwatched({ plan, state }: StoredWatch, url: string): string {
  const excluded = exclusionBy(plan)(url);
  if (excluded !== undefined) return `it ${excluded}`;
  if (state.listedAt === null) return 'the watch has not read the site yet';
  return `no sitemap or link that the watch has read names it. The sitemaps are read again at ${minuteOf(state.nextListingAt)}`;
}

const budgetSpent = ({ dailyBudget }: StoredWatch, now: number): Problem =>
  new Problem(
    'budget_spent',
    `Today's budget of ${counted(dailyBudget, 'request')} is spent. Raise it, or try again from ${minuteOf(startOfNextDay(now))}.`,
  );

function modeOf(inner: Transport, name: string, now: Clock, { watch, turn }: Demand): ScanMode {
  const meter = new MeteredTransport(inner);
  return {
    ...{ transport: meter, now, isOnDemand: true },
    async run(job, tools): Promise<void> {
      const scheduler = new Scheduler(job.catalog, name, now, (work) =>
        job.change(async ({ writer }) => {
          // A watch of other URLs must not learn this one.
          if ((await existingWatch(writer, name)).createdAt === watch.createdAt) return work(writer);
          throw new Problem('watch_not_found', 'The watch was replaced during the fetch.');
        }),
      );
      if ((await fetchTurn(job, tools, meter, scheduler, turn)) > 0)
        await scheduler.change((current) => (current.dueAt = Math.min(current.dueAt, now())));
      await job.change((transaction) => transaction.end('done'));
    },
  };
}

function messageOf({ outcome, detail }: ScanUrl, change: WatchChange | null): string {
  if (change?.kind === 'changed') return `It has changed. ${change.detail}`;
  if (outcome === 'stored') return 'It is stored.';
  if (outcome === 'unchanged') return 'It has not changed.';
  if (outcome === 'redirected') return `It redirects to ${detail}.`;
  return outcome === 'gone' ? `It is gone: it ${detail}.` : `It gave no page: it ${detail}.`;
}
