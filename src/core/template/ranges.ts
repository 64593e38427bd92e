import type { Sentence } from '../fingerprint/sentences.js';
import { inCharacters, joined, wordsWorth, type Stretch } from '../fingerprint/stretches.js';
import type { WordSequence } from '../text/word-sequence.js';
import type { Labelled } from './labels.js';
import { subjectIn, type Subject } from './rule.js';
import type { PageText } from './wording.js';

/** Fewer repeated words in one place are a heading or a label within the page's own text. */
export const SHORTEST_BLOCK = 12;

/** Repeated lines are in one place across this many of the page's own words, as a table's labels are across its values. */
const LONGEST_VALUE = 6;

/** What a collection holds of a sentence's key: that it was learned as template, or what a user ruled. */
export type Standing = 'learned' | 'ruledTemplate' | 'ruledContent';

/** Which of a page's words are template, in order. */
export interface Mask {
  learned: Stretch[];
  ruled: Stretch[];
  /** If the page may be about its learned template. */
  subject?: Subject;
}

export const NO_MASK: Mask = { learned: [], ruled: [] };

export const isEmptyMask = ({ learned, ruled }: Mask): boolean => learned.length + ruled.length === 0;

/** Equal masks have equal keys. */
export const maskKey = (mask: Mask): string => (isEmptyMask(mask) ? '' : JSON.stringify(mask));

export const maskedStretches = ({ learned, ruled }: Mask): Stretch[] =>
  joined([...learned, ...ruled].sort((a, b) => a.start - b.start));

export const isMostOf = (stretches: Stretch[], words: number): boolean =>
  2 * stretches.reduce((sum, { start, end }) => sum + end - start, 0) > words;

/** Where the template stands in a text, in UTF-16 units. */
export const templateIn = (mask: Mask, words: WordSequence): Stretch[] =>
  maskedStretches(mask).map((stretch) => inCharacters(stretch, words));

const BY_PRECEDENCE: Standing[] = ['ruledContent', 'ruledTemplate', 'learned'];

export const standingOf = ({ keys }: Sentence, standings: ReadonlyMap<number, Standing>): Standing | undefined =>
  BY_PRECEDENCE.find((standing) => keys.some((key) => standings.get(key) === standing));

export function maskOf(page: Labelled, text: PageText, standings: ReadonlyMap<number, Standing>): Mask {
  if (standings.size === 0) return NO_MASK;
  const [hashes, { sentences }] = [text.all.words, text];
  const blocks = (standing: Standing): Stretch[] =>
    inPlaces(joined(sentences.filter((sentence) => standingOf(sentence, standings) === standing)), hashes)
      .filter((runs) => runs.reduce((sum, { start, end }) => sum + wordsWorth(hashes, start, end), 0) >= SHORTEST_BLOCK)
      .flat();
  const mask = { learned: blocks('learned'), ruled: blocks('ruledTemplate') };
  const isLearned = (key: number): boolean => standings.get(key) === 'learned';
  const subject = isMostOf(mask.learned, hashes.length) ? subjectIn(page, text, mask.learned, isLearned) : undefined;
  return subject === undefined ? mask : { ...mask, subject };
}

function inPlaces(runs: Stretch[], hashes: Int32Array): Stretch[][] {
  const places: Stretch[][] = [];
  runs.forEach((run, i) => {
    if (i > 0 && wordsWorth(hashes, runs[i - 1].end, run.start) <= LONGEST_VALUE) places[places.length - 1].push(run);
    else places.push([run]);
  });
  return places;
}
