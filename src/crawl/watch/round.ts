// One round of a watch: a scan that reads the sitemaps, or fetches the URLs whose turn it is.
import { randomUUID } from 'node:crypto';
import type { StoredScan } from '../../store/scans.js';
import type { Writer } from '../../store/store.js';
import type { StoredWatch } from '../../store/watches.js';
import { MINUTE_MS, type Clock } from '../../util/time.js';
import { Postponed, type Transport } from '../fetch/transport.js';
import { Crawl } from '../scan/crawl.js';
import type { ScanJob } from '../scan/job.js';
import { settleLosses } from '../scan/outage/outage.js';
import { noProgress } from '../scan/plan.js';
import type { ScanMode } from '../scan/scanner.js';
import type { ScanTools } from '../scan/tools.js';
import { probeSites } from '../scan/visit/probe.js';
import { leftToday } from './budget.js';
import { list } from './listing.js';
import { MeteredTransport } from './meter.js';
import { collectResults } from './results.js';
import { Scheduler, type Turn } from './scheduler.js';

export const ROUND_PAUSE_MS = 5 * MINUTE_MS;

export function newRound({ scans }: Writer, { collection, plan }: StoredWatch): Promise<StoredScan> {
  return scans.create({
    ...{ id: randomUUID(), collection, status: 'queued', runner: 'watch', plan, progress: noProgress(plan) },
    ...{ credentials: null, holder: null, heldUntil: 0, createdAt: Date.now(), startedAt: null, finishedAt: null },
  });
}

/** `isLeftOver`: a process stopped in the middle of it. What it fetched is learned from, and the rest is still due. */
export function roundMode(inner: Transport, name: string, now: Clock, isLeftOver: boolean): ScanMode {
  const meter = new MeteredTransport(inner);
  return {
    transport: meter,
    now,
    async run(job, tools): Promise<void> {
      const scheduler = new Scheduler(job.catalog, name, now, (work) => job.change(({ writer }) => work(writer)));
      if (isLeftOver) await collectResults(job, scheduler);
      const hasMore = isLeftOver || (await work(job, tools, meter, scheduler));
      await scheduler.plan();
      await scheduler.change((watch) => {
        watch.dueAt = now() + (hasMore ? 0 : ROUND_PAUSE_MS);
        // What a round that was cut off had reserved counts as spent.
        watch.state.reserved = 0;
      });
      await job.change((transaction) => transaction.end('done'));
    },
  };
}

/** Gives whether another round should follow at once. */
async function work(job: ScanJob, tools: ScanTools, meter: MeteredTransport, scheduler: Scheduler): Promise<boolean> {
  const { state, dailyBudget } = await scheduler.change((watch) => watch);
  if (state.nextListingAt <= scheduler.now() && leftToday(state.purse, dailyBudget) > 0) {
    await list(job, tools.fetcher, meter, scheduler);
    return true;
  }
  await scheduler.plan();
  const turn = await scheduler.take();
  return turn.entries.length > 0 && ((await fetchTurn(job, tools, meter, scheduler, turn)) > 0 || turn.isFull);
}

/** Fetches URLs that are paid for, and has the scheduler learn from them. Gives how many new URLs they led to. */
export async function fetchTurn(
  job: ScanJob,
  tools: ScanTools,
  meter: MeteredTransport,
  scheduler: Scheduler,
  turn: Omit<Turn, 'isFull'>,
): Promise<number> {
  meter.drawOn(scheduler, turn);
  const { state } = await scheduler.change((watch) => watch);
  const { root, followsLinks } = state.site;
  const lastPlace = await job.change(async (transaction) => {
    Object.assign(transaction.progress, { root, followsLinks, phase: 'fetching' });
    await transaction.add(
      turn.entries.map(({ url, via, depth, hint }) => ({
        ...{ url, depth, foundIn: null },
        // A scan follows no link from a page that it has not found itself, but a watch never starts afresh.
        via: via === 'earlierScan' && followsLinks && hint !== 'unlisted' ? 'link' : via,
      })),
    );
    return transaction.progress.nextPlace - 1;
  });
  // The links that it finds go to the backlog, and wait for their own turn.
  const crawl = (): Promise<void> => new Crawl(job, tools, lastPlace).run();
  await crawl();
  // Losses that the day's budget leaves unsettled count as failures.
  await settleLosses(job, tools, crawl, state.isDown).catch((error: unknown) => {
    if (!(error instanceof Postponed)) throw error;
  });
  await scheduler.change((watch) => (watch.state.isDown = job.progress.isDown ?? watch.state.isDown));
  await giveUpCutOff(job, meter);
  await probeSites(job, tools);
  // A URL that was broken before says nothing of the server.
  for (const { url, failures } of turn.entries) if (failures > 0) meter.responseTimes.delete(url);
  await scheduler.settle(turn, meter.requests, [...meter.responseTimes.values()]);
  return collectResults(job, scheduler);
}

/** A long chain of redirects would otherwise start anew each day, and take all of a small budget. */
function giveUpCutOff(job: ScanJob, { responseTimes }: MeteredTransport): Promise<void> {
  return job.change(async (transaction) => {
    for (const url of responseTimes.keys()) {
      const row = await transaction.row(url);
      if (row?.outcome === 'pending' && row.foundIn === null)
        await transaction.settle(row, 'failed', "needed more requests than were left of the day's budget");
    }
  });
}
