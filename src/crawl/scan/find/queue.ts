import { withHiddenQuery } from '../../../util/url.js';
import type { ScanJob } from '../job.js';
import { isBelow, isSameSite } from '../scope.js';

const ROWS_AT_ONCE = 2000;

/** Ends the wait of every pending URL, some at a time. */
export async function skipPending(job: ScanJob, detail: string): Promise<void> {
  while (job.progress.counts.pending > 0) {
    await job.change(async (transaction) => {
      for (const row of await transaction.writer.scans.pendingUrls(job.key, 0, ROWS_AT_ONCE))
        await transaction.settle(row, 'skipped', detail);
    });
  }
}

/**
 * Queues the stored pages that earlier scans fetched and this one has not found. A deleted page drops out of the
 * sitemap, but so does any page for a while, so only its own answer can tell that it is gone.
 */
export async function queueUnlisted(job: ScanJob): Promise<void> {
  for (let after: string | undefined = ''; after !== undefined;) {
    const from: string = after;
    const { last, unlisted } = await job.catalog.store.read(async ({ scans }) => {
      const fetched = await scans.fetchedUrls(job.collection, from, ROWS_AT_ONCE);
      const urls: string[] = [];
      for (const { url, source } of fetched) {
        if (isOfScan(job, url, source) && job.exclusion(url) === undefined && !(await scans.url(job.key, url)))
          urls.push(url);
      }
      return { last: fetched.at(-1)?.url, unlisted: urls };
    });
    const rows = unlisted.map((url) => ({ url, via: 'earlierScan' as const, depth: 0, foundIn: null }));
    if (rows.length > 0) await job.change((transaction) => transaction.add(rows));
    after = last;
  }
}

/** Whether a page that an earlier scan fetched is one that this scan should have found. */
function isOfScan({ plan, progress: { root } }: ScanJob, url: string, source: string | null): boolean {
  if (plan.source !== null && (source === plan.source || source === withHiddenQuery(plan.source))) return true;
  return root !== null && isSameSite(url, root.url) && isBelow(url, root.path);
}
