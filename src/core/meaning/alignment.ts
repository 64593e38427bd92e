// Which sentences of a text say what those of another do. One pair that is alike proves little, as any two texts on a
// subject have some. A rewrite has several in the same order.
import { dot } from './vectors.js';

/** A pair gains by how far its likeness is above this. */
export const LEAST_LIKENESS = 0.5;

/** What a run of pairs must gain to count, and what it loses for each sentence that it passes over or uses twice. */
const RUN_COST = 0.35;
const GAP_COST = 0.08;

/** The cosine of two sentences of one article, and how much of anything more is put down to their subject. */
const USUAL_COSINE = 0.2;
const SUBJECT_SHARE = 0.7;

const LONGEST_STEP = 5;
const [NONE, NEW_RUN, PASSED] = [-1, 100, 101];

/**
 * A row for each of `a`, with a value for each of `b`. On a narrow subject every sentence is close to every other, so a
 * cosine counts for less, the closer its two sentences are to the rest of the other text.
 */
export function likenessesOf(a: Float32Array[], b: Float32Array[]): Float32Array {
  const all = new Float32Array(a.length * b.length);
  const [rows, columns] = [a, b].map((side) => side.map(() => ({ sum: 0, most: 0 })));
  for (let i = 0; i < a.length; i += 1) {
    for (let j = 0; j < b.length; j += 1) {
      const cosine = (all[i * b.length + j] = dot(a[i], b[j]));
      for (const line of [rows[i], columns[j]]) {
        line.sum += cosine;
        line.most = Math.max(line.most, cosine);
      }
    }
  }
  const ofRows = rows.map(({ sum, most }) => (sum - most) / Math.max(1, b.length - 1));
  const ofColumns = columns.map(({ sum, most }) => (sum - most) / Math.max(1, a.length - 1));
  for (let i = 0; i < a.length; i += 1)
    for (let j = 0; j < b.length; j += 1)
      all[i * b.length + j] -= SUBJECT_SHARE * Math.max(0, (ofRows[i] + ofColumns[j]) / 2 - USUAL_COSINE);
  return all;
}

/**
 * For each sentence, its source's number or -1, by Viterbi's algorithm. `likeness` has a row for each sentence, with
 * a value for each of the `sources`.
 */
export function alignSentences(likeness: Float32Array, sources: number): Int32Array {
  const count = likeness.length / sources;
  // How each cell was reached: by a step from an earlier source, as a run's start, or by passing the sentence over.
  const ways = new Uint8Array(likeness.length);
  const bestEnds = new Int32Array(count);
  let [scores, next, best] = [new Float32Array(sources).fill(-Infinity), new Float32Array(sources), 0];
  for (let i = 0; i < count; i += 1) {
    const before = best;
    bestEnds[i] = NONE;
    for (let j = 0; j < sources; j += 1) {
      let score = before - RUN_COST;
      let way = NEW_RUN;
      for (let step = 0; step <= Math.min(j, LONGEST_STEP); step += 1) {
        const continued = scores[j - step] - GAP_COST * Math.abs(step - 1);
        if (continued <= score) continue;
        score = continued;
        way = step;
      }
      score += likeness[i * sources + j] - LEAST_LIKENESS;
      const isPassed = scores[j] - GAP_COST > score;
      next[j] = isPassed ? scores[j] - GAP_COST : score;
      ways[i * sources + j] = isPassed ? PASSED : way;
      if (next[j] <= best) continue;
      best = next[j];
      bestEnds[i] = j;
    }
    [scores, next] = [next, scores];
  }
  const found = new Int32Array(count).fill(NONE);
  for (let [i, j] = [count - 1, NONE]; i >= 0; i -= 1) {
    if (j === NONE) j = bestEnds[i];
    if (j === NONE) continue;
    const way = ways[i * sources + j];
    if (way === PASSED) continue;
    found[i] = j;
    j = way === NEW_RUN ? NONE : j - way;
  }
  return found;
}
