import { cover, type Cover } from '../align/align.js';
import type { TextView } from '../align/view.js';
import { flagsOf, type Stretch } from '../fingerprint/stretches.js';
import { OWN_WORDS } from '../template/rule.js';
import { viewsOf, type CountedWords } from './counted.js';

/** Pairs less similar than this are not stored, so it is the least threshold for clusters. */
export const SIMILARITY_FLOOR = 0.2;

/** A share to four places. It is rounded down, so that 1 means all, and judged as it is shown. */
export const shareOf = (part: number, whole: number): number =>
  whole === 0 ? 0 : Math.floor((part * 1e4) / whole) / 1e4;

/** How often a word may serve as the match for words of the other text: twice, for a page that has its text twice. */
const MOST_USES = 2;

/** All of a page's doubtful words together weigh at most this share of its others. */
const WEIGHT_OF_DOUBTFUL = 1 / 4;

/** A page's words that count in a comparison, and what of them the other page has. */
interface Covered {
  page: CountedWords;
  view: TextView;
  found: Cover;
}

/** So comments that were taken for text do not part an article from its copy, nor does a teaser join two articles. */
function weighed({ page, view, found }: Covered): { matching: number; all: number } {
  const doubtful = view.countIn(page.doubtful);
  const sure = view.words.length - doubtful;
  const discount = sure < OWN_WORDS ? 0 : Math.max(0, 1 - (WEIGHT_OF_DOUBTFUL * sure) / doubtful);
  return {
    matching: found.count - Math.floor(discount * view.countIn(page.doubtful, found.matched)),
    all: view.words.length - Math.floor(discount * doubtful),
  };
}

/** Each text is covered on its own, which makes a comparison symmetric. */
export function coveredOf(a: CountedWords, b: CountedWords): [Covered, Covered] {
  const [viewA, viewB] = viewsOf(a, b);
  return [
    { page: a, view: viewA, found: cover(viewA.alignable, viewB.alignable) },
    { page: b, view: viewB, found: cover(viewB.alignable, viewA.alignable) },
  ];
}

/** The share of both texts' words that match. One sentence does not match a list that repeats it forty times. */
export function similarityFrom(both: [Covered, Covered]): number {
  const [a, b] = both.map(weighed);
  const [inA, inB] = both.map(({ found }) => MOST_USES * found.count);
  return shareOf(Math.min(a.matching, inB) + Math.min(b.matching, inA), a.all + b.all);
}

export const similarityOf = (a: CountedWords, b: CountedWords): number => similarityFrom(coveredOf(a, b));

/** The share of a page's counted words that lie in no matched stretch. Its template counts only if that matched too. */
export function originalityOf({ own, whole }: CountedWords, matched: Stretch[], length: number): number {
  const found = flagsOf(matched, length);
  const foundIn = (view: TextView): number => view.words.reduce((sum, _, word) => sum + found[view.placeOf(word)], 0);
  const view = foundIn(whole) > foundIn(own) ? whole : own;
  return view.words.length === 0 ? 1 : shareOf(view.words.length - foundIn(view), view.words.length);
}

export const RELATIONS = ['exact', 'near', 'contains', 'within', 'passages', 'none'] as const;

export type Relation = (typeof RELATIONS)[number];

export const NEARLY_ALL = 0.9;
const CLEARLY_LESS = 0.8;

export interface Shares {
  similarity: number;
  coverage: number;
  matchCoverage: number;
}

/** How two texts that are not the same stand to each other. */
export function relationOf({ similarity, coverage, matchCoverage }: Shares, threshold: number): Relation {
  if (matchCoverage >= NEARLY_ALL && coverage < CLEARLY_LESS) return 'contains';
  if (coverage >= NEARLY_ALL && matchCoverage < CLEARLY_LESS) return 'within';
  return similarity >= threshold ? 'near' : 'passages';
}
