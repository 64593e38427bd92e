// From a body that was served to a page that can be stored.
import { fetchedDocument } from '../../../catalog/documents/read-document.js';
import { prepareInBulk } from '../../../catalog/ingest/prepare.js';
import { poolFor } from '../../../catalog/pools.js';
import { LARGEST_PAGE_BYTES } from '../../../contract/limits.js';
import { Problem } from '../../../contract/problem.js';
import { READ_LIMIT_BYTES } from '../../../core/extract/extract.js';
import { HTML_TYPES } from '../../../core/extract/format.js';
import type { IndexingHeaders } from '../../../core/extract/indexing/indexing.js';
import { refreshOf, saysNofollow, type Refresh } from '../../../core/extract/links/links.js';
import { md5 } from '../../../core/fingerprint/md5.js';
import { ENOUGH_WORDS } from '../../../core/match/verdict.js';
import { instantOf } from '../../../formats/date.js';
import { binaryKindOf } from '../../../formats/documents/document.js';
import { looksBinary } from '../../../formats/encoding.js';
import { DAY_MS } from '../../../util/time.js';
import { contentTypeOf } from '../../fetch/content-type.js';
import { readStart } from '../../fetch/replies.js';
import type { Reply } from '../../fetch/transport.js';
import { isSameSite } from '../scope.js';
import { noPage, type Answer, type PageAnswer } from './answer-kinds.js';
import type { FetchContext } from './context.js';
import { readFetched } from './read-fetched.js';
import type { RawPage } from './rendering.js';

const UNKNOWN_TYPES = ['', 'application/octet-stream', 'binary/octet-stream', 'application/unknown', 'unknown/unknown'];
const PDF_TYPES = ['application/pdf', 'application/x-pdf', 'application/force-download', 'application/x-download'];
const STARTS_AS_HTML = /^\s*<(?:!doctype html|!--|html|head|body)/i;
const SITEMAP_ADVICE = '; a sitemap is read only if it is scanned itself, or listed in an index';

/** A template that lacks a date often prints the year 1 or 1970. */
const EARLIEST_DATE = '1971';

const SENDABLE = /^[ -~]{1,500}$/;

/** A page with text that waits longer before it leaves, as at the end of a session, is there to be read. */
const LONGEST_REFRESH_SECONDS = 60;

/** A 304 need not repeat a page's headers. If it leaves them out, they are taken to hold for this long. */
const DIRECTIVES_KEPT_MS = 7 * DAY_MS;

interface Body {
  url: string;
  bytes: Uint8Array;
  contentType: string;
  headers: IndexingHeaders;
  fetched: Omit<PageAnswer['fetched'], 'links'>;
  refresh?: Refresh;
}

const redirectBy = ({ to, seconds }: Refresh): Answer => ({ kind: 'redirect', to, isPermanent: seconds === 0 });

export function directivesHashOf(reply: Reply): string {
  const links = reply.header('link').filter((link) => /canonical|hreflang/i.test(link));
  const directives = [...links, ...reply.header('x-robots-tag'), ...reply.header('refresh')].join('\n');
  return directives && md5(directives);
}

export async function pageAnswerOf(context: FetchContext, reply: Reply, url: string): Promise<Answer> {
  const refresh = refreshOf(reply.header('refresh').at(0) ?? '', url);
  if (refresh !== undefined && refresh.seconds <= LONGEST_REFRESH_SECONDS) return redirectBy(refresh);
  const contentType = contentTypeOf(reply);
  const [type] = contentType.split(';');
  const mayBePdf = PDF_TYPES.includes(type) || UNKNOWN_TYPES.includes(type);
  if (!HTML_TYPES.includes(type) && !mayBePdf)
    return noPage(
      'skipped',
      `is no web page, but ${type.slice(0, 100)}${/\/xml$|gzip/.test(type) ? SITEMAP_ADVICE : ''}`,
    );
  // One character past the limit is read, by which the analysis knows that the page was cut.
  const bytes = await readStart(reply.body, (mayBePdf ? LARGEST_PAGE_BYTES : READ_LIMIT_BYTES) + 4);
  if (bytes.length === 0) return noPage('failed', 'answered with an empty page');
  const validator = (name: string): string | null => reply.header(name).find((value) => SENDABLE.test(value)) ?? null;
  const directives = directivesHashOf(reply);
  const fetched = {
    etag: validator('etag'),
    lastModified: validator('last-modified'),
    directives: directives && `${directives} ${context.job.now() + DIRECTIVES_KEPT_MS}`,
  };
  const headers = { link: reply.header('link'), robotsTag: reply.header('x-robots-tag') };
  const body = { url, bytes, contentType, headers, fetched, refresh };
  if (binaryKindOf(bytes) === 'pdf')
    return pdfAnswerOf(context, body, mayBePdf ? LARGEST_PAGE_BYTES : READ_LIMIT_BYTES);
  const answer = await context.inTurn(() => htmlAnswerOf(context, body));
  return answer.kind === 'page' ? { ...answer, cookies: reply.header('set-cookie') } : answer;
}

