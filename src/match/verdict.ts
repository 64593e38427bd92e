import type { Comparison } from './compare.js';

export const VERDICTS = ['duplicate', 'overlap', 'unique', 'thin'] as const;

export type Verdict = (typeof VERDICTS)[number];

/** That nothing was found says little of a page with fewer words. */
const ENOUGH_WORDS = 30;

export const isMatch = ({ duplicate, passages }: Comparison): boolean => duplicate || passages.length > 0;

export function verdictOf(words: number, matches: Comparison[]): Verdict {
  if (matches.some((match) => match.duplicate)) return 'duplicate';
  if (matches.length > 0) return 'overlap';
  return words < ENOUGH_WORDS ? 'thin' : 'unique';
}
