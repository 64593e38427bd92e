// After a launch: whether an old address answers as its row says.
import type { MigrationRow } from '../contract/migration.js';
import {
  ENDLESS_REDIRECTS,
  answered,
  followRedirects,
  isPermanent,
  isServed,
  type Get,
} from '../crawl/fetch/replies.js';
import { FetchFailure } from '../crawl/fetch/transport.js';
import { addressPartsOf } from '../core/migration/addresses.js';
import { normaliseUrl } from '../util/url.js';

export type Fault = 'not-found' | 'not-redirected' | 'chain' | 'temporary' | 'wrong-target' | 'loop' | 'failed';

export interface Verification extends Pick<MigrationRow, 'from' | 'to' | 'confidence'> {
  /** Each answer on the way. */
  hops: { url: string; status: number }[];
  faults: Fault[];
  detail: string;
}

type IsHome = (url: string) => boolean;

const pathIn = (url: string): string => addressPartsOf(url).path;

/** `root` is the new site's. A catch-all rule passes the query on, which makes another page only on some sites. */
export function homeTest(rows: MigrationRow[], root: string | null): IsHome {
  const successors = rows.flatMap(
    ({ from, to, confidence }) => (confidence === 'sure' && pathIn(from) === '' && to) || [],
  );
  const homes = new Set(['', ...[root ?? [], successors].flat().map(pathIn)]);
  const isAtHome: IsHome = (url) => homes.has(pathIn(url.split('?', 1)[0]));
  const hasPagesByQuery = rows.some(({ to }) => to?.includes('?') && isAtHome(to));
  return hasPagesByQuery ? (url): boolean => homes.has(pathIn(url)) : isAtHome;
}

/** A row that is not sure may go nowhere, or anywhere but to the home page. */
export async function verifyRow(get: Get, row: MigrationRow, isHome: IsHome): Promise<Verification> {
  const { from, to, confidence } = row;
  const hops: Verification['hops'] = [];
  const found: [Fault, string][] = [];
  const noting: Get = (url, read) =>
    get(url, (reply) => {
      hops.push({ url: normaliseUrl(url) ?? url, status: reply.status });
      return read(reply);
    });
  try {
    const isLasting = await followRedirects(noting, from, async (_reply, _url, lasting) => lasting);
    found.push(
      ...(isLasting === undefined ? [['loop', ENDLESS_REDIRECTS] as [Fault, string]] : faultsOf(row, hops, isHome)),
    );
  } catch (error) {
    if (!(error instanceof FetchFailure)) throw error;
    found.push(['failed', hops.length === 0 ? error.message : `is redirected to an address that ${error.message}`]);
  }
  return {
    from,
    to,
    confidence,
    hops,
    faults: found.map(([fault]) => fault),
    detail: found.map(([, text]) => text).join('; '),
  };
}

function faultsOf(
  { from, to, confidence }: MigrationRow,
  hops: Verification['hops'],
  isHome: IsHome,
): [Fault, string][] {
  const [redirects, end] = [hops.slice(0, -1), hops[hops.length - 1]];
  const [isSure, isGone] = [confidence === 'sure', [404, 410].includes(end.status)];
  if (redirects.length === 0) {
    if (isServed(end.status))
      return isSure && to !== from ? [['not-redirected', `is still served, and should lead to ${to}`]] : [];
    return isGone && !isSure ? [] : [[isGone ? 'not-found' : 'failed', answered(end.status)]];
  }
  const temporary = redirects.find((hop) => !isPermanent(hop));
  const isWrong = isSure ? end.url !== to : isHome(end.url) && pathIn(from) !== '' && end.url !== to;
  const faults: ([Fault, string] | false | undefined)[] = [
    !isServed(end.status) && [isGone ? 'not-found' : 'failed', `leads to ${end.url}, which ${answered(end.status)}`],
    isWrong && [
      'wrong-target',
      isSure ? `leads to ${end.url}, not to ${to}` : 'leads to the home page, which counts as a 404',
    ],
    redirects.length > 1 && [
      'chain',
      `takes ${redirects.length} redirects, by ${redirects
        .slice(1)
        .map(({ url }) => url)
        .join(' and ')}`,
    ],
    temporary && ['temporary', `has a ${temporary.status} in place of a 301`],
  ];
  return faults.flatMap((fault) => (fault ? [fault] : []));
}
