import { byCodePoint } from '../text/strings.js';
import { pointsAway, type Directed } from './resolution.js';
import { INDEX_FILE, untidinessOf } from './tidiness.js';

/** In the order in which they are asked. */
export const GROUNDS = ['pinned', 'noindex', 'canonical', 'traffic', 'linkRank', 'age', 'tidiness'] as const;

export type Ground = (typeof GROUNDS)[number];

export interface Contender extends Directed {
  id: string;
  views: number | null;
  linkRank: number;
  /** An ISO 8601 instant in UTC. */
  publishedAt: string | null;
  /** Of several pins, the highest is the latest. */
  pin: number | null;
}

/** Link rank differs a little between any two pages, which must not decide. */
const CLOSE_RANK = 0.9;

type Sieve = <Page extends Contender>(left: Page[], cluster: Page[]) => Page[];

function highest<Page>(pages: Page[], scoreOf: (page: Page) => number, close = 1): Page[] {
  const scores = pages.map(scoreOf);
  const best = scores.reduce((most, score) => Math.max(most, score), -Infinity);
  return pages.filter((_, i) => scores[i] >= best * close);
}

const SIEVES: Record<Ground, Sieve> = {
  pinned: (left) => highest(left, ({ pin }) => pin ?? 0),
  noindex: (left) => highest(left, ({ noindex }) => Number(!noindex)),
  canonical(left, cluster) {
    const votes = new Map<string | null, number>();
    for (const { canonical } of cluster.filter(pointsAway)) votes.set(canonical, (votes.get(canonical) ?? 0) + 1);
    const standing = highest(left, (page) => Number(!pointsAway(page)));
    return highest(standing, ({ url }) => votes.get(url) ?? 0);
  },
  traffic(left) {
    // A count of n varies by √n from chance alone.
    const most = highest(left, ({ views }) => views ?? 0)[0].views ?? 0;
    return left.filter(({ views }) => (views ?? 0) >= most - Math.sqrt(most));
  },
  linkRank(left) {
    // A static site's links name `/index.html`, which is no reason to give up `/`.
    const indexFiles = left.filter(({ url }) => INDEX_FILE.test(url ?? ''));
    const ofFolder = new Map(indexFiles.map(({ url, linkRank }) => [url?.replace(INDEX_FILE, '/'), linkRank]));
    return highest(left, ({ url, linkRank }) => Math.max(linkRank, ofFolder.get(url ?? '') ?? 0), CLOSE_RANK);
  },
  age: (left) => highest(left, ({ publishedAt }) => (publishedAt === null ? -Infinity : -Date.parse(publishedAt))),
  tidiness: (left) => highest(left, ({ id, url }) => -untidinessOf(url ?? id)),
};

/** The page to keep, and the ground on which its last rivals fell away. */
export function primaryOf<Page extends Contender>(cluster: Page[]): { page: Page; ground: Ground } {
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

export function reasonFor({ views, publishedAt }: Contender, ground: Ground): string {
  const reasons: Record<Ground, string> = {
    pinned: 'It was pinned.',
    noindex: 'The others are noindex.',
    canonical: 'The canonical tags favour it.',
    traffic: `It has the most views: ${(views ?? 0).toLocaleString('en')}.`,
    linkRank: "The site's links give it the highest rank.",
    age: `It has the earliest date of publication: ${publishedAt?.slice(0, 10)}.`,
    tidiness: 'No page has a better claim, and none has a tidier address.',
  };
  return reasons[ground];
}
