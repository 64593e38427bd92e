import { firstWhere } from '../../util/lists.js';
import type { WordSequence } from '../text/word-sequence.js';
import * as wordBits from '../text/words.js';

// Bound here, since V8 would fetch and check an import at each use in a loop.
const { wordSizeOf } = wordBits;

/** A part of a text, in words or in UTF-16 units, the end excluded. */
export interface Stretch {
  start: number;
  end: number;
}

/** How many words a stretch is worth. A character of a script without spaces is only part of a word. */
export function wordsWorth(hashes: Int32Array, start = 0, end = hashes.length): number {
  let worth = 0;
  for (let i = start; i < end; i += 1) worth += wordSizeOf(hashes[i]);
  return worth;
}

/** Where a stretch of words stands in their text. */
export const inCharacters = ({ start, end }: Stretch, { starts, ends }: WordSequence): Stretch => ({
  start: starts[start],
  end: ends[end - 1],
});

/** The words in a stretch of a text. */
export const inWords = ({ start, end }: Stretch, { starts }: WordSequence): Stretch => ({
  start: firstWhere(starts, (at) => at >= start),
  end: firstWhere(starts, (at) => at >= end),
});

/** Joins the stretches that touch or overlap. They must be in the order of their starts. */
export function joined(stretches: Stretch[]): Stretch[] {
  const result: Stretch[] = [];
  for (const { start, end } of stretches) {
    const last = result.at(-1);
    if (last !== undefined && start <= last.end) last.end = Math.max(last.end, end);
    else result.push({ start, end });
  }
  return result;
}

/** 1 for each of so many places that lies in a stretch. */
export function flagsOf(stretches: Stretch[], length: number): Uint8Array {
  const flags = new Uint8Array(length);
  for (const { start, end } of stretches) flags.fill(1, start, end);
  return flags;
}
