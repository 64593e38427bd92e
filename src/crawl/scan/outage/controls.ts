// After trouble, asks for pages that the site has given before.
import { isRead } from '../../../contract/scan.js';
import { placeholderOf } from '../../../core/pages/placeholder.js';
import type { PageRow } from '../../../store/pages.js';
import type { Reader } from '../../../store/store.js';
import { originOf } from '../../../util/url.js';
import type { ScanJob } from '../job.js';
import { isSameSite } from '../scope.js';
import { freshAnswerOf, ownPageAt } from '../visit/answer.js';
import type { FetchContext } from '../visit/context.js';
import { fits, placeholderFor, textOf, type Text } from './losses.js';

const MOST_CONTROLS = 3;
const URLS_LOOKED_AT = 200;
const MOST_REDIRECTS = 3;

/** Whether any still answers as a page of its own; undefined if there is none to ask. */
export async function anyControlAnswers(context: FetchContext): Promise<boolean | undefined> {
  const controls = await context.job.catalog.store.read((reader) => controlsOf(context.job, reader));
  for (const [url, page] of controls) if (await stillAnswers(context, url, page)) return true;
  return controls.size === 0 ? undefined : false;
}

/** First the pages that the job has read, and then those of its site that it has not asked for. */
async function controlsOf(job: ScanJob, reader: Reader): Promise<Map<string, PageRow>> {
  const { scans } = reader;
  const [unchanged, stored, failed] = await Promise.all(
    (['unchanged', 'stored', 'failed'] as const).map((outcome) => scans.urls(job.key, '', URLS_LOOKED_AT, outcome)),
  );
  const [troubled = failed.at(0)?.url ?? job.plan.url] = job.losses.held.keys();
  const site = troubled === null ? '' : originOf(troubled);
  const earlier = site === '' ? [] : await scans.fetchedUrls(job.collection, site, URLS_LOOKED_AT);
  const controls = new Map<string, PageRow>();
  for (const { url } of [...unchanged, ...stored, ...earlier.filter((one) => originOf(one.url) === site)]) {
    if (controls.size === MOST_CONTROLS) break;
    const [row, page] = [await scans.url(job.key, url), await ownPageAt(reader, job.collection, url)];
    const hasFailed =
      row !== undefined && (job.losses.held.has(url) || (!isRead(row.outcome) && row.outcome !== 'pending'));
    // The page that the lost ones have become says nothing either way.
    const isTelling = page !== undefined && placeholderOf(page) === undefined && !isAsHeld(job, page);
    if (isTelling && !hasFailed && job.exclusion(url) === undefined) controls.set(url, page);
  }
  return controls;
}

const isAsHeld = ({ losses }: ScanJob, text: Text): boolean =>
  [...losses.held.values()].some(({ replacement }) => replacement !== null && fits(replacement, text));

async function stillAnswers(context: FetchContext, url: string, old: PageRow): Promise<boolean> {
  let answer = await freshAnswerOf(context, url);
  const isInScope = (target: string): boolean => isSameSite(target, url) && context.job.exclusion(target) === undefined;
  for (let hops = 0; answer.kind === 'redirect' && hops < MOST_REDIRECTS && isInScope(answer.to); hops += 1)
    answer = await freshAnswerOf(context, answer.to);
  return answer.kind === 'page' && !isAsHeld(context.job, textOf(answer.page)) && !placeholderFor(old, answer.page);
}
