import { cover, type Alignable } from './align.js';

/** Pairs less similar than this are not stored, so it is the least threshold for clusters. */
export const SIMILARITY_FLOOR = 0.2;

/** A share to four places. It is rounded down, so that 1 means all, and judged as it is shown. */
export const shareOf = (part: number, whole: number): number =>
  whole === 0 ? 0 : Math.floor((part * 1e4) / whole) / 1e4;

/** The share of both texts' words that match. Each text is covered on its own, which makes it symmetric. */
export function similarityOf(a: Alignable, b: Alignable): number {
  return shareOf(cover(a, b).count + cover(b, a).count, a.words.length + b.words.length);
}

export const RELATIONS = ['exact', 'near', 'contains', 'within', 'passages', 'none'] as const;

export type Relation = (typeof RELATIONS)[number];

const NEARLY_ALL = 0.9;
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
