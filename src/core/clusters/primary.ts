import { byCodePoint } from '../../util/strings.js';
import { hostOf, pathAndQueryOf } from '../../util/url.js';
import { isDownload, type Markup } from '../extract/markup.js';
import { looksLikeList } from '../template/site.js';
import { editionOf, languageFit } from './classes/edition.js';
import { isLaterPage, listKey } from './classes/pagination.js';
import { hostIn, isStagingHost, isStagingOf, ownerOf, releaseOf, tailOf, unfitnessOf } from './classes/roots.js';
import { INDEX_FILE, isHomePage, spellingKey } from './classes/spelling.js';
import { choosingParameters, hasTracking, isForPrint, isPartView, viewKey } from './classes/views.js';
import { pointsAway, type Directed } from './resolution.js';

/** In the order in which they are asked. */
export const GROUNDS = [
  ...(['pinned', 'preferred', 'live', 'noindex', 'tracking', 'language', 'canonical', 'format'] as const),
  ...(['hreflang', 'post', 'plain', 'release', 'mirror', 'traffic', 'linkRank', 'age', 'site', 'tidiness'] as const),
] as const;

export type Ground = (typeof GROUNDS)[number];

export interface PrimaryCandidate extends Directed {
  id: string;
  lang: string;
  markup: Markup;
  /** The words of its headline and title. */
  heading: string[];
  views: number | null;
  /** Set if its views are unknown. */
  viewsAtMost?: number | null;
  linkRank: number;
  /** An ISO 8601 instant in UTC. */
  publishedAt: string | null;
  /** Of several pins, the highest is the latest. */
  pin: number | null;
  /** Higher for an earlier one of the preferred folders, and 0 outside them. */
  preference: number;
  /** Whether its `hreflang` names the page itself. */
  isAlternate: boolean;
  /** Whether it is under a host or a folder that repeats another. */
  isMirrored: boolean;
  /** How many of the collection's pages its site has, if their links are known. */
  sitePages: number;
}

/** Link rank differs a little between any two pages, which must not decide. */
const CLOSE_RANK = 0.9;

const FITS = ['own', 'unknown', 'foreign'];
const CURRENT_RELEASE = /^(?:latest|stable|current)$/i;

type Criterion = <Page extends PrimaryCandidate>(left: Page[], cluster: Page[]) => Page[];

function highest<Page>(pages: Page[], scoreOf: (page: Page) => number, close = 1): Page[] {
  const scores = pages.map(scoreOf);
  const best = scores.reduce((most, score) => Math.max(most, score), -Infinity);
  return pages.filter((_, i) => scores[i] >= best * close);
}

const without = <Page extends PrimaryCandidate>(pages: Page[], isWorse: (url: string, page: Page) => boolean): Page[] =>
  highest(pages, (page) => Number(page.url === null || !isWorse(page.url, page)));

/** Among the pages with one key, keeps those with the least flaw. Pages with different keys are not compared. */
function leastWithin<Page extends PrimaryCandidate>(
  pages: Page[],
  keyOf: (url: string, page: Page) => string,
  flawOf: (url: string, page: Page) => number,
): Page[] {
  const flaws = pages.map((page) => (page.url === null ? 0 : flawOf(page.url, page)));
  if (flaws.every((flaw) => flaw === flaws[0])) return pages;
  const keys = pages.map((page) => (page.url === null ? '' : keyOf(page.url, page)));
  const least = new Map<string, number>();
  keys.forEach((key, i) => least.set(key, Math.min(flaws[i], least.get(key) ?? Infinity)));
  return pages.filter((_, i) => flaws[i] === least.get(keys[i]));
}

/** Whether a tag, a month or a home page shows a post. A home page may be the original of an undated one. */
export function showsPost(list: PrimaryCandidate, post: PrimaryCandidate): boolean {
  if (list.url === null || post.url === null || !looksLikeList(list.url) || looksLikeList(post.url)) return false;
  if (list.heading.join() === post.heading.join() || viewKey(list.url) === viewKey(post.url)) return false;
  return !isHomePage(list.url) || post.publishedAt !== null;
}

