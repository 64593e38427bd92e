// A round that reads the sitemaps.
import type { ScanProgress } from '../../store/scans.js';
import type { StoredWatch } from '../../store/watches.js';
import { DAY_MS, HOUR_MS, startOfNextDay } from '../../util/time.js';
import { Postponed } from '../fetch/transport.js';
import { findPages } from '../scan/find/find.js';
import { queueUnlisted } from '../scan/find/queue.js';
import type { ScanJob } from '../scan/job.js';
import type { Fetcher } from '../scan/visit/fetcher.js';
import { unlisted } from './entries.js';
import type { MeteredTransport } from './meter.js';
import { scheduled } from './priority.js';
import { collectResults } from './results.js';
import type { Scheduler } from './scheduler.js';

const SHORTEST_PAUSE_MS = HOUR_MS;
const PAUSE_MS_PER_URL = 100;
const SHARE_OF_BUDGET = { usual: 0.1, afterFailure: 0.5 };

/** What a fault left unread has not left the sitemap. But a fault that lasts this long is how the site is. */
const LONGEST_FAULT_MS = 7 * DAY_MS;

const TOO_SMALL = 'The daily budget is too small to read all sitemaps, so some pages are not watched. Raise it.';

export async function list(
  job: ScanJob,
  fetcher: Fetcher,
  meter: MeteredTransport,
  scheduler: Scheduler,
): Promise<void> {
  const hasWholeDay = await scheduler.change(({ state }) => state.purse.spentToday === 0);
  const reservation = await scheduler.reserveMore();
  meter.drawOn(scheduler, reservation);
  const isWhole = await findPages(job, fetcher).then(
    () => true,
    (error: unknown) => {
      if (error instanceof Postponed) return false;
      throw error;
    },
  );
  await scheduler.settle(reservation, meter.requests);
  if (job.progress.counts.pending > 0) await queueUnlisted(job);
  const isTelling = await scheduler.change((watch) => noteSite(watch, job.progress, isWhole, scheduler.now()));
  await collectResults(job, scheduler, { isListing: true });
  if (isTelling) await demoteUnlisted(job, scheduler);
  await scheduler.change((watch) => {
    const { state } = watch;
    const now = scheduler.now();
    const mayFitADay = !isWhole && !hasWholeDay;
    if (!isWhole && !mayFitADay) state.site.notes.push(TOO_SMALL);
    const share = SHARE_OF_BUDGET[isWhole && job.progress.counts.pending === 0 ? 'afterFailure' : 'usual'];
    state.listedAt = now;
    state.nextListingAt = mayFitADay ? startOfNextDay(now) : now + pauseMs(watch, meter.requests / share);
    state.listingShare = Math.min(share, (meter.requests / watch.dailyBudget) * (DAY_MS / (state.nextListingAt - now)));
    if (isTelling) state.fewestErrors = Math.min(state.fewestErrors ?? 0, job.progress.errors.length);
    // The price must follow the size of the backlog.
    state.plannedRevision = -1;
  });
}

/** Gives whether the URLs that the listing lacks have left the sitemap. */
function noteSite({ state, plan }: StoredWatch, progress: ScanProgress, isWhole: boolean, now: number): boolean {
  const { root, followsLinks, listsOwnSite, counts, notes } = progress;
  const hasLostSitemap = root !== null && !listsOwnSite && state.site.listsOwnSite;
  const errors = [...progress.errors];
  if (isWhole && errors.length === 0 && (counts.pending === 0 || hasLostSitemap))
    errors.push({ url: plan.url, detail: hasLostSitemap ? 'no longer has a sitemap that answers' : 'lists no page' });
  const isSettled = errors.length === 0 || now - state.wholeAt > LONGEST_FAULT_MS;
  const isTelling = isWhole && counts.pending > 0 && isSettled;
  if (isTelling) state.wholeAt = now;
  if (errors.length === 0 && state.site.errors.length > 0) Object.assign(state, { mayBeCured: true, plannedAt: 0 });
  if (counts.pending > 0 && (isTelling || !hasLostSitemap))
    Object.assign(state.site, { root, followsLinks, listsOwnSite });
  Object.assign(state.site, { errors, notes: isTelling || !hasLostSitemap ? [...notes] : [] });
  return isTelling;
}

const pauseMs = ({ state, dailyBudget }: StoredWatch, cost: number): number =>
  Math.ceil(Math.max(SHORTEST_PAUSE_MS, state.urls * PAUSE_MS_PER_URL, (cost / dailyBudget) * DAY_MS));

function demoteUnlisted(job: ScanJob, scheduler: Scheduler): Promise<void> {
  return scheduler.revise(async (entry, watch, { scans, sites, watches }) => {
    if (entry.via !== 'list' || (await scans.url(job.key, entry.url))?.via === 'list') return;
    await sites.unlist(watch.collection, entry.url);
    await watches.putEntry(watch.collection, scheduled(unlisted(entry), watch));
  });
}
