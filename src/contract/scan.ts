import { z } from 'zod';
import { parseWebUrl } from '../util/url.js';
import { count } from './answers.js';
import { LONGEST_COOKIE_FILE } from './cookies.js';
import { Overview } from './evidence.js';
import { Url } from './page.js';
import { Problem } from './problem.js';
import { RENDER_MODES } from './render.js';

export const OUTCOMES = [
  'pending',
  'stored',
  'unchanged',
  'redirected',
  'blocked',
  'skipped',
  'gone',
  'failed',
] as const;

export const SCAN_STATUSES = ['queued', 'running', 'done', 'failed', 'cancelled'] as const;

export type Outcome = (typeof OUTCOMES)[number];
export type ScanStatus = (typeof SCAN_STATUSES)[number];

export const isUnfinished = ({ status }: { status: ScanStatus }): boolean =>
  status === 'queued' || status === 'running';

/** Whether a URL gave a page. */
export const isRead = (outcome: Outcome): boolean => outcome === 'stored' || outcome === 'unchanged';

export const pagesReadBy = ({ counts }: Pick<Scan, 'counts'>): number => counts.stored + counts.unchanged;

/** Ends the error of a 401 to a request without credentials. */
export const LOGIN_ADVICE = '; it needs basic auth or a header';

export const MOST_LISTED_URLS = 500_000;
const MOST_LISTED_SITEMAPS = 50_000;
const MOST_PATTERNS = 100;
const LONGEST_HEADERS = 16_384;

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_VALUE = /^[\t -~]*$/;
const OWN_HEADERS =
  /^(host|user-agent|accept-encoding|connection|keep-alive|upgrade|expect|te|range|transfer-encoding|content-length|if-.*)$/i;

/** No message quotes what was sent: a secret may stand in the wrong place. */
function headerFault([name, value]: [string, unknown]): string | undefined {
  if (!HEADER_NAME.test(name)) return 'a name must be one word, without a colon';
  if (OWN_HEADERS.test(name)) return `${name} is set by the scan itself`;
  return typeof value === 'string' && HEADER_VALUE.test(value) ? undefined : 'a value must be printable ASCII text';
}

const Headers = z
  .record(z.string(), z.unknown())
  .superRefine((headers, context) => {
    const isLong = JSON.stringify(headers).length > LONGEST_HEADERS;
    const fault = isLong ? 'must have at most 16 KiB in all' : Object.entries(headers).map(headerFault).find(Boolean);
    if (fault !== undefined) context.addIssue(fault);
  })
  .meta({ additionalProperties: { type: 'string' } });

/** Headers as people type them, one a line. `field` is what the lines are called, since a refusal quotes none. */
export function headersFrom(lines: string[], field: string): Record<string, string> {
  const headers = new Map<string, string>();
  for (const line of lines) {
    const colon = line.indexOf(':');
    if (colon < 0) throw new Problem('invalid_request', `${field}: must be written as "Name: value".`);
    const [name, value] = [line.slice(0, colon).trim().toLowerCase(), line.slice(colon + 1).trim()];
    const earlier = headers.get(name);
    headers.set(name, earlier === undefined ? value : earlier + (name === 'cookie' ? '; ' : ', ') + value);
  }
  return Object.fromEntries(headers);
}

export const StartUrl = z
  .string()
  .max(4096, { abort: true })
  .refine((address) => {
    const url = parseWebUrl(address);
    return !url?.username && !url?.password;
  }, 'must not hold a user name or a password; send them as `basicAuth`')
  .pipe(Url);

const patterns = z.array(z.string().min(1).max(1000)).max(MOST_PATTERNS).default([]);

/** What a scan and a watch both take. */
export const crawlFields = {
  concurrency: z.int().min(1).max(32).default(4).describe('The most requests at once to a host.'),
  followLinks: z.boolean().default(false).describe('Follow links within the site even if it has a sitemap.'),
  include: patterns.describe('Only URLs that match one of these: `/blog/`, `*.html$`.'),
  exclude: patterns.describe('No URL that matches one of these.'),
  userAgent: z
    .string()
    .regex(/^[!-~][ -~]{0,499}$/, 'must be 1 to 500 printable ASCII characters')
    .optional(),
  headers: Headers.optional().describe('Sent to `origin` only, and never shown.'),
  basicAuth: z
    .strictObject({
      username: z
        .string()
        .max(1000)
        .regex(/^[^:]*$/, 'must not hold a colon'),
      password: z.string().max(4000),
    })
    .optional()
    .describe('Sent to `origin` only, and never shown.'),
  cookies: z
    .string()
    .max(LONGEST_COOKIE_FILE)
    .optional()
    .describe(
      "A browser's exported cookies, as cookies.txt or JSON. Only those of `origin` are kept, and never shown.",
    ),
  render: z
    .enum(RENDER_MODES)
    .default('auto')
    .describe('Which pages are read in a browser. `auto`: those that scripts draw.'),
  ignoreRobots: z.boolean().default(false).describe('Disregard the robots.txt of `origin`, a site of your own.'),
};

