import type { Stretch } from '../fingerprint/stretches.js';
import { cover, type Cover } from './align.js';
import { viewsOf, type Counted } from './counted.js';
import type { View } from './view.js';

/** Pairs less similar than this are not stored, so it is the least threshold for clusters. */
export const SIMILARITY_FLOOR = 0.2;

/** A share to four places. It is rounded down, so that 1 means all, and judged as it is shown. */
export const shareOf = (part: number, whole: number): number =>
  whole === 0 ? 0 : Math.floor((part * 1e4) / whole) / 1e4;

/** How often a word may serve as the match for words of the other text: twice, for a page that has its text twice. */
const MOST_USES = 2;

/** The share of both texts' words that match. One sentence does not match a list that repeats it forty times. */
export function similarityFrom(ofA: Cover, ofB: Cover): number {
  const matching = Math.min(ofA.count, MOST_USES * ofB.count) + Math.min(ofB.count, MOST_USES * ofA.count);
  return shareOf(matching, ofA.matched.length + ofB.matched.length);
}

/** Each text is covered on its own, which makes this symmetric. */
export function similarityOf(a: Counted, b: Counted): number {
  const [left, right] = viewsOf(a, b).map((view) => view.alignable);
  return similarityFrom(cover(left, right), cover(right, left));
}

/** The share of a page's counted words that lie in no matched stretch. Its template counts only if that matched too. */
export function originalityOf({ own, whole }: Counted, matched: Stretch[], length: number): number {
  const found = new Uint8Array(length);
  for (const { start, end } of matched) found.fill(1, start, end);
  const foundIn = (view: View): number => view.words.reduce((sum, _, word) => sum + found[view.placeOf(word)], 0);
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
