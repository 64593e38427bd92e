// Asks each site for an address that cannot exist. Pages that equal its answer are soft 404s.
import type { MissingPage } from '../../../core/pages/soft-404.js';
import { DAY_MS } from '../../../util/time.js';
import { normaliseUrl, originOf } from '../../../util/url.js';
import { isServed, locationOf } from '../../fetch/replies.js';
import { FetchFailure, Postponed } from '../../fetch/transport.js';
import type { ScanJob } from '../job.js';
import { isSameSite } from '../scope.js';
import type { ScanTools } from '../tools.js';
import { fetchContextOf, type FetchContext } from './context.js';
import { AS_PAGE } from './fetcher.js';
import { pageAnswerOf, renderedIfNeeded } from './page-answer.js';

/** Always the same, so that an answer which echoes it is too. It has no digit, which a site may take for a page's id. */
export const PROBE_NAME = 'pageprint-probe-qzxvkwjh';

const AS_PROBE = { ...AS_PAGE, silenceMs: 10_000, totalMs: 20_000, isOptional: true };

/** As to a trailing slash, and then to a language's folder. */
const MOST_RESPELLINGS = 2;
const SITES_AT_ONCE = 8;

/** A watch asks again only after this long. */
const KEPT_MS = 7 * DAY_MS;

/** Of the origins that have given the job a page. A probe that fails leaves what was known. */
export async function probeSites(job: ScanJob, tools: ScanTools): Promise<void> {
  const { catalog, collection, isRound } = job;
  const context = fetchContextOf(job, tools);
  const known = new Map(
    (await catalog.store.read(({ sites }) => sites.probes(collection))).map((one) => [one.origin, one]),
  );
  const due = [...job.originsRead].filter(
    (origin) => !isRound || (known.get(origin)?.fetchedAt ?? -Infinity) <= job.now() - KEPT_MS,
  );
  const probe = async (origin: string): Promise<void> => {
    const { root } = job.progress;
    const folder = root !== null && originOf(root.url) === origin ? root.path : '';
    let page = known.get(origin)?.page ?? null;
    try {
      page = await missingPageAt(context, `${origin}${folder}/${PROBE_NAME}`, MOST_RESPELLINGS);
    } catch (error) {
      if (error instanceof Postponed) return;
      if (!(error instanceof FetchFailure)) throw error;
    }
    await job.change(({ writer }) => writer.sites.putProbe(collection, { origin, fetchedAt: job.now(), page }));
  };
  while (due.length > 0) await Promise.all(due.splice(0, SITES_AT_ONCE).map(probe));
}

/** Null for an error, and for a redirect to a page that exists: that stores no page at a dead address. */
async function missingPageAt(context: FetchContext, url: string, respellings: number): Promise<MissingPage | null> {
  const answer = await context.fetcher.getter(AS_PROBE)(url, async (reply) =>
    isServed(reply.status) ? pageAnswerOf(context, reply, url) : normaliseUrl(locationOf(reply, url) ?? ''),
  );
  if (typeof answer === 'string') {
    const isRespelling = respellings > 0 && isSameSite(answer, url) && answer.split('?')[0].includes(PROBE_NAME);
    return isRespelling ? missingPageAt(context, answer, respellings - 1) : null;
  }
  const shown = answer?.kind === 'page' ? await renderedIfNeeded(context, url, answer, 'nothing') : answer;
  if (shown?.kind !== 'page') return null;
  const { title, headline, words, canonical } = shown.page.analysis;
  return { url, title, headline, words, canonical, vocabulary: shown.page.vocabulary };
}
