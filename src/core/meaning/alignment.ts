// Which sentences of a text say what those of another do. One pair that is alike proves little, as any two texts on a
// subject have some. A rewrite has several in the same order.

export interface AlignmentRule {
  /** A pair gains by how far its likeness is above this. */
  leastLikeness: number;
  /** What a run of pairs must gain to count. */
  runCost: number;
  /** For each sentence of either text that a run passes over, or uses twice. */
  gapCost: number;
}

export const ALIGNMENT_RULE: AlignmentRule = { leastLikeness: 0.54, runCost: 0.4, gapCost: 0.08 };

const LONGEST_STEP = 5;
const [NONE, NEW_RUN, PASSED] = [-1, 100, 101];

/**
 * For each sentence, its source's number or -1, by Viterbi's algorithm. `likeness` has a row for each sentence, with
 * a value for each of the `sources`.
 */
export function alignSentences(likeness: Float32Array, sources: number, rule = ALIGNMENT_RULE): Int32Array {
  const { leastLikeness, runCost, gapCost } = rule;
  const count = likeness.length / sources;
  // How each cell was reached: by a step from an earlier source, as a run's start, or by passing the sentence over.
  const ways = new Uint8Array(likeness.length);
  const bestEnds = new Int32Array(count);
  let [scores, next, best] = [new Float32Array(sources).fill(-Infinity), new Float32Array(sources), 0];
  for (let i = 0; i < count; i += 1) {
    const before = best;
    bestEnds[i] = NONE;
    for (let j = 0; j < sources; j += 1) {
      let score = before - runCost;
      let way = NEW_RUN;
      for (let step = 0; step <= Math.min(j, LONGEST_STEP); step += 1) {
        const continued = scores[j - step] - gapCost * Math.abs(step - 1);
        if (continued <= score) continue;
        score = continued;
        way = step;
      }
      score += likeness[i * sources + j] - leastLikeness;
      const isPassed = scores[j] - gapCost > score;
      next[j] = isPassed ? scores[j] - gapCost : score;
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
