import { GUARANTEED_RUN } from '../fingerprint/shingles.js';
import { hashRun } from '../text/hash.js';
import { SEED_LENGTH, followChain, markChain, type Chain, type Seeded } from './chain.js';
import { RunIndex } from './run-index.js';

/** Fewer matching words are a stock phrase. */
const SHORTEST_PASSAGE = GUARANTEED_RUN;

/** How many places of one seed are tried. It keeps the work linear on texts that repeat themselves. */
const MOST_OCCURRENCES = 16;

/** A text's words, ready to be aligned with any number of others. */
export class Alignable implements Seeded {
  readonly words: Int32Array;
  readonly seeds: Int32Array;
  readonly #seedIndex: RunIndex;
  #longRunIndex: RunIndex | undefined;

  constructor(words: Int32Array) {
    this.words = words;
    this.#seedIndex = new RunIndex(words, SEED_LENGTH);
    this.seeds = this.#seedIndex.runs;
  }

  /** The places in this text that may match `other` from its word `start` on. */
  placesOf(other: Seeded, start: number): number[] {
    const places: number[] = [];
    let place = this.#seedIndex.first(other.seeds[start]);
    for (; place >= 0 && places.length < MOST_OCCURRENCES; place = this.#seedIndex.next(place)) places.push(place);
    if (place < 0 || start + GUARANTEED_RUN > other.words.length) return places;
    // The right place may be among those not tried, so a longer run is looked up.
    this.#longRunIndex ??= new RunIndex(this.words, GUARANTEED_RUN);
    const surePlace = this.#longRunIndex.first(hashRun(other.words, start, GUARANTEED_RUN));
    return surePlace < 0 ? places : [surePlace, ...places];
  }
}

/** A shared passage, in words, the ends excluded. */
export interface Span {
  start: number;
  end: number;
  matchStart: number;
  matchEnd: number;
}

/** What of one text is found in another. */
export interface Cover {
  /** In order, and without overlap in the covered text. */
  spans: Span[];
  /** 1 for each word that matches. */
  matched: Uint8Array;
  count: number;
}

/** Finds the passages of `a` that are in `b`, taking at each word the longest chain that starts there. */
export function cover(a: Alignable, b: Alignable): Cover {
  const matched = new Uint8Array(a.words.length);
  if (isSameText(a.words, b.words)) {
    const end = a.words.length;
    return { spans: [{ start: 0, end, matchStart: 0, matchEnd: end }], matched: matched.fill(1), count: end };
  }
  const spans: Span[] = [];
  for (let i = 0; i < a.seeds.length;) {
    const chain = longestChain(a, b, i, spans.at(-1));
    if (chain === undefined) {
      i += 1;
      continue;
    }
    markChain(a.words, b.words, chain, matched);
    const span = spanOf(chain);
    spans.push(span);
    i = Math.max(i + 1, span.end);
  }
  return { spans, matched, count: matched.reduce((sum, flag) => sum + flag, 0) };
}

function longestChain(a: Alignable, b: Alignable, start: number, previous: Span | undefined): Chain | undefined {
  let longest: Chain | undefined;
  for (const place of b.placesOf(a, start)) {
    const chain = followChain(a, b, start, place, previous?.end ?? 0);
    if (chain.weight >= SHORTEST_PASSAGE && chain.weight > (longest?.weight ?? 0)) longest = chain;
  }
  return longest;
}

function spanOf({ runs }: Chain): Span {
  const [first, last] = [runs[0], runs[runs.length - 1]];
  return { start: first.a, end: last.a + last.length, matchStart: first.b, matchEnd: last.b + last.length };
}

/** Equal texts match at any length, even below that of a passage. Texts without words match nothing. */
export function isSameText(a: Int32Array, b: Int32Array): boolean {
  return a.length > 0 && a.length === b.length && a.every((word, i) => word === b[i]);
}
