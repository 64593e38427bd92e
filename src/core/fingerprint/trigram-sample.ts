// A copy in which every fourth word is changed shares no shingle with its original, but a quarter of its three-word
// runs. Indexing all of those would double the index, so a text has a bottom-k sample of them (Broder, 1997).
import * as hashing from '../text/hash.js';
import { floats } from '../text/scratch.js';
import * as wordBits from '../text/words.js';
import { distinctInOrder, keyOf } from './shingles.js';
import type { Stretch } from './stretches.js';

// Bound here, since V8 would fetch and check an import at each use in a loop.
const { hashRun } = hashing;
const { isShortWord, wordSizeOf } = wordBits;

const SAMPLE_SIZE = 40;
const WORDS = 3;

/** With fewer, a trigram is on too many pages by chance. */
const LONG_WORDS = 2;

/** Above any word's place in a text of 15 MB, so that a hash and a place fit in one number. */
const PLACES = 2 ** 24;

/** They share the shingles' index, whose keys are even. */
export const isTrigram = (key: number): boolean => key % 2 === 1;

/** The keys of a text's sample in ascending order, without those that touch a `hidden` stretch. */
export function trigramSampleOf(words: Int32Array, hidden: Stretch[] = []): number[] {
  const ranked = floats(words.length);
  let count = 0;
  for (let start = 0, end; (end = endOf(words, start)) > 0; start += 1) {
    let long = 0;
    for (let i = start; i < end; i += 1) long += +!isShortWord(words[i]);
    if (long >= LONG_WORDS) ranked[count++] = (hashRun(words, start, end - start) >>> 3) * PLACES + start;
  }
  const keys: number[] = [];
  for (const rank of least(ranked.subarray(0, count))) {
    const start = rank % PLACES;
    const end = endOf(words, start);
    if (hidden.some((stretch) => stretch.start < end && start < stretch.end)) continue;
    const key = keyOf(words, start, end - start);
    keys.push(key - (key % 2) + 1);
  }
  return distinctInOrder(keys);
}

/** Hashes are spread evenly, so nearly always the least lie below a bound, and only those need sorting. */
function least(ranks: Float64Array): Float64Array {
  const bound = ((1.5 * SAMPLE_SIZE) / ranks.length) * 2 ** 29 * PLACES;
  const low = floats(ranks.length);
  let count = 0;
  for (let i = 0; i < ranks.length; i += 1) if (ranks[i] < bound) low[count++] = ranks[i];
  return (count < SAMPLE_SIZE ? ranks : low.subarray(0, count)).sort().subarray(0, SAMPLE_SIZE);
}

/** Where the trigram at `start` ends, or 0 if the text ends first. */
function endOf(words: Int32Array, start: number): number {
  for (let end = start, size = 0; end < words.length; end += 1)
    if ((size += wordSizeOf(words[end])) >= WORDS) return end + 1;
  return 0;
}
