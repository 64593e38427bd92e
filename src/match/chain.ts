import { isCharacter } from '../text/words.js';
import type { RunIndex } from './run-index.js';

export const SEED_LENGTH = 3;

/** A passage goes on across an edit of up to this many words in either text. */
export const LONGEST_GAP = 12;

/** Two texts that are being aligned. */
export interface Alignment {
  a: Int32Array;
  b: Int32Array;
  /** For each word of `a`, the first place in `b` of the seed that starts there, or -1. */
  firstPlaces: Int32Array;
  seedsOfB: RunIndex;
}

/** Words that are equal in both texts, one after the other. */
export interface Run {
  a: number;
  b: number;
  length: number;
}

/** Runs in the same order in both texts, with only small gaps between them. */
export interface Chain {
  runs: Run[];
  /** How much of a phrase its words make. A character of an unspaced script counts as half a word. */
  weight: number;
}

/** Follows the match that starts with equal seeds at `i` and `j` as far as it goes, and back as far as `floor`. */
export function followChain(alignment: Alignment, i: number, j: number, floor: number): Chain {
  const { a, b } = alignment;
  let back = 0;
  while (i - back > floor && j - back > 0 && a[i - back - 1] === b[j - back - 1]) back += 1;
  const chain: Chain = { runs: [], weight: 0 };
  for (let run: Run | undefined = { a: i - back, b: j - back, length: 0 }; run !== undefined;) {
    while (run.a + run.length < a.length && a[run.a + run.length] === b[run.b + run.length]) {
      chain.weight += isCharacter(a[run.a + run.length]) ? 0.5 : 1;
      run.length += 1;
    }
    // Only a collision of hashes gives an empty run.
    if (run.length === 0) break;
    chain.runs.push(run);
    run = nearestSeed(alignment, run.a + run.length, run.b + run.length);
  }
  return chain;
}

/** The pair of equal seeds from `i` and `j` on that skips the fewest words. */
function nearestSeed({ firstPlaces, seedsOfB: { runs: seeds } }: Alignment, i: number, j: number): Run | undefined {
  let nearest: Run | undefined;
  let fewest = 2 * LONGEST_GAP + 1;
  for (let skipA = 0; skipA <= LONGEST_GAP && skipA < fewest && i + skipA < firstPlaces.length; skipA += 1) {
    const first = firstPlaces[i + skipA];
    if (first < 0 || first > j + LONGEST_GAP) continue;
    const seed = seeds[first];
    const last = Math.min(LONGEST_GAP, fewest - skipA - 1, seeds.length - j - 1);
    let skipB = 0;
    while (skipB <= last && seeds[j + skipB] !== seed) skipB += 1;
    if (skipB > last) continue;
    nearest = { a: i + skipA, b: j + skipB, length: 0 };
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