/** Those that are no secret, as a scan or a watch shows them. */
export const CrawlOptions = z.object({
  concurrency: z.int(),
  followLinks: z.boolean(),
  include: z.array(z.string()),
  exclude: z.array(z.string()),
  userAgent: z.string().nullable().describe("Null for pageprint's own."),
  ignoreRobots: z.boolean(),
  render: z.enum(RENDER_MODES),
  hasCredentials: z.boolean().describe('Whether it was given `basicAuth`, `headers` or `cookies`.'),
});

export const ScanRequest = z
  .strictObject({
    url: StartUrl.optional().describe("A sitemap, a sitemap index, a feed, a list of URLs, or a site's root."),
    urls: z.array(Url).max(MOST_LISTED_URLS).optional().describe('In place of `url`: the pages themselves.'),
    sitemaps: z.array(Url).max(MOST_LISTED_SITEMAPS).optional().describe('In place of `url`: several sitemaps.'),
    name: z
      .string()
      .min(1)
      .max(2048)
      .optional()
      .describe('Names a list. A later scan of that name looks again at the pages that the list has lost.'),
    maxPages: z.int().min(1).optional().describe('The most URLs to fetch.'),
    confirmRemovals: z.boolean().optional().describe('Take it as meant if many stored pages are gone or replaced.'),
    ...crawlFields,
    origin: StartUrl.optional().describe('Defaults to that of `url`, or to the only one in the lists.'),
  })
  .refine(({ url, urls, sitemaps }) => (url ?? urls ?? sitemaps) !== undefined, { path: ['url'], error: 'is required' })
  .refine(({ url, urls, sitemaps }) => url === undefined || (urls ?? sitemaps) === undefined, {
    error: 'takes `url`, or `urls` and `sitemaps`, not both',
  })
  .meta({ id: 'ScanInput', example: { url: 'https://example.com/sitemap.xml' } });

export const ScanError = z.object({ url: z.string().nullable(), detail: z.string() }).meta({ id: 'ScanError' });

export const ScanFigures = Overview.extend({
  findings: count,
  unchecked: count.describe('The findings of earlier scans that it could not check.'),
}).meta({ id: 'ScanFigures' });

export const Scan = z
  .object({
    id: z.string(),
    status: z.enum(SCAN_STATUSES),
    url: z.string().nullable().describe('Where it starts; null for a list.'),
    maxPages: z.int().nullable(),
    ...CrawlOptions.shape,
    found: count.describe('The page URLs found so far: the sum of `counts`.'),
    counts: z.record(z.enum(OUTCOMES), count),
    sitemaps: z.object({ read: count, pending: count }),
    errors: z.array(ScanError).describe('What could not be read of the sitemaps, or why the scan failed.'),
    omittedErrors: count.describe('Errors beyond the first 100.'),
    notes: z.array(z.string()).describe('What shaped the scan, such as a crawl delay or a limit.'),
    figures: ScanFigures.nullable().describe(
      'Of its pages, as they were at its end. Only a scan that is `done` has any.',
    ),
    createdAt: z.string(),
    startedAt: z.string().nullable(),
    finishedAt: z.string().nullable(),
  })
  .meta({ id: 'Scan' });

export const ScanSummary = z
  .object({
    scannedAt: z.string().nullable().describe('The end of the last scan that read pages.'),
    lastDone: z.string().nullable().describe('The id of the last scan that has `figures` and `changes`.'),
    scanning: z.boolean().describe('Whether a scan is under way.'),
    partial: z.boolean().describe('Whether one is, or the last that read pages may have missed some.'),
    warnings: z
      .array(z.object({ scan: z.string(), detail: z.string() }))
      .describe('Why pages may be missing or out of date.'),
  })
  .meta({ id: 'ScanSummary' });

export const ScannedUrl = z
  .object({
    url: z.string(),
    outcome: z.enum(OUTCOMES),
    detail: z.string().nullable().describe('The cause; for `redirected`, the URL that it leads to.'),
    foundIn: z.string().nullable().describe('The sitemap or the page that first named it.'),
  })
  .meta({ id: 'ScannedUrl' });

export type CrawlOptions = z.infer<typeof CrawlOptions>;
export type ScanInput = z.input<typeof ScanRequest>;
export type ScanRequest = z.output<typeof ScanRequest>;
export type ScanError = z.infer<typeof ScanError>;
export type Scan = z.infer<typeof Scan>;
export type ScanFigures = z.infer<typeof ScanFigures>;
export type ScanSummary = z.infer<typeof ScanSummary>;
export type ScannedUrl = z.infer<typeof ScannedUrl>;
