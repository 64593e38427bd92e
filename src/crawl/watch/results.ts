// Hands the scheduler what a round's scan has fetched and found.
import { isRead } from '../../contract/scan.js';
import type { ScanUrl } from '../../store/scans.js';
import { walk } from '../../util/walk.js';
import type { ScanJob } from '../scan/job.js';
import { MOST_FOUND_BY_LINKS, emptyAllowance } from '../scan/record/endless.js';
import { isEmpty } from '../scan/record/follower.js';
import type { Sighting } from './entries.js';
import { drop, type Scheduler } from './scheduler.js';

/** A link that was refused is `skipped` too, but was never asked for. */
const wasFetched = ({ outcome, foundIn }: ScanUrl): boolean =>
  outcome !== 'pending' && (outcome !== 'skipped' || foundIn === null);

const isLink = ({ via }: ScanUrl): boolean => via === 'link' || via === 'barrenLink';

/** Gives how many URLs are new to the backlog. `isListing`: the scan has read the sitemaps, and fetched no page. */
export async function collectResults(job: ScanJob, scheduler: Scheduler, { isListing = false } = {}): Promise<number> {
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
    for (const { foundIn } of await scheduler.sight(await withNews(job, found.filter(isWanted)))) {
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

/** Tells the URLs that have turned up on the site from those that its first reading has only now reached. */
function withNews({ catalog, collection, key, progress }: ScanJob, rows: ScanUrl[]): Promise<(ScanUrl & Sighting)[]> {
  return catalog.store.read(async ({ watches, scans }) => {
    const wereSitemapsRead = progress.errors.length >= ((await watches.of(collection))?.state.fewestErrors ?? 0);
    const wasRead = async (url: string): Promise<boolean> => {
      const entry =
        (await watches.entry(collection, url)) ??
        // The target of a redirect may not be in the backlog yet.
        (await watches.entry(collection, (await scans.url(key, url))?.foundIn ?? ''));
      return entry !== undefined && entry.trackedSince !== null;
    };
    const byFinder = new Map<string, boolean>();
    for (const { foundIn } of rows.filter(isLink))
      if (foundIn !== null && !byFinder.has(foundIn)) byFinder.set(foundIn, await wasRead(foundIn));
    return rows.map((row) => ({ ...row, isNews: isLink(row) ? byFinder.get(row.foundIn ?? '') : wereSitemapsRead }));
  });
}

/** Links on empty pages that led to a text of its own, and so count no longer as empty. */
function fruitfulAmong({ catalog, collection }: ScanJob, results: ScanUrl[]): Promise<ScanUrl[]> {
  return catalog.store.read(async (reader) => {
    const withContent: ScanUrl[] = [];
    for (const row of results)
      if (row.via === 'barrenLink' && isRead(row.outcome) && !(await isEmpty(reader, collection, row.url)))
        withContent.push({ ...row, via: 'link' });
    return withContent;
  });
}

/** Bounds a calendar or a set of filters, of which a single round sees too little to tell that it has no end. */
async function linkFilter(job: ScanJob, scheduler: Scheduler): Promise<(row: ScanUrl) => boolean> {
  const { urls, empty } = await job.catalog.store.read(async ({ watches }) => ({
    urls: (await watches.of(job.collection))?.state.urls ?? 0,
    empty: await watches.countVia(job.collection, 'barrenLink'),
  }));
  const isEndless = empty.fetched >= emptyAllowance(urls - empty.fetched - empty.pending);
  if (isEndless && empty.pending > 0)
    await scheduler.revise(async ({ url, via, outcome }, watch, writer) => {
      if (via === 'barrenLink' && outcome === 'pending') await drop(writer, watch, url);
    });
  return (row) => !isLink(row) || (urls < MOST_FOUND_BY_LINKS && !(isEndless && row.via === 'barrenLink'));
}
