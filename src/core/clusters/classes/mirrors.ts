// Which hosts and folders repeat others, and which of them to keep. No one cluster can tell.
import { groupedBy } from '../../../util/lists.js';
import { byCodePoint } from '../../../util/strings.js';
import { primaryOf, type PrimaryCandidate } from '../primary.js';
import { editionOf } from './edition.js';
import { rootsOf, tailOf, unfitnessOf } from './roots.js';

/** A root is one side of a mirror from this many pages that are under another too. */
const MIRRORED_PAGES = 3;

/** One page of a root that another root has too. */
export interface Vote {
  root: string;
  views: number;
  /** Whether it would be kept, if its cluster alone decided. */
  isBest: boolean;
}

/** The pages of a cluster that may be one page under several roots. */
function counterpartsAmong<Page extends PrimaryCandidate>(cluster: Page[]): (Page & { url: string })[][] {
  const pages = cluster.filter(hasUrl);
  // An edition's headings may be translated.
  const groups = [groupedBy(pages, counterpartKey), groupedBy(pages, ({ url }) => editionOf(url).key)];
  return groups.flatMap((byKey) => [...byKey.values()]).filter(({ length }) => length > 1);
}

export const counterpartKey = ({ url, heading }: PrimaryCandidate): string =>
  `${tailOf(url ?? '')} ${heading.join(' ')}`;

export const hasUrl = <Page extends { url: string | null }>(page: Page): page is Page & { url: string } =>
  page.url !== null;

export function votesIn(cluster: PrimaryCandidate[]): Vote[] {
  const votes = new Map<string, Vote>();
  for (const counterparts of counterpartsAmong(cluster)) {
    const { page: best } = primaryOf(counterparts);
    for (const page of counterparts) {
      const roots = page === best ? undefined : rootsOf(page.url, best.url);
      if (roots === undefined) continue;
      votes.set(`${roots[0]} ${page.url}`, { root: roots[0], views: page.views ?? 0, isBest: false });
      votes.set(`${roots[1]} ${best.url}`, { root: roots[1], views: best.views ?? 0, isBest: true });
    }
  }
  return [...votes.values()];
}

export class Mirrors {
  /** Each root's place. That with the most views comes first, and then that which most clusters would keep. */
  readonly #places: Map<string, number>;
  readonly #unfit: string[];

  constructor(votes: Vote[]) {
    const sums = new Map<string, { pages: number; views: number; best: number }>();
    for (const { root, views, isBest } of votes) {
      const sum = sums.get(root) ?? { pages: 0, views: 0, best: 0 };
      sums.set(root, { pages: sum.pages + 1, views: sum.views + views, best: sum.best + Number(isBest) });
    }
    const roots = [...sums].filter(([, { pages }]) => pages >= MIRRORED_PAGES);
    roots.sort(([rootA, a], [rootB, b]) => b.views - a.views || b.best - a.best || byCodePoint(rootA, rootB));
    this.#places = new Map(roots.map(([root], place) => [root, place]));
    this.#unfit = [...this.#places.keys()].filter((root) => unfitnessOf(root) !== undefined && !root.includes('*'));
  }

  equals(other: Mirrors): boolean {
    return [...this.#places.keys()].join(' ') === [...other.#places.keys()].join(' ');
  }

  /** The root of a mirror that an address is under, if that is named as staging or as a backup. */
  unfitRootOf(url: string): string | undefined {
    return this.#unfit.find((root) => url.startsWith(root));
  }

  /** Positive if the first address is under a root that repeats the second's; undefined if they are in no mirror. */
  compare(url: string, other: string): number | undefined {
    const [place, otherPlace] = rootsOf(url, other)?.map((root) => this.#places.get(root)) ?? [];
    return place === undefined || otherPlace === undefined ? undefined : place - otherPlace;
  }

  /** The pages of a cluster that have a counterpart under a root that comes first. */
  copiesAmong<Page extends PrimaryCandidate>(cluster: Page[]): Set<Page> {
    const copies = new Set<Page>();
    for (const counterparts of this.#places.size === 0 ? [] : counterpartsAmong(cluster)) {
      const first = counterparts.reduce((best, page) => ((this.compare(best.url, page.url) ?? 0) > 0 ? page : best));
      for (const page of counterparts) if ((this.compare(page.url, first.url) ?? 0) > 0) copies.add(page);
    }
    return copies;
  }
}
