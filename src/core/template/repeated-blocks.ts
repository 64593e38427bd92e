import type { Sentence } from '../fingerprint/sentences.js';
import { wordsWorth, type Stretch } from '../fingerprint/stretches.js';
import { SHORTEST_BLOCK } from './ranges.js';

/** A sentence that is repeated across a site. */
export interface RepeatedSentence extends Sentence {
  pages: number;
  /** Tells apart sentences that are on equally many pages, but not on the same. */
  pageKeys: string;
  isTemplate: boolean;
}

interface RepeatedRun extends Stretch {
  pages: number;
  isTemplate: boolean;
  sentences: RepeatedSentence[];
}

/**
 * Groups a page's repeated sentences as a reader would: neighbours that are on the same pages are one block.
 * A short line that other pages use as well, such as "Yes", does not cut a block in two.
 */
export function repeatedRuns(hashes: Int32Array, sentences: RepeatedSentence[]): RepeatedRun[] {
  const isShort = ({ start, end }: Stretch): boolean => wordsWorth(hashes, start, end) < SHORTEST_BLOCK;
  const runs: RepeatedRun[] = [];
  for (const sentence of sentences) {
    const { start, end, pages, isTemplate } = sentence;
    const run = runs.at(-1);
    const fits =
      run?.end === start &&
      (pages === run.pages
        ? isTemplate === run.isTemplate && sentence.pageKeys === run.sentences[0].pageKeys
        : pages > run.pages && isShort(sentence));
    if (fits) {
      run.end = end;
      run.sentences.push(sentence);
    } else runs.push({ start, end, pages, isTemplate, sentences: [sentence] });
  }
  return runs.filter((run) => !isShort(run));
}
