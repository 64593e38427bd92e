// Which few pages account for the most of a text.
import type { Cover, Span } from '../core/align/align.js';
import { wordsWorth, type Stretch } from '../core/fingerprint/stretches.js';

/** A source gives at least a short paragraph, and a twentieth of the page, that no other has given. */
const LEAST_WORDS = 30;
const LEAST_SHARE = 0.05;

/** Pages that are written to one pattern, as in a reference manual, agree in scraps and differ in every name. */
const SHORTEST_LIFTED = 20;
const LEAST_UNEDITED = 0.8;

/** The passages that were taken over as they stand, or nearly. */
export const liftedIn = (words: Int32Array, { spans, matched }: Cover): Span[] =>
  spans.filter(({ start, end }) => {
    const unedited = matched.subarray(start, end).reduce((sum, flag) => sum + flag, 0);
    return wordsWorth(words, start, end) >= SHORTEST_LIFTED && unedited >= LEAST_UNEDITED * (end - start);
  });

export interface Borrowing<Source> {
  source: Source;
  /** Equal for sources that are duplicates of each other, of which only one counts. */
  family: number;
  /** Where the text has the source's passages, in words. */
  passages: Span[];
}

export interface Contribution<Source> extends Borrowing<Source> {
  /** Of the text, without what a larger patch covers. */
  share: number;
}

/** Takes the source that gives the most new words, again and again. Of equals, the first is taken. */
export function contributionsOf<Source>(words: Int32Array, borrowings: Borrowing<Source>[]): Contribution<Source>[] {
  const all = wordsWorth(words);
  const taken = new Uint8Array(words.length);
  const contributions: Contribution<Source>[] = [];
  for (let left = borrowings; left.length > 0;) {
    const gains = left.map(({ passages }) => gainOf(words, passages, taken));
    const most = Math.max(...gains);
    if (most < Math.max(LEAST_WORDS, LEAST_SHARE * all)) break;
    const { source, family, passages } = left[gains.indexOf(most)];
    for (const { start, end } of passages) taken.fill(1, start, end);
    contributions.push({ source, family, passages, share: most / all });
    left = left.filter((borrowing) => borrowing.family !== family);
  }
  return contributions;
}

function gainOf(words: Int32Array, passages: Stretch[], taken: Uint8Array): number {
  let gain = 0;
  for (const { start, end } of passages)
    for (let word = start; word < end; word += 1) if (taken[word] === 0) gain += wordsWorth(words, word, word + 1);
  return gain;
}
