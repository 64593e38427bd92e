// Winnowing, after Schleimer, Wilkerson and Aiken, "Winnowing: Local Algorithms for Document Fingerprinting", 2003.
import * as hashing from '../text/hash.js';
import { floats, integers } from '../text/scratch.js';
import * as wordBits from '../text/words.js';
import type { Stretch } from './stretches.js';

// Bound here, since V8 would fetch and check an import at each use in a loop.
const { hashRun } = hashing;
const { isCharacter, isShortWord, wordSizeOf } = wordBits;

/** In words. A character of an unspaced script counts as part of one. */
const SHINGLE_SIZE = 4;
const WINDOW = 9;

/** Shingles with more long words, up to this many, are picked first: they are rarer, and rewriting spares them. */
const LONG_WORDS = 3;

/** Two texts that share a run of this many words are certain to share a shingle. */
export const GUARANTEED_RUN = SHINGLE_SIZE + WINDOW - 1;

/**
 * The keys under which a text is indexed, in ascending order: its winnowed shingles, and one key for the whole
 * text, by which exact copies find each other even where every phrase of theirs is on thousands of pages.
 * With `hidden` stretches, in order, the shingles that touch them are left out.
 */
export function shinglesOf(words: Int32Array, hidden: Stretch[] = []): number[] {
  if (words.length === 0) return [];
  const keys = [evenKeyOf(words, 0, words.length)];
  let next = 0;
  for (const start of winnow(ranksOf(words))) {
    const length = lengthAt(words, start);
    while (next < hidden.length && hidden[next].end <= start) next += 1;
    if (next === hidden.length || hidden[next].start >= start + length) keys.push(evenKeyOf(words, start, length));
  }
  return distinctInOrder(keys);
}

/** The odd keys are those of the sample of trigrams. */
function evenKeyOf(words: Int32Array, start: number, length: number): number {
  const key = keyOf(words, start, length);
  return key - (key % 2);
}

/** Each key once, in ascending order. A typed array sorts without calling back. */
export function distinctInOrder(keys: number[]): number[] {
  const sorted = floats(keys.length);
  sorted.set(keys);
  sorted.sort();
  const distinct: number[] = [];
  for (let i = 0; i < sorted.length; i += 1) if (i === 0 || sorted[i] !== sorted[i - 1]) distinct.push(sorted[i]);
  return distinct;
}

/** How many hashes the shingle at `start` takes, or 0 if the text ends first. */
function lengthAt(words: Int32Array, start: number): number {
  if (start + SHINGLE_SIZE <= words.length && !hasCharacter(words, start)) return SHINGLE_SIZE;
  for (let end = start, size = 0; end < words.length; end += 1) {
    size += wordSizeOf(words[end]);
    if (size >= SHINGLE_SIZE) return end + 1 - start;
  }
  return 0;
}

const hasCharacter = (words: Int32Array, start: number): boolean =>
  isCharacter(words[start] | words[start + 1] | words[start + 2] | words[start + 3]);

/** Each shingle's place in the order of picking. It depends on the shingle alone, which keeps the guarantee. */
function ranksOf(words: Int32Array): Int32Array {
  const ranks = integers(words.length);
  let start = 0;
  for (let length; (length = lengthAt(words, start)) > 0; start += 1) {
    let long = 0;
    for (let i = start; i < start + length; i += 1) long += +!isShortWord(words[i]);
    ranks[start] = (Math.max(0, LONG_WORDS - long) << 29) | (hashRun(words, start, length) >>> 3);
  }
  return ranks.subarray(0, start);
}

/** The position of the least hash in each window, the rightmost of equals. */
function winnow(hashes: Int32Array): number[] {
  const picked: number[] = [];
  const window = Math.min(WINDOW, hashes.length);
  let least = -1;
  for (let end = window; end <= hashes.length && window > 0; end += 1) {
    const previous = least;
    const hasLeft = least < end - window;
    if (hasLeft) least = end - window;
    for (let i = hasLeft ? least : end - 1; i < end; i += 1) if (hashes[i] <= hashes[least]) least = i;
    if (least !== previous) picked.push(least);
  }
  return picked;
}

/** 47 bits: what SQLite stores in six bytes, and enough for chance hits to be rare among a billion keys. */
export function keyOf(words: Int32Array, start: number, length: number): number {
  return (
    (hashRun(words, start, length, 0x3c6ef372) >>> 0) * 2 ** 15 + (hashRun(words, start, length, 0x1f83d9ab) >>> 17)
  );
}
