import { wordSizeOf } from '../text/words.js';
import type { RunIndex } from './run-index.js';

export const SEED_LENGTH = 3;

/** A passage goes on across an edit of up to this many words in either text. */
const LONGEST_GAP = 12;

/** Across an edit of up to this many words, two equal words are enough for it to go on. */
const SMALL_GAP = 3;

/** Most seeds are chance and lead nowhere, so small gaps are searched only from a chain of this many words. */
const PROMISING_SIZE = 5;

/** A seed with more places is not tried at each, which keeps the work linear on texts that repeat themselves. */
export const MOST_PLACES = 16;

/** Two texts that are being aligned. */
export interface Alignment {
  a: Int32Array;
  b: Int32Array;
  /** For each word of `a`, the first place in `b` of the seed that starts there, or -1. */
  firstPlaces: Int32Array;
  seedsOfB: RunIndex;
}

/** Words that are equal in both texts, one after the other. */
export interface WordRun {
  a: number;
  b: number;
  length: number;
}

/** Runs in the same order in both texts, with only small gaps between them. */
export interface Chain {
  runs: WordRun[];
  /** How many words its runs hold, a character of an unspaced script counting as part of one. */
  size: number;
}

/** A shared passage, in words, the ends excluded. */
export interface Span {
  start: number;
  end: number;
  matchStart: number;
  matchEnd: number;
}

export function spanOf(runs: WordRun[]): Span {
  const [first, last] = [runs[0], runs[runs.length - 1]];
  return { start: first.a, end: last.a + last.length, matchStart: first.b, matchEnd: last.b + last.length };
}

/** Follows the match that starts with equal seeds at `i` and `j` as far as it goes, and back as far as `floor`. */
export function followChain(alignment: Alignment, i: number, j: number, floor: number): Chain {
  const { a, b } = alignment;
  const chain: Chain = { runs: [], size: 0 };
  // Only a collision of hashes gives seeds that differ.
  for (let run: WordRun | undefined = { a: i, b: j, length: 1 }; run !== undefined && a[run.a] === b[run.b];) {
    if (chain.runs.length === 0) growBack(alignment, run, floor);
    while (run.a + run.length < a.length && a[run.a + run.length] === b[run.b + run.length]) run.length += 1;
    chain.runs.push(run);
    chain.size += sizeOfRun(a, run);
    const endA: number = run.a + run.length;
    const endB: number = run.b + run.length;
    run = nearestSeed(alignment, endA, endB);
    if (chain.size >= PROMISING_SIZE) run ??= acrossSmallGap(alignment, endA, endB, 1, floor);
  }
  if (chain.size >= PROMISING_SIZE) followBack(alignment, chain, floor);
  return chain;
}

function followBack(alignment: Alignment, chain: Chain, floor: number): void {
  const before = (run: WordRun): WordRun | undefined => acrossSmallGap(alignment, run.a - 1, run.b - 1, -1, floor);
  const earlier: WordRun[] = [];
  for (let run = before(chain.runs[0]); run !== undefined; run = before(run)) {
    growBack(alignment, run, floor);
    earlier.push(run);
    chain.size += sizeOfRun(alignment.a, run);
  }
  if (earlier.length > 0) chain.runs = earlier.reverse().concat(chain.runs);
}

function growBack({ a, b }: Alignment, run: WordRun, floor: number): void {
  for (; run.a > floor && run.b > 0 && a[run.a - 1] === b[run.b - 1]; run.length += 1) {
    run.a -= 1;
    run.b -= 1;
  }
}

export function sizeOfRun(a: Int32Array, run: WordRun): number {
  let size = 0;
  for (let i = run.a; i < run.a + run.length; i += 1) size += wordSizeOf(a[i]);
  return size;
}

/**
 * Where the texts meet again, from `i` and `j` on in `direction`, if edits are too close together for a seed:
 * at one equal word after a single replaced one, or at two after a small gap.
 */
function acrossSmallGap(
  { a, b }: Alignment,
  i: number,
  j: number,
  direction: 1 | -1,
  floor: number,
): WordRun | undefined {
  const lastA = Math.min(SMALL_GAP, direction > 0 ? a.length - i - 2 : i - floor - 1);
  const lastB = Math.min(SMALL_GAP, direction > 0 ? b.length - j - 2 : j - 1);
  if (lastA < 0 || lastB < 0) return undefined;
  if (a[i + direction] === b[j + direction]) return { a: i + direction, b: j + direction, length: 1 };
  for (let skipA = 0; skipA <= lastA; skipA += 1) {
    for (let skipB = 0; skipB <= lastB; skipB += 1) {
      const inA = i + skipA * direction;
      const inB = j + skipB * direction;
      if (a[inA] === b[inB] && a[inA + direction] === b[inB + direction]) return { a: inA, b: inB, length: 1 };
    }
  }
  return undefined;
}

/** The pair of equal seeds from `i` and `j` on that skips the fewest words. */
function nearestSeed({ firstPlaces, seedsOfB: { runs: seeds } }: Alignment, i: number, j: number): WordRun | undefined {
  let nearest: WordRun | undefined;
  let fewest = 2 * LONGEST_GAP + 1;
  for (let skipA = 0; skipA <= LONGEST_GAP && skipA < fewest && i + skipA < firstPlaces.length; skipA += 1) {
    const first = firstPlaces[i + skipA];
    if (first < 0 || first > j + LONGEST_GAP) continue;
    const seed = seeds[first];
    const last = Math.min(LONGEST_GAP, fewest - skipA - 1, seeds.length - j - 1);
    let skipB = 0;
    while (skipB <= last && seeds[j + skipB] !== seed) skipB += 1;
    if (skipB > last) continue;
    nearest = { a: i + skipA, b: j + skipB, length: 1 };
    fewest = skipA + skipB;
  }
  return nearest;
}

/** Marks the words of `a` that a chain matches: its runs, and what keeps its order between two edits of a gap. */
export function markChain({ a, b }: Alignment, { runs }: Chain, matched: Uint8Array): void {
  runs.forEach((run, index) => {
    matched.fill(1, run.a, run.a + run.length);
    const next = runs.at(index + 1);
    if (next === undefined) return;
    const gapInB = b.subarray(run.b + run.length, next.b);
    for (let i = run.a + run.length, from = 0; i < next.a; i += 1) {
      const found = gapInB.indexOf(a[i], from);
      if (found < 0) continue;
      matched[i] = 1;
      from = found + 1;
    }
  });
}

/** The first word from `from` whose seed the other text has, or else `to`. Most of a very long text has none. */
export function nextSeed({ firstPlaces }: Alignment, from: number, to: number): number {
  let word = from;
  while (word < to && firstPlaces[word] < 0) word += 1;
  return word;
}