const SIEVES: Record<Ground, Criterion> = {
  pinned: (left) => highest(left, ({ pin }) => pin ?? 0),
  preferred: (left) => highest(left, ({ preference }) => preference),
  live(left) {
    const urls = left.flatMap(({ url }) => url ?? []);
    const live = urls.filter((url) => !isStagingHost(url));
    const [ofOwners, byPath] = [ownerOf, pathAndQueryOf].map((keyOf) => new Map(live.map((url) => [keyOf(url), url])));
    const onLiveHosts = without(
      left,
      (url) =>
        isStagingHost(url) &&
        [...ofOwners.values(), byPath.get(pathAndQueryOf(url)) ?? url].some((other) => isStagingOf(url, other)),
    );
    return leastWithin(
      onLiveHosts,
      (url) => ownerOf(url) + tailOf(url),
      (url) => Number(unfitnessOf(url) !== undefined),
    );
  },
  noindex: (left) => highest(left, ({ noindex }) => Number(!noindex)),
  tracking: (left) => without(left, hasTracking),
  language: (left) =>
    leastWithin(
      left,
      (url) => editionOf(url).key,
      (url, { lang }) => FITS.indexOf(languageFit(editionOf(url), lang)),
    ),
  canonical(left, cluster) {
    const votes = new Map<string | null, number>();
    for (const { canonical } of cluster.filter(pointsAway)) votes.set(canonical, (votes.get(canonical) ?? 0) + 1);
    const stats = highest(left, (page) => Number(!pointsAway(page)));
    return highest(stats, ({ url }) => votes.get(url) ?? 0);
  },
  format: (left) => highest(left, (page) => Number(!isDownload(page))),
  hreflang: (left) => highest(left, ({ isAlternate }) => Number(isAlternate)),
  post(left) {
    const posts = left.filter(({ url }) => url !== null && !looksLikeList(url));
    return posts.length === left.length
      ? left
      : without(left, (url, page) => looksLikeList(url) && posts.some((post) => showsPost(page, post)));
  },
  plain(left) {
    const flaws: [keyOf: (url: string, page: PrimaryCandidate) => string, flawOf: (url: string) => number][] = [
      [(url, { heading }) => [hostOf(url), ...heading].join(), (url) => Number(isForPrint(url))],
      [viewKey, (url) => Number(isForPrint(url) || isPartView(url))],
      [viewKey, (url) => choosingParameters(url).length],
      [viewKey, (url) => url.split(/[?&]/).length],
      [listKey, (url) => Number(isLaterPage(url))],
      [spellingKey, (url) => Number(url.startsWith('http:'))],
      [spellingKey, (url) => Number(INDEX_FILE.test(url))],
      [ownerOf, (url) => Number(/^(?:m|mobile|amp)\./.test(hostOf(url)))],
      [hostOf, (url) => Number(!isHomePage(url))],
    ];
    return flaws.reduce(
      (pages, [keyOf, flawOf]) => (pages.length === 1 ? pages : leastWithin(pages, keyOf, flawOf)),
      left,
    );
  },
  release(left) {
    const numbered = [...new Set(left.flatMap(({ url }) => releaseOf(url ?? '') ?? []))]
      .filter((name) => /\d/.test(name))
      .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
    // An address without a release has the current one. Any other name is of one that is yet to come.
    const ageOf = (release = 'current'): number =>
      CURRENT_RELEASE.test(release) ? 0 : numbered.indexOf(release) + 1 || Infinity;
    return leastWithin(
      left,
      (url) => url.replace(`/${releaseOf(url)}/`, '/'),
      (url) => ageOf(releaseOf(url)),
    );
  },
  mirror: (left) => highest(left, ({ isMirrored }) => Number(!isMirrored)),
  traffic(left) {
    // A count of n varies by √n from chance alone.
    const most = highest(left, ({ views }) => views ?? 0)[0].views ?? 0;
    return left.filter(({ views, viewsAtMost }) => (viewsAtMost ?? views ?? 0) >= most - Math.sqrt(most));
  },
  linkRank: (left) => highest(left, ({ linkRank }) => linkRank, CLOSE_RANK),
  age: (left) => highest(left, ({ publishedAt }) => (publishedAt === null ? -Infinity : -Date.parse(publishedAt))),
  site: (left) => highest(left, ({ sitePages }) => sitePages),
  tidiness: (left) => highest(left, ({ id, url }) => -untidinessOf(url ?? id)),
};

const FLAWS: ((url: string) => boolean)[] = [
  isForPrint,
  (url): boolean => url.includes('://') && hostIn(url).isSecondary,
  (url): boolean => url.includes('?'),
  (url): boolean => url.startsWith('http:'),
  (url): boolean => /\p{Lu}/u.test(url.replace(/%[0-9A-F]{2}/g, '')),
];

/** Lower is tidier. Each flaw outweighs all that follow it, and the last of them is length. */
const untidinessOf = (url: string): number =>
  FLAWS.reduce((sum, hasFlaw) => 2 * sum + Number(hasFlaw(url)), 0) * 1e4 + url.length;

/** The page to keep, and the ground on which its last rivals fell away. */
export function primaryOf<Page extends PrimaryCandidate>(cluster: Page[]): { page: Page; ground: Ground } {
  let left = cluster;
  for (const ground of GROUNDS) {
    left = SIEVES[ground](left, cluster);
    if (left.length === 1) return { page: left[0], ground };
  }
  return {
    page: left.reduce((first, page) => (byCodePoint(page.id, first.id) < 0 ? page : first)),
    ground: 'tidiness',
  };
}

export function reasonFor({ views, publishedAt }: PrimaryCandidate, ground: Ground): string {
  const reasons: Record<Ground, string> = {
    pinned: 'It was pinned.',
    preferred: 'It is in a preferred host or folder.',
    live: 'The others look like staging or backup copies.',
    noindex: 'The others are noindex.',
    tracking: 'The others have tracking parameters.',
    language: "Its text is in its edition's language.",
    canonical: 'The canonical tags favour it.',
    format: 'It is a web page, and the others are files to download.',
    hreflang: 'The hreflang links name it.',
    post: 'The others are lists that show it.',
    plain: 'It has the plain address.',
    release: 'It is in the current release.',
    mirror: 'Its host or folder is the one to keep, to judge by all the pages that they share.',
    traffic: `It has the most views: ${(views ?? 0).toLocaleString('en')}.`,
    linkRank: "The site's links give it the highest rank.",
    age: `It has the earliest date of publication: ${publishedAt?.slice(0, 10)}.`,
    site: 'It is on the site that has the most pages in the collection.',
    tidiness: 'No page has a better claim, and none has a tidier address.',
  };
  return reasons[ground];
}
