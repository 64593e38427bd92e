// What one URL answers, without following it anywhere.
import { Problem } from '../../../contract/problem.js';
import type { Settings } from '../../../contract/settings.js';
import type { References } from '../../../core/extract/links/references.js';
import { analysisSettingsKey } from '../../../core/fingerprint/analysis.js';
import { md5 } from '../../../core/fingerprint/md5.js';
import type { PageRow } from '../../../store/pages.js';
import type { FetchRecord, ScanUrl } from '../../../store/scans.js';
import type { Reader } from '../../../store/store.js';
import { LONGEST_URL, normaliseUrl } from '../../../util/url.js';
import { TOO_LONG_FOR_A_PAGE, answered, isPermanent, isServed, locationOf } from '../../fetch/replies.js';
import { FetchFailure, type Reply } from '../../fetch/transport.js';
import type { ScanJob } from '../job.js';
import { IS_ACTION, isAction } from './actions.js';
import { failureAnswer, noPage, type Answer } from './answer-kinds.js';
import type { FetchContext } from './context.js';
import { AS_PAGE } from './fetcher.js';
import { directivesHashOf, pageAnswerOf, renderedIfNeeded } from './page-answer.js';
import type { RawPage } from './rendering.js';

/** The page that is stored for a URL. A CMS may have stored it under an id of its own. */
export async function ownPageAt(reader: Reader, collection: number, url: string): Promise<PageRow | undefined> {
  const page = await reader.page(collection, url);
  return page ?? (await reader.pageRows((await reader.pagesAt(collection, url)).slice(0, 1))).at(0);
}

export const basisOf = (job: ScanJob, { digest }: { digest: string }, settings: Settings): string =>
  md5(
    `${digest} ${analysisSettingsKey(settings)} ${settings.keepHtml} ${job.plan.userAgent} ${job.render} ${job.hasBrowser}`,
  );

/** The basis of a fetch whose change a watch did not index. Only the watch may take a 304 for an answer to it. */
export const behind = (basis: string): string => `${basis} behind`;

export async function answerOf(context: FetchContext, url: string): Promise<Answer> {
  const { job, fetcher } = context;
  const { row, isDropped, ...question } = await job.catalog.store.read(async (reader) => {
    const row = await reader.scans.url(job.key, url);
    const isDropped = row !== undefined && isOnlyRechecked(row) && !(await ownPageAt(reader, job.collection, url));
    return { row, isDropped, ...(await questionFor(job, reader, url)) };
  });
  if (row !== undefined && !['pending', 'redirected', 'skipped'].includes(row.outcome))
    return noPage(row.outcome, row.detail, false);
  if (isDropped && row?.outcome === 'pending') return noPage('skipped', 'is no longer stored', false);
  if (fetcher.isSignedInAt(url) && row?.via !== 'root' && isAction(url, row?.via)) {
    job.note(
      'Some addresses would sign out or change something, with the credentials that were given. They are among the skipped URLs.',
    );
    return noPage('skipped', IS_ACTION, false);
  }
  return job.losses.keptAnswerOf(url) ?? answerTo(context, question);
}

/** Whether it is asked for only because a redirect once led there. */
const isOnlyRechecked = ({ via, foundIn }: ScanUrl): boolean => via === 'redirect' && foundIn === null;

/** What a URL answers now, whatever the scan knows of it. */
export async function freshAnswerOf(context: FetchContext, url: string): Promise<Answer> {
  const question = await context.job.catalog.store.read((reader) => questionFor(context.job, reader, url));
  return answerTo(context, { ...question, known: undefined });
}

async function answerTo(context: FetchContext, question: Question): Promise<Answer> {
  const { url } = question;
  try {
    const first = await ask(context, url, question);
    // Some servers insist on their own spelling of an address, such as lower-case escapes.
    const raw =
      first.kind === 'redirect' && isRespelling(first.to, url) ? await ask(context, first.to, question) : first;
    const answer = raw.kind === 'page' ? await renderedIfNeeded(context, url, raw, question.needed) : raw;
    if (answer.kind === 'page') await context.fetcher.learnRobotsOf(answer.page.references?.resources ?? [], url);
    return answer.kind === 'redirect' ? { ...answer, to: normaliseUrl(answer.to) ?? answer.to } : answer;
  } catch (error) {
    if (error instanceof Problem && error.code === 'too_costly') return noPage('failed', 'is too costly to analyse');
    if (!(error instanceof FetchFailure)) throw error;
    return failureAnswer(error);
  }
}

const isRespelling = (target: string, url: string): boolean => target !== url && normaliseUrl(target) === url;

interface Question {
  url: string;
  /** The last fetch, if an answer of 304 would leave nothing to learn. */
  known: FetchRecord | undefined;
  needed: RawPage['needed'];
  /** Those of the stored page, if `known` has no links to follow. */
  references?: References;
}

async function questionFor(job: ScanJob, reader: Reader, url: string): Promise<Question> {
  const [settings, record] = [await job.settings(reader), await reader.scans.fetchRecord(job.collection, url)];
  const page = record && (await ownPageAt(reader, job.collection, url));
  if (record === undefined || page === undefined) return { url, known: undefined, needed: undefined };
  const basis = basisOf(job, page, settings);
  const isCurrent = record.basis === basis || (job.isRound && !job.isOnDemand && record.basis === behind(basis));
  const hasLinks = record.links !== null || !job.progress.followsLinks;
  const known = isCurrent && hasLinks && (record.etag ?? record.lastModified) !== null ? record : undefined;
  // A watch's rounds are many and small, and would each try the same templates.
  const isPlain = isCurrent && job.isRound && page.markup.rendered === undefined;
  const references = known && !job.progress.followsLinks ? await reader.sites.references(page.key) : undefined;
  return { url, known, references, needed: page.markup.drawn ? 'rendering' : isPlain ? 'nothing' : undefined };
}

async function ask(context: FetchContext, spelling: string, question: Question): Promise<Answer> {
  const { known } = question;
  const conditions = {
    ...(known?.etag && { 'if-none-match': known.etag }),
    ...(known?.lastModified && { 'if-modified-since': known.lastModified }),
  };
  const answer = await context.fetcher.getter(AS_PAGE, conditions)(
    spelling,
    async (reply): Promise<Answer | undefined> => {
      const { status } = reply;
      if (status === 304 && known !== undefined)
        return notModified(reply, known, question.references, context.job.now());
      const to = locationOf(reply, spelling);
      if (to !== undefined && to.length > LONGEST_URL) return noPage('failed', TOO_LONG_FOR_A_PAGE);
      if (to !== undefined) return { kind: 'redirect', to, isPermanent: isPermanent(reply) };
      if (isServed(status)) return pageAnswerOf(context, reply, question.url);
      const outcome = status === 404 || status === 410 ? 'gone' : status === 204 ? 'skipped' : 'failed';
      return noPage(outcome, answered(status) + context.fetcher.adviceFor(question.url, status));
    },
  );
  return answer ?? ask(context, spelling, { ...question, known: undefined });
}

/** Undefined if the headers may have changed. Once a 304 has repeated them, their absence from the next one counts. */
function notModified(
  reply: Reply,
  known: FetchRecord,
  references: References | undefined,
  now: number,
): Answer | undefined {
  const [hash, heldUntil = 0] = known.directives.split(' ');
  const sent = directivesHashOf(reply);
  if (sent !== hash && (sent !== '' || Number(heldUntil) < now)) return undefined;
  return {
    kind: 'notModified',
    fetched: sent === hash ? { ...known, directives: hash } : known,
    basis: known.basis,
    references,
  };
}
