// Winnowing, after Schleimer, Wilkerson and Aiken, "Winnowing: Local Algorithms for Document Fingerprinting", 2003.
import { hashRun, hashRuns } from '../text/hash.js';
import type { Stretch } from './stretches.js';

const SHINGLE_LENGTH = 5;
const WINDOW = 8;

/** Two texts that share a run of this many words are certain to share a shingle. */
export const GUARANTEED_RUN = SHINGLE_LENGTH + WINDOW - 1;

/**
 * The keys under which a text is indexed, in ascending order: its winnowed shingles, and one key for the whole
 * text, by which exact copies find each other even where every phrase of theirs is on thousands of pages.
 * With `hidden` stretches, in order, the shingles that touch them are left out.
 */
export function shinglesOf(words: Int32Array, hidden: Stretch[] = []): number[] {
  if (words.length === 0) return [];
  const keys = new Set<number>();
  let next = 0;
  for (const start of winnow(hashRuns(words, SHINGLE_LENGTH))) {
    while (next < hidden.length && hidden[next].end <= start) next += 1;
    if (next === hidden.length || hidden[next].start >= start + SHINGLE_LENGTH)
      keys.add(keyOf(words, start, SHINGLE_LENGTH));
  }
  keys.add(keyOf(words, 0, words.length));
  return [...keys].sort((a, b) => a - b);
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
