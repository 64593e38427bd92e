// What one URL answers, without following it anywhere.
import type { LimitFunction } from 'p-limit';
import { prepareInBulk } from '../../../catalog/ingest/prepare.js';
import { poolFor } from '../../../catalog/pools.js';
import { Problem } from '../../../contract/problem.js';
import type { Outcome } from '../../../contract/scan.js';
import type { Settings } from '../../../contract/settings.js';
import { READ_LIMIT_BYTES } from '../../../core/extract/extract.js';
import { HTML_TYPES } from '../../../core/extract/format.js';
import { refreshOf, saysNofollow, type Refresh } from '../../../core/extract/links/links.js';
import { analysisSettingsKey } from '../../../core/fingerprint/analysis.js';
import { md5 } from '../../../core/fingerprint/md5.js';
import { ENOUGH_WORDS } from '../../../core/match/verdict.js';
import { instantOf } from '../../../formats/date.js';
import { looksBinary } from '../../../formats/encoding.js';
import type { PageRow } from '../../../store/pages.js';
import type { FetchRecord, ScanUrl } from '../../../store/scans.js';
import type { Reader } from '../../../store/store.js';
import { DAY_MS } from '../../../util/time.js';
import { LONGEST_URL, normaliseUrl } from '../../../util/url.js';
import { contentTypeOf } from '../../fetch/content-type.js';
import { TOO_LONG_FOR_A_PAGE, answered, isPermanent, isServed, locationOf, readStart } from '../../fetch/replies.js';
import { FetchFailure, type Reply } from '../../fetch/transport.js';
import type { ScanJob } from '../job.js';
import { isSameSite } from '../scope.js';
import { isAction } from './actions.js';
import type { Answer } from './answer-kinds.js';
import { AS_PAGE, type Fetcher } from './fetcher.js';
import { readFetched } from './read-fetched.js';

