import type { Analysis } from '../fingerprint/analysis.js';
import type { Stretch } from '../fingerprint/stretches.js';
import type { TextComparison } from './compare.js';

export const VERDICTS = ['duplicate', 'overlap', 'unique', 'thin'] as const;

export type Verdict = (typeof VERDICTS)[number];

/** That nothing was found says little of a page with fewer words. */
export const ENOUGH_WORDS = 30;

/** With more of its text in links, a page is an index. */
export const LINKS_OF_INDEX = 0.5;

/** In UTF-16 units. A longer line of an index is prose, such as its introduction. */
const LONGEST_ENTRY = 200;

/** Whether a comparison of `a` with `b` is worth listing. A table of contents does not copy the headings it links to. */
export function isMatch({ duplicate, passages }: TextComparison, a: Analysis, b: Analysis): boolean {
  if (duplicate || passages.length === 0) return duplicate;
  const inB = passages.map(({ matchStart, matchEnd }) => ({ start: matchStart, end: matchEnd }));
  return !areIndexEntries(a, passages) && !areIndexEntries(b, inB);
}

function areIndexEntries({ text, linkShare }: Analysis, stretches: Stretch[]): boolean {
  const linesOf = ({ start, end }: Stretch): string[] => text.slice(start, end).split('\n');
  return (
    linkShare > LINKS_OF_INDEX &&
    stretches.every((stretch) => linesOf(stretch).every(({ length }) => length <= LONGEST_ENTRY))
  );
}

export function verdictOf(words: number, matches: TextComparison[]): Verdict {
  if (matches.some((match) => match.duplicate)) return 'duplicate';
  if (matches.length > 0) return 'overlap';
  return words < ENOUGH_WORDS ? 'thin' : 'unique';
}
