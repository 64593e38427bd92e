// The first phase of a scan. Each step can be taken again, so after a crash it starts from the top.
import { resolveLink } from '../../../core/extract/links/links.js';
import { LONGEST_URL, originOf, pathAndQueryOf, pathOf } from '../../../util/url.js';
import { TOO_LONG_FOR_A_PAGE } from '../../fetch/replies.js';
import { FetchFailure } from '../../fetch/transport.js';
import { NotASitemap } from '../../sitemap/read.js';
import type { ScanJob } from '../job.js';
import { foundBy } from '../plan.js';
import { isSameSite, rootOf } from '../scope.js';
import type { Fetcher } from '../visit/fetcher.js';
import { skipPending } from './queue.js';
import { readOneSitemap, readPendingSitemaps, recordReading, type SitemapReading } from './sitemaps.js';

export const USUAL_NAMES = [
  'sitemap.xml',
  'sitemap_index.xml',
  'sitemap-index.xml',
  'wp-sitemap.xml',
  'sitemap.xml.gz',
  'sitemap.txt',
];

/** Many sites answer a missing file with a web page, which must not be taken for the site that was meant. */
const NAMED_AS_SITEMAP = /\.(?:xml|gz|txt|csv|rss|atom)$|sitemap[^/]*\/?$|\/(?:feed|rss|atom)\/?$/i;

/** Fills a scan's queue with the URLs that its sitemaps list, or with the page from which links are followed. */
export async function findPages(job: ScanJob, fetcher: Fetcher): Promise<void> {
  const { url } = job.plan;
  if (url !== null && job.progress.root === null && job.progress.sitemaps.read === 0)
    await openStart(job, fetcher, url);
  await readPendingSitemaps(job, fetcher);
  const { root } = job.progress;
  if (root !== null) await tryUsualPaths(job, fetcher, originOf(root.url), root.path);
  await job.alternates.dropOthers();
  if (root === null) return;
  if (!job.progress.listsOwnSite && foundBy(job.progress) > 0) {
    // As on a staging site whose sitemap was built with the live site's address.
    await skipPending(job, 'is on another site');
    job.note('The sitemaps list only pages of another site, so links were followed. To scan those, name the sitemap.');
  } else if (!job.progress.listsOwnSite) job.note('No sitemap lists any page, so links were followed.');
  await job.change(async (transaction) => {
    transaction.progress.followsLinks ||= !transaction.progress.listsOwnSite;
    if (transaction.progress.followsLinks)
      await transaction.add([{ url: root.url, via: 'root', depth: 0, foundIn: null }]);
    transaction.progress.phase = 'fetching';
  });
}

async function openStart(job: ScanJob, fetcher: Fetcher, url: string): Promise<void> {
  const reading = await readOneSitemap(job, fetcher, url, 0);
  if (!isRoot(url, reading) || foundBy(job.progress) > 0) return recordReading(job, url, reading);
  const { reached, isLasting } = reading;
  const isElsewhere = !isSameSite(url, reached);
  if (isElsewhere && !isLasting) {
    const detail = `leads for now to ${originOf(reached)}, as to a login. Give credentials, or scan that address.`;
    return job.change((transaction) => transaction.error(url, detail));
  }
  if (reached.length > LONGEST_URL) return job.change((transaction) => transaction.error(url, TOO_LONG_FOR_A_PAGE));
  const root = { ...rootOf(url, reached), isDiverted: !isLasting };
  const named = (await fetcher.sitemapsNamedFor(root.url)).flatMap(
    (written) => resolveLink(written, `${originOf(root.url)}/`) ?? [],
  );
  await job.change(async (transaction) => {
    transaction.progress.root = root;
    if (isElsewhere) transaction.note(`The site has moved to ${reached}, which was scanned.`);
    if (root.path !== '') transaction.note(`Only pages below ${root.path}/ were scanned.`);
    await transaction.addSitemaps(named, 0);
  });
}

/** A site whose home page is missing or forbidden may still have a sitemap. */
function isRoot(url: string, { failure }: SitemapReading): boolean {
  if (failure === undefined || [pathOf(url), pathAndQueryOf(url)].some((part) => NAMED_AS_SITEMAP.test(part)))
    return false;
  return url.endsWith('/') || (failure instanceof NotASitemap && failure.isHtml);
}

async function tryUsualPaths(job: ScanJob, fetcher: Fetcher, origin: string, folder: string): Promise<void> {
  const guesses = [...new Set([folder, ''])].flatMap((path) => USUAL_NAMES.map((name) => `${origin}${path}/${name}`));
  for (const url of guesses) {
    if (job.progress.listsOwnSite) return;
    const reading = await readOneSitemap(job, fetcher, url, 0);
    const { failure } = reading;
    const isServerDown = failure instanceof FetchFailure && failure.kind === 'passing';
    // A wrong guess is no fault of the site's.
    if (failure === undefined || (isServerDown && failure.status !== undefined)) await recordReading(job, url, reading);
    await readPendingSitemaps(job, fetcher);
    if (isServerDown) return;
  }
}
