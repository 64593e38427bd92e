import { cookieHeaderOf } from '../../contract/cookies.js';
import { Problem } from '../../contract/problem.js';
import { OUTCOMES, type Outcome, type ScanRequest } from '../../contract/scan.js';
import { VERSION } from '../../contract/version.js';
import { md5 } from '../../core/fingerprint/md5.js';
import type { ScanPlan, ScanProgress } from '../../store/scans.js';

export const USER_AGENT = `pageprint/${VERSION}`;

export type Credentials = Record<string, string> | null;

export function credentialsOf(request: Partial<ScanRequest>): Credentials {
  const { headers = {}, basicAuth, cookies } = request;
  const entries = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), String(value).trim()] as const);
  if (basicAuth !== undefined) {
    if (entries.some(([name]) => name === 'authorization'))
      throw new Problem('invalid_request', 'basicAuth: cannot be sent together with an Authorization header');
    const token = Buffer.from(`${basicAuth.username}:${basicAuth.password}`).toString('base64');
    entries.push(['authorization', `Basic ${token}`]);
  }
  if (cookies !== undefined) {
    if (entries.some(([name]) => name === 'cookie'))
      throw new Problem('invalid_request', 'cookies: cannot be sent together with a Cookie header');
    entries.push(['cookie', cookieHeaderFor(request, cookies)]);
  }
  return entries.length === 0 ? null : Object.fromEntries(entries);
}

/** Of a browser's exported cookies, those of the request's origin. */
function cookieHeaderFor(request: Partial<ScanRequest>, cookies: string): string {
  const origin = originOf(request);
  if (origin === null) throw severalOrigins();
  return cookieHeaderOf(cookies, request.url?.startsWith(`${origin}/`) ? request.url : origin);
}

const severalOrigins = (): Problem =>
  new Problem(
    'invalid_request',
    'origin: the list names several origins, so say which one headers, cookies, basicAuth and ignoreRobots are for',
  );

export function scanPlanOf(request: ScanRequest): ScanPlan {
  const { url = null, urls = [], sitemaps = [], name, concurrency, followLinks, include, exclude } = request;
  const { maxPages = null, userAgent = USER_AGENT, ignoreRobots } = request;
  const origin = originOf(request);
  const hasCredentials = credentialsOf(request) !== null;
  if (origin === null && (ignoreRobots || hasCredentials)) throw severalOrigins();
  const source = name === undefined ? url : `list ${name}`;
  const listed = md5(JSON.stringify([urls, sitemaps]));
  return {
    url,
    source,
    origin,
    concurrency,
    maxPages,
    followLinks,
    include,
    exclude,
    userAgent,
    ignoreRobots,
    listed,
    ...(hasCredentials && { hasCredentials }),
    ...(request.confirmRemovals && { confirmRemovals: true }),
    ...(request.render !== 'auto' && { render: request.render }),
  };
}

function originOf({ origin, url, urls = [], sitemaps = [] }: Partial<ScanRequest>): string | null {
  const named = origin ?? url;
  const addresses = named === undefined ? [...urls, ...sitemaps] : [named];
  if (addresses.length === 0) return null;
  const first = new URL(addresses[0]).origin;
  return addresses.every((address) => address.startsWith(`${first}/`)) ? first : null;
}

export const noProgress = ({ followLinks }: ScanPlan): ScanProgress => ({
  phase: 'finding',
  root: null,
  followsLinks: followLinks,
  counts: Object.fromEntries(OUTCOMES.map((outcome) => [outcome, 0])) as Record<Outcome, number>,
  sitemaps: { read: 0, pending: 0 },
  listsOwnSite: false,
  fetched: 0,
  indexable: 0,
  thin: 0,
  nextPlace: 1,
  errors: [],
  omittedErrors: 0,
  notes: [],
});

export const foundBy = ({ counts }: ScanProgress): number => OUTCOMES.reduce((sum, name) => sum + counts[name], 0);
