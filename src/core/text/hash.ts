import * as strings from '../../util/strings.js';
import { integers } from './scratch.js';

// Bound here, since V8 would fetch and check an import at each use in a loop.
const { unitAt } = strings;

/** Spreads every bit of a 32-bit value over all the others (the finaliser of MurmurHash3). */
export function scramble(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return value ^ (value >>> 16);
}

export const FNV_BASIS = 0x811c9dc5 | 0;
export const FNV_PRIME = 0x01000193;

/** A 32-bit hash of a string (FNV-1a over its UTF-16 units). */
export function hashString(text: string): number {
  let hash = FNV_BASIS;
  for (let i = 0, { length } = text; i < length; i += 1) hash = Math.imul(hash ^ unitAt(text, i), FNV_PRIME);
  return scramble(hash);
}

/** Takes one more value into a hash. */
const stirred = (hash: number, value: number): number => {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
};

export const stir = stirred;

/** A 32-bit hash of `length` word hashes from `start` on. Different seeds give independent hashes. */
export function hashRun(words: Int32Array, start: number, length: number, seed = 0): number {
  let hash = seed;
  for (let i = start; i < start + length; i += 1) hash = stirred(hash, words[i]);
  return scramble(hash);
}

/** The hash of every run of `length` words, by its start. */
export function hashRuns(words: Int32Array, length: number): Int32Array {
  const hashes = integers(Math.max(0, words.length - length + 1));
  for (let start = 0; start < hashes.length; start += 1) hashes[start] = hashRun(words, start, length);
  return hashes;
}
