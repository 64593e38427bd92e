import { normaliseUrl } from '../../../util/url.js';
import { contentTypeOf } from '../../fetch/content-type.js';
import { ENDLESS_REDIRECTS, answered, followRedirects, isServed } from '../../fetch/replies.js';
import { FetchFailure } from '../../fetch/transport.js';
import { NotASitemap, readSitemap, type SitemapItem } from '../../sitemap/read.js';
import type { ScanJob } from '../job.js';
import type { ScanTransaction } from '../record/transaction.js';
import { isBelow, isSameSite } from '../scope.js';
import { AS_SITEMAP, type Fetcher } from '../visit/fetcher.js';

/** These end an index that makes up further indexes for ever. */
const DEEPEST_INDEX = 8;
const MOST_SITEMAPS = 100_000;

/** Once this many URLs are past `maxPages`, further sitemaps would only lengthen the list of the skipped. */
const MOST_SPARE_URLS = 50_000;

export interface SitemapReading {
  /** Where its redirects led. */
  reached: string;
  /** Whether none of them was temporary. */
  isLasting: boolean;
  /** What could not be read of it. */
  faults: string[];
  /** Why the reading ended early, or never began. */
  failure: FetchFailure | NotASitemap | undefined;
}

/** Adds the pages and the sitemaps that one file lists. Reading a file again adds nothing twice. */
export async function readOneSitemap(
  job: ScanJob,
  fetcher: Fetcher,
  url: string,
  depth: number,
): Promise<SitemapReading> {
  const reading: SitemapReading = { reached: url, isLasting: true, faults: [], failure: undefined };
  try {
    const ended = await followRedirects(fetcher.getter(AS_SITEMAP), url, async (reply, reached, isLasting) => {
      Object.assign(reading, { reached: normaliseUrl(reached), isLasting, faults: [] });
      const { status } = reply;
      if (!isServed(status))
        throw new FetchFailure('lasting', answered(status) + fetcher.adviceFor(reached, status), status);
      const contentType = contentTypeOf(reply);
      for await (const items of readSitemap(reply.body, { base: reached, contentType })) {
        reading.faults.push(...items.flatMap((item) => (item.kind === 'fault' ? item.detail : [])));
        await job.change((transaction) => addItems(job, transaction, items, url, depth));
      }
      return true;
    });
    if (ended === undefined) reading.failure = new FetchFailure('lasting', ENDLESS_REDIRECTS);
  } catch (error) {
    if (!(error instanceof FetchFailure || error instanceof NotASitemap)) throw error;
    reading.failure = error;
  }
  return reading;
}

async function addItems(
  job: ScanJob,
  transaction: ScanTransaction,
  items: SitemapItem[],
  foundIn: string,
  depth: number,
): Promise<void> {
  const { progress } = transaction;
  const { root, sitemaps } = progress;
  const pages = items.filter((item) => item.kind === 'page').filter(({ url }) => isBelow(url, root?.path ?? ''));
  progress.listsOwnSite ||= root !== null && pages.some(({ url }) => isSameSite(url, root.url));
  await transaction.add(
    pages.map(({ url, lastmod }) => ({ url, lastmod, via: 'list', depth: 0, foundIn, refusal: job.exclusion(url) })),
  );
  await job.alternates.note(transaction.writer, foundIn, pages);
  const children = items.flatMap((item) => (item.kind === 'sitemap' ? item.url : []));
  if (children.length === 0) return;
  if (depth >= DEEPEST_INDEX)
    transaction.error(foundIn, `is below ${DEEPEST_INDEX} indexes, so its sitemaps were not read`);
  else if (sitemaps.read + sitemaps.pending >= MOST_SITEMAPS)
    transaction.error(foundIn, 'lists sitemaps beyond the 100,000 that a scan reads');
  else await transaction.addSitemaps(children, depth + 1);
}

export function recordReading(job: ScanJob, url: string, { faults, failure }: SitemapReading): Promise<void> {
  return job.change(async (transaction) => {
    for (const fault of [...faults, ...(failure === undefined ? [] : [failure.message])]) transaction.error(url, fault);
    await transaction.sitemapRead(url);
  });
}

/** One at a time, so that `maxPages` takes the same URLs in every scan. */
export async function readPendingSitemaps(job: ScanJob, fetcher: Fetcher): Promise<void> {
  for (;;) {
    const next = await job.catalog.store.read((reader) => reader.scans.nextSitemap(job.key));
    if (next === undefined) return;
    if (job.progress.counts.pending >= (job.plan.maxPages ?? Infinity) + MOST_SPARE_URLS)
      return job.note('Some sitemaps were not read, because the others list far more URLs than maxPages.');
    await recordReading(job, next.url, await readOneSitemap(job, fetcher, next.url, next.depth));
  }
}