export interface FetchContext {
  job: ScanJob;
  fetcher: Fetcher;
  /** Runs the analysis of a page once there is a thread for it, and room for its result. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result>;
}

/** One page that cannot be analysed must not end the scan. */
export const inTurnOf =
  (turns: LimitFunction): FetchContext['inTurn'] =>
  (work) =>
    turns(work).catch((error: unknown) => {
      throw new FetchFailure(
        'lasting',
        `could not be analysed: ${error instanceof Error ? error.message : String(error)}`,
      );
    });

const UNKNOWN_TYPES = ['', 'application/octet-stream', 'binary/octet-stream', 'application/unknown', 'unknown/unknown'];
const STARTS_AS_HTML = /^\s*<(?:!doctype html|!--|html|head|body)/i;
const SITEMAP_ADVICE = '; a sitemap is read only if it is scanned itself, or listed in an index';

/** A template that lacks a date often prints the year 1 or 1970. */
const EARLIEST_DATE = '1971';

const SENDABLE = /^[ -~]{1,500}$/;

/** A page with text that waits longer before it leaves, as at the end of a session, is there to be read. */
const LONGEST_REFRESH_SECONDS = 60;

/** A 304 need not repeat a page's headers. If it leaves them out, they are taken to hold for this long. */
const DIRECTIVES_KEPT_MS = 7 * DAY_MS;

export const noPage = (outcome: Outcome, detail: string | null, wasAsked = true): Answer => ({
  kind: 'other',
  outcome,
  detail,
  wasAsked,
});

/** The page that is stored for a URL. A CMS may have stored it under an id of its own. */
export async function ownPageAt(reader: Reader, collection: number, url: string): Promise<PageRow | undefined> {
  const page = await reader.page(collection, url);
  return page ?? (await reader.pageRows((await reader.pagesAt(collection, url)).slice(0, 1))).at(0);
}

export const basisOf = (job: ScanJob, { digest }: { digest: string }, settings: Settings): string =>
  md5(`${digest} ${analysisSettingsKey(settings)} ${settings.keepHtml} ${job.plan.userAgent}`);

/** The basis of a fetch whose change a watch did not index. Only the watch may take a 304 for an answer to it. */
export const behind = (basis: string): string => `${basis} behind`;

export async function answerOf(context: FetchContext, url: string): Promise<Answer> {
  const { job, fetcher } = context;
  const { row, isDropped, ...question } = await job.catalog.store.read(async (reader) => {
    const [settings, row] = [await job.settings(reader), await reader.scans.url(job.key, url)];
    const isDropped = row !== undefined && isOnlyRechecked(row) && !(await ownPageAt(reader, job.collection, url));
    return { row, isDropped, url, known: await stillKnown(job, reader, url, settings) };
  });
  if (row !== undefined && !['pending', 'redirected', 'skipped'].includes(row.outcome))
    return noPage(row.outcome, row.detail, false);
  if (isDropped && row?.outcome === 'pending') return noPage('skipped', 'is no longer stored', false);
  if (fetcher.isSignedInAt(url) && row?.via !== 'root' && isAction(url, row?.via)) {
    job.note(
      'Some addresses would sign out or change something, with the credentials that were given. They are among the skipped URLs.',
    );
    return noPage('skipped', 'would sign out or change something', false);
  }
  return job.losses.keptAnswerOf(url) ?? answerTo(context, question);
}

/** Whether it is asked for only because a redirect once led there. */
const isOnlyRechecked = ({ via, foundIn }: ScanUrl): boolean => via === 'redirect' && foundIn === null;

/** What a URL answers now, whatever the scan knows of it. */
export const freshAnswerOf = (context: FetchContext, url: string): Promise<Answer> =>
  answerTo(context, { url, known: undefined });

async function answerTo(context: FetchContext, question: Question): Promise<Answer> {
  const { url } = question;
  try {
    const first = await ask(context, url, question);
    // Some servers insist on their own spelling of an address, such as lower-case escapes.
    const answer =
      first.kind === 'redirect' && isRespelling(first.to, url) ? await ask(context, first.to, question) : first;
    if (answer.kind === 'page') await context.fetcher.learnRobotsOf(answer.page.references?.resources ?? [], url);
    return answer.kind === 'redirect' ? { ...answer, to: normaliseUrl(answer.to) ?? answer.to } : answer;
  } catch (error) {
    if (error instanceof Problem && error.code === 'too_costly') return noPage('failed', 'is too costly to analyse');
    if (!(error instanceof FetchFailure)) throw error;
    if (error.kind === 'blocked') return noPage('blocked', error.message, false);
    const isServerError = error.kind === 'passing' && error.status !== undefined;
    return { kind: 'other', outcome: 'failed', detail: error.message, wasAsked: true, isServerError };
  }
}

const isRespelling = (target: string, url: string): boolean => target !== url && normaliseUrl(target) === url;

/** The last fetch, if an answer of 304 would leave nothing to learn. */
async function stillKnown(
  job: ScanJob,
  reader: Reader,
  url: string,
  settings: Settings,
): Promise<FetchRecord | undefined> {
  const record = await reader.scans.fetchRecord(job.collection, url);
  if (record === undefined || (record.etag ?? record.lastModified) === null) return undefined;
  const page = await ownPageAt(reader, job.collection, url);
  const hasLinks = record.links !== null || !job.progress.followsLinks;
  if (page === undefined || !hasLinks) return undefined;
  const basis = basisOf(job, page, settings);
  return record.basis === basis || (job.isRound && record.basis === behind(basis)) ? record : undefined;
}

interface Question {
  url: string;
  known: FetchRecord | undefined;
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
      if (status === 304 && known !== undefined) return notModified(reply, known, context.job.now());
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
function notModified(reply: Reply, known: FetchRecord, now: number): Answer | undefined {
  const [hash, heldUntil = 0] = known.directives.split(' ');
  const sent = directivesOf(reply);
  if (sent !== hash && (sent !== '' || Number(heldUntil) < now)) return undefined;
  return { kind: 'notModified', fetched: sent === hash ? { ...known, directives: hash } : known, basis: known.basis };
}

const redirectBy = ({ to, seconds }: Refresh): Answer => ({ kind: 'redirect', to, isPermanent: seconds === 0 });

function directivesOf(reply: Reply): string {
  const links = reply.header('link').filter((link) => /canonical|hreflang/i.test(link));
  const directives = [...links, ...reply.header('x-robots-tag'), ...reply.header('refresh')].join('\n');
  return directives && md5(directives);
}

export async function pageAnswerOf(context: FetchContext, reply: Reply, url: string): Promise<Answer> {
  const { catalog, collectionName, progress } = context.job;
  const headerRefresh = refreshOf(reply.header('refresh').at(0) ?? '', url);
  if (headerRefresh !== undefined && headerRefresh.seconds <= LONGEST_REFRESH_SECONDS) return redirectBy(headerRefresh);
  const contentType = contentTypeOf(reply);
  const [type] = contentType.split(';');
  if (!HTML_TYPES.includes(type) && !UNKNOWN_TYPES.includes(type))
    return noPage(
      'skipped',
      `is no web page, but ${type.slice(0, 100)}${/\/xml$|gzip/.test(type) ? SITEMAP_ADVICE : ''}`,
    );
  // One character past the limit is read, by which the analysis knows that the page was cut.
  const bytes = await readStart(reply.body, READ_LIMIT_BYTES + 4);
  if (bytes.length === 0) return noPage('failed', 'answered with an empty page');
  return context.inTurn(async () => {
    const wantsLinks = progress.followsLinks;
    const findsActions = context.fetcher.isSignedInAt(url);
    const pool = poolFor([{ format: 'html', content: bytes }], 'bulk');
    const read = await catalog.workers.analyse(pool, readFetched, {
      bytes,
      contentType,
      url,
      wantsLinks,
      findsActions,
    });
    const { html, links, refresh = headerRefresh } = read;
    if (looksBinary(html) || !(HTML_TYPES.includes(type) || STARTS_AS_HTML.test(html.slice(0, 1024))))
      return noPage('skipped', 'is no web page, by its content');
    if (refresh !== undefined && refresh.seconds <= LONGEST_REFRESH_SECONDS) return redirectBy(refresh);
    const headers = { link: reply.header('link'), robotsTag: reply.header('x-robots-tag') };
    const source = { content: html, format: 'html' as const, headers };
    const [page] = await prepareInBulk(catalog, collectionName, [
      { id: url, url, publishedAt: null, views: null, source },
    ]);
    if (refresh !== undefined && page.analysis.words < ENOUGH_WORDS) return redirectBy(refresh);
    const validator = (name: string): string | null => reply.header(name).find((value) => SENDABLE.test(value)) ?? null;
    const actions = new Set(read.actions);
    const followed = headers.robotsTag.some(saysNofollow)
      ? []
      : links.filter((link) => isSameSite(link, url) && !actions.has(link));
    const directives = directivesOf(reply);
    const fetched = {
      etag: validator('etag'),
      lastModified: validator('last-modified'),
      directives: directives && `${directives} ${context.job.now() + DIRECTIVES_KEPT_MS}`,
      links: wantsLinks ? followed : null,
    };
    const date = instantOf(page.published ?? '');
    const publishedAt = date !== undefined && date >= EARLIEST_DATE ? date : null;
    return { kind: 'page', page: { ...page, publishedAt }, fetched };
  });
}
