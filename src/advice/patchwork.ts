// Which few pages account for the most of a text.
import type { Stretch } from '../fingerprint/stretches.js';
import { wordsWorth } from '../fingerprint/stretches.js';

/** A source gives at least a long sentence, and a twentieth of the page, that no other has given. */
const LEAST_WORDS = 20;
const LEAST_SHARE = 0.05;

export interface Loan<Source> {
  source: Source;
  /** Equal for sources that are duplicates of each other, of which only one counts. */
  family: number;
  /** Where the text has the source's passages, in words. */
  passages: Stretch[];
}

export interface Patch<Source> {
  source: Source;
  /** Of the text, without what a larger patch covers. */
  share: number;
}

/** Takes the source that gives the most new words, again and again. Of equals, the first is taken. */
export function patchesOf<Source>(words: Int32Array, loans: Loan<Source>[]): Patch<Source>[] {
  const all = wordsWorth(words);
  const taken = new Uint8Array(words.length);
  const patches: Patch<Source>[] = [];
  for (let left = loans; left.length > 0;) {
    const gains = left.map(({ passages }) => gainOf(words, passages, taken));
    const most = Math.max(...gains);
    if (most < Math.max(LEAST_WORDS, LEAST_SHARE * all)) break;
    const { source, family, passages } = left[gains.indexOf(most)];
    for (const { start, end } of passages) taken.fill(1, start, end);
    patches.push({ source, share: most / all });
    left = left.filter((loan) => loan.family !== family);
  }
  return patches;
}

function gainOf(words: Int32Array, passages: Stretch[], taken: Uint8Array): number {
  let gain = 0;
  for (const { start, end } of passages)
    for (let word = start; word < end; word += 1) if (taken[word] === 0) gain += wordsWorth(words, word, word + 1);
  return gain;
}
