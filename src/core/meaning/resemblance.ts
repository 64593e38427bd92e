// How two whole pages compare by meaning. It is worked out when the later one is embedded, and the findings judge it.
import type { Stretch } from '../fingerprint/stretches.js';
import { LEAST_LIKENESS, alignSentences, likenessesOf } from './alignment.js';
import { dot, meanVector, normalise } from './vectors.js';

/** Pages are of interest only if their means are this alike, and either their headings or so much of their sentences. */
const LEAST = { whole: 0.7, headings: 0.8, inOrder: 0.3 };

/** What a page is for shows in its first part. */
const MOST_COMPARED = 200;
const MOST_OWN = 3;

export interface PageVectors {
  /** Of its headline or title, or of its first sentence if it has neither. */
  heading: Float32Array;
  /** In words. */
  sentences: Stretch[];
  vectors: Float32Array[];
}

/** Each pair of values is for the page itself, and then for the other. Stored: only add to it. */
export interface Resemblance {
  /** The other page's key. */
  page: number;
  /** The cosines of the two headings, and of the two means. */
  headings: number;
  whole: number;
  /** The share of its words in sentences that the other has in the same order. */
  inOrder: number[];
  /** Its sentences that are least like any of the other's. */
  own: Stretch[][];
}

const rounded = (value: number): number => Math.round(value * 100) / 100;

function sideOf({ sentences, vectors }: PageVectors, other: PageVectors): { inOrder: number; own: Stretch[] } {
  const [some, theirs] = [sentences.slice(0, MOST_COMPARED), other.vectors.slice(0, MOST_COMPARED)];
  const likeness = likenessesOf(vectors.slice(0, MOST_COMPARED), theirs);
  const sources = alignSentences(likeness, theirs.length);
  const best = some.map((_, i) => Math.max(...likeness.subarray(i * theirs.length, (i + 1) * theirs.length)));
  const wordsIf = (counts: (i: number) => boolean): number =>
    some.reduce((sum, { start, end }, i) => sum + (counts(i) ? end - start : 0), 0);
  // A long sentence says more than a stray line does.
  const worthOf = (i: number): number => (LEAST_LIKENESS - best[i]) * Math.min(20, some[i].end - some[i].start);
  const lacked = [...some.keys()].filter((i) => best[i] < LEAST_LIKENESS && sources[i] < 0);
  const own = lacked.sort((i, j) => worthOf(j) - worthOf(i)).slice(0, MOST_OWN);
  return {
    inOrder: rounded(wordsIf((i) => sources[i] >= 0) / wordsIf(() => true)),
    own: own.sort((i, j) => i - j).map((i) => some[i]),
  };
}

/** Both have sentences. */
export function resemblanceOf(a: PageVectors, b: PageVectors, page: number): Resemblance | undefined {
  const whole = dot(normalise(meanVector(a.vectors)), normalise(meanVector(b.vectors)));
  if (whole < LEAST.whole) return undefined;
  const sides = [sideOf(a, b), sideOf(b, a)];
  const headings = dot(a.heading, b.heading);
  if (headings < LEAST.headings && sides.some(({ inOrder }) => inOrder < LEAST.inOrder)) return undefined;
  return {
    page,
    headings: rounded(headings),
    whole: rounded(whole),
    inOrder: sides.map(({ inOrder }) => inOrder),
    own: sides.map(({ own }) => own),
  };
}
