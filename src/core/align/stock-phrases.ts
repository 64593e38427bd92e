import { GUARANTEED_RUN } from '../fingerprint/shingles.js';
import { isParticular, substanceOf } from '../text/common-words.js';
import { wordSizeOf } from '../text/words.js';
import { sizeOfRun, type Chain, type WordRun } from './chain.js';

/** Fewer matching words are shared by chance. */
const SHORTEST_PASSAGE = GUARANTEED_RUN;

/** This many are a passage whatever they say, such as a table of figures. It also bounds the work on a refused chain. */
const CERTAIN_PASSAGE = 64;

/** In between, a passage needs this many words that say something. */
const LEAST_SUBSTANCE = 2.5;

/** A gap costs this much substance for each of its words, so that scraps far apart do not add up. */
const GAP_COST = 1 / 8;

/** Whether a chain in `a` shows copying, and not only the words that any two texts may share. */
export function isPassage(a: Int32Array, { runs, size }: Chain): boolean {
  if (size < SHORTEST_PASSAGE) return false;
  if (size >= CERTAIN_PASSAGE || runs.some((run) => isPlainlyPassage(a, run))) return true;
  const gains = gainsOf(a, runs);
  let [stretch, substance] = [0, 0];
  return runs.some((run, i) => {
    if (i > 0) substance -= GAP_COST * gapBetween(runs[i - 1], run);
    // What comes before a wide gap is not held against what follows it.
    if (substance < 0) [stretch, substance] = [0, 0];
    stretch += gains[i].size;
    substance += gains[i].substance;
    return stretch >= SHORTEST_PASSAGE && substance >= LEAST_SUBSTANCE;
  });
}

/** Most passages are settled here, without the cost of finding their language. */
function isPlainlyPassage(a: Int32Array, run: WordRun): boolean {
  if (sizeOfRun(a, run) < SHORTEST_PASSAGE) return false;
  let substance = 0;
  for (let i = run.a; i < run.a + run.length && substance < LEAST_SUBSTANCE; i += 1) {
    if (isParticular(a[i])) substance += wordSizeOf(a[i]);
  }
  return substance >= LEAST_SUBSTANCE;
}

/** What a run adds to those before it. */
interface Gain {
  size: number;
  substance: number;
}

/** A phrase that comes again, such as "out of 5 stars" or "changed in version 3", counts once. */
function gainsOf(a: Int32Array, runs: WordRun[]): Gain[] {
  const phrase: number[] = [];
  for (const run of runs) for (let i = run.a; i < run.a + run.length; i += 1) phrase.push(a[i]);
  const substances = substanceOf(phrase);
  let end = 0;
  return runs.map(({ length }) => {
    const start = end;
    end += length;
    const gain = { size: 0, substance: 0 };
    for (let i = start; i < end; i += 1) {
      const earlier = phrase.indexOf(phrase[i]);
      if (earlier >= start) gain.substance += substances[i];
      const hasSameNeighbour = phrase[earlier - 1] === phrase[i - 1] || phrase[earlier + 1] === phrase[i + 1];
      if (earlier >= start || !hasSameNeighbour) gain.size += wordSizeOf(phrase[i]);
    }
    return gain;
  });
}

const gapBetween = (run: WordRun, next: WordRun): number => Math.max(next.a - run.a, next.b - run.b) - run.length;
