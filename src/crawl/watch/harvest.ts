// Hands the scheduler what a round's scan has fetched and found.
import { isRead } from '../../contract/scan.js';
import type { ScanUrl } from '../../store/scans.js';
import { walk } from '../../util/walk.js';
import type { Job } from '../scan/job.js';
import { MOST_FOUND_BY_LINKS, barrenAllowance } from '../scan/record/endless.js';
import { isBarren } from '../scan/record/follower.js';
import { drop, type Scheduler } from './scheduler.js';

/** A link that was refused is `skipped` too, but was never asked for. */
const wasFetched = ({ outcome, foundIn }: ScanUrl): boolean =>
  outcome !== 'pending' && (outcome !== 'skipped' || foundIn === null);

const isLink = ({ via }: ScanUrl): boolean => via === 'link' || via === 'barrenLink';

/** Gives how many URLs are new to the backlog. `isListing`: the scan has read the sitemaps, and fetched no page. */
export async function harvest(job: Job, scheduler: Scheduler, { isListing = false } = {}): Promise<number> {
  const { store } = job.catalog;
  const following = (after: string, limit: number): Promise<ScanUrl[]> =>
    store.read(({ scans }) => scans.urls(job.key, after, limit));
  const isWanted = job.progress.followsLinks ? await linkFilter(job, scheduler) : (): boolean => true;
  const fetched: ScanUrl[] = [];
  const finders = new Set<string | null>();
  let added = 0;
  for await (const rows of walk(following, ({ url }) => url)) {
    fetched.push(...rows.filter(wasFetched));
    const found = rows.filter((row) => row.outcome === 'pending' && (isListing || row.foundIn !== null));
    for (const { foundIn } of await scheduler.sight(found.filter(isWanted))) {
      finders.add(foundIn);
      added += 1;
    }
  }
  const byUrl = new Map<string | null, ScanUrl>(fetched.map((row) => [row.url, row]));
  const hasChanged = (row: ScanUrl | undefined): boolean =>
    row !== undefined && (row.outcome === 'stored' || (row.via !== 'barrenLink' && finders.has(row.url)));
  await scheduler.report(
    fetched.map((row) => ({
      ...row,
      hasChanged: hasChanged(row.outcome === 'redirected' ? byUrl.get(row.detail) : row),
    })),
  );
  await scheduler.sight(await fruitfulAmong(job, fetched));
  return added;
}

/** Links on barren pages that led to a text of its own, and so count no longer as barren. */
function fruitfulAmong({ catalog, collection }: Job, results: ScanUrl[]): Promise<ScanUrl[]> {
  return catalog.store.read(async (reader) => {
    const fruitful: ScanUrl[] = [];
    for (const row of results)
      if (row.via === 'barrenLink' && isRead(row.outcome) && !(await isBarren(reader, collection, row.url)))
        fruitful.push({ ...row, via: 'link' });
    return fruitful;
  });
}

/** Bounds a calendar or a set of filters, of which a single round sees too little to tell that it has no end. */
async function linkFilter(job: Job, scheduler: Scheduler): Promise<(row: ScanUrl) => boolean> {
  const { urls, barren } = await job.catalog.store.read(async ({ watches }) => ({
    urls: (await watches.of(job.collection))?.state.urls ?? 0,
    barren: await watches.countVia(job.collection, 'barrenLink'),
  }));
  const isEndless = barren.fetched >= barrenAllowance(urls - barren.fetched - barren.pending);
  if (isEndless && barren.pending > 0)
    await scheduler.revise(async ({ url, via, outcome }, watch, writer) => {
      if (via === 'barrenLink' && outcome === 'pending') await drop(writer, watch, url);
    });
  return (row) => !isLink(row) || (urls < MOST_FOUND_BY_LINKS && !(isEndless && row.via === 'barrenLink'));
}