/** Call it once the request is over, as the page's own requests need turns at its host. */
export async function renderedIfNeeded(
  context: FetchContext,
  url: string,
  answer: PageAnswer,
  needed: RawPage['needed'],
): Promise<Answer> {
  const { page, fetched } = answer;
  if (page.source.format !== 'html') return answer;
  const { link, robotsTag = [] } = page.source.headers ?? {};
  // Google does not render a page that is noindex, so no script can take that back.
  const headers = { link, robotsTag: page.analysis.noindex ? ['noindex', ...robotsTag] : robotsTag };
  const body = { url, contentType: 'text/html; charset=utf-8', headers, fetched };
  const reread = (html: string): Promise<Answer> =>
    context.inTurn(() => htmlAnswerOf(context, { ...body, bytes: Buffer.from(html) }));
  return context.rendering.answerFor({ url, answer, needed, reread });
}

async function pdfAnswerOf(context: FetchContext, body: Body, mostBytes: number): Promise<Answer> {
  const { catalog, collectionName } = context.job;
  const { url, bytes, headers, fetched } = body;
  if (bytes.length > mostBytes) return noPage('skipped', `is a PDF of over ${mostBytes / 2 ** 20} MB`);
  try {
    const submission = { id: url, url, publishedAt: null, views: null, source: await fetchedDocument(bytes, headers) };
    const [page] = await context.inTurn(() => prepareInBulk(catalog, collectionName, [submission]));
    return { kind: 'page', page, fetched: { ...fetched, links: [] } };
  } catch (error) {
    if (error instanceof Problem) return noPage('skipped', `could not be read. ${error.message}`);
    throw error;
  }
}

async function htmlAnswerOf({ job, fetcher }: FetchContext, body: Body): Promise<Answer> {
  const { catalog, collectionName, progress } = job;
  const { url, bytes, contentType, headers } = body;
  const [wantsLinks, findsActions] = [progress.followsLinks, fetcher.isSignedInAt(url)];
  const pool = poolFor([{ format: 'html', content: bytes }], 'bulk');
  const read = await catalog.workers.analyse(pool, readFetched, { bytes, contentType, url, wantsLinks, findsActions });
  const { html, links, scripts, refresh = body.refresh } = read;
  if (
    looksBinary(html) ||
    !(HTML_TYPES.includes(contentType.split(';')[0]) || STARTS_AS_HTML.test(html.slice(0, 1024)))
  )
    return noPage('skipped', 'is no web page, by its content');
  if (refresh !== undefined && refresh.seconds <= LONGEST_REFRESH_SECONDS) return redirectBy(refresh);
  const source = { content: html, format: 'html' as const, headers };
  const [page] = await prepareInBulk(catalog, collectionName, [
    { id: url, url, publishedAt: null, views: null, source },
  ]);
  if (refresh !== undefined && page.analysis.words < ENOUGH_WORDS) return redirectBy(refresh);
  const actions = new Set(read.actions);
  const followed = headers.robotsTag?.some(saysNofollow)
    ? []
    : links.filter((link) => isSameSite(link, url) && !actions.has(link));
  const date = instantOf(page.published ?? '');
  const publishedAt = date !== undefined && date >= EARLIEST_DATE ? date : null;
  const fetched = { ...body.fetched, links: wantsLinks ? followed : null };
  return { kind: 'page', page: { ...page, publishedAt }, fetched, scripts };
}
