import { isCharacter } from '../text/words.js';

export const SEED_LENGTH = 3;

/** A passage goes on across an edit of up to this many words in either text. */
export const LONGEST_GAP = 12;

/** A text's word hashes, with the hash of the seed that starts at each. */
export interface Seeded {
  words: Int32Array;
  seeds: Int32Array;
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
export function followChain(a: Seeded, b: Seeded, i: number, j: number, floor: number): Chain {
  let back = 0;
  while (i - back > floor && j - back > 0 && a.words[i - back - 1] === b.words[j - back - 1]) back += 1;
  const chain: Chain = { runs: [], weight: 0 };
  for (let run: Run | undefined = { a: i - back, b: j - back, length: 0 }; run !== undefined;) {
    while (run.a + run.length < a.words.length && a.words[run.a + run.length] === b.words[run.b + run.length]) {
      chain.weight += isCharacter(a.words[run.a + run.length]) ? 0.5 : 1;
      run.length += 1;
    }
    // Only a collision of hashes gives an empty run.
    if (run.length === 0) break;
    chain.runs.push(run);
    run = nearestSeed(a.seeds, b.seeds, run.a + run.length, run.b + run.length);
  }
  return chain;
}

/** The pair of equal seeds from `i` and `j` on that skips the fewest words. */
function nearestSeed(a: Int32Array, b: Int32Array, i: number, j: number): Run | undefined {
  let nearest: Run | undefined;
  let fewest = 2 * LONGEST_GAP + 1;
  for (let skipA = 0; skipA <= LONGEST_GAP && skipA < fewest && i + skipA < a.length; skipA += 1) {
    for (let skipB = 0; skipB <= LONGEST_GAP && skipA + skipB < fewest && j + skipB < b.length; skipB += 1) {
      if (a[i + skipA] !== b[j + skipB]) continue;
      nearest = { a: i + skipA, b: j + skipB, length: 0 };
      fewest = skipA + skipB;
    }
  }
  return nearest;
}

/** Marks the words of `a` that a chain matches: its runs, and what keeps its order between two edits of a gap. */
export function markChain(a: Int32Array, b: Int32Array, { runs }: Chain, matched: Uint8Array): void {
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
