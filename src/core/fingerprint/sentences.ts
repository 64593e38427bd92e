import { unitAt } from '../../util/strings.js';
import type { WordSequence } from '../text/word-sequence.js';
import { distinctInOrder, keyOf } from './shingles.js';
import { wordsWorth, type Stretch } from './stretches.js';

/** A sentence of this many words, up to the next number, is known by its two ends and not as a whole. */
const SHORTEST_WITH_ENDS = 11;
const LONGEST_WITH_ENDS = 40;
const END_WORDS = 7;

const SPACE = 0x20;
const BREAK = /[\n\r\u2028\u2029。！？।॥။។]|[.!?…;؟۔։።]\S{0,3}\s/;

/** Plain text is often wrapped, at other words in each page: a long line that goes on in lower case has not ended. */
const WRAPPED = /\r?\n(?=\p{Ll})(?<=[^\r\n]{50}\r?\n)/gu;

/** The unit in which a site's template is learned. A line without a full stop is a sentence too. */
export interface Sentence extends Stretch {
  /** Sentences with a key in common count as the same: "Order the red kettle by noon and…" fits any product. */
  keys: number[];
}

export function sentencesOf(text: string, { hashes, starts, ends }: WordSequence): Sentence[] {
  const unwrapped = text.replace(WRAPPED, (lineEnd) => ' '.repeat(lineEnd.length));
  const sentences: Sentence[] = [];
  for (let start = 0, end = 1; end <= hashes.length; end += 1) {
    if (end < hashes.length && !isBreak(unwrapped, ends[end - 1], starts[end])) continue;
    sentences.push({ start, end, keys: keysOf(hashes, { start, end }) });
    start = end;
  }
  return sentences;
}

/** Each key once, in ascending order. */
export function keysOfSentences(sentences: Sentence[]): number[] {
  const all: number[] = [];
  for (const { keys } of sentences) for (const key of keys) all.push(key);
  return distinctInOrder(all);
}

const isBreak = (text: string, from: number, to: number): boolean =>
  to > from && (to > from + 1 || unitAt(text, from) !== SPACE) && BREAK.test(text.slice(from, to));

const keysOf = (hashes: Int32Array, sentence: Stretch): number[] =>
  keyedStretches(hashes, sentence).map(({ start, end }) => keyOf(hashes, start, end - start));

/** The words of each of a sentence's keys. */
export function keyedStretches(hashes: Int32Array, sentence: Stretch): Stretch[] {
  const { start, end } = sentence;
  const worth = wordsWorth(hashes, start, end);
  if (worth < SHORTEST_WITH_ENDS || worth > LONGEST_WITH_ENDS) return [sentence];
  let head = END_WORDS;
  let tail = END_WORDS;
  while (wordsWorth(hashes, start, start + head) < END_WORDS) head += 1;
  while (wordsWorth(hashes, end - tail, end) < END_WORDS) tail += 1;
  return [
    { start, end: start + head },
    { start: end - tail, end },
  ];
}
