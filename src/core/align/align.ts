import { GUARANTEED_RUN } from '../fingerprint/shingles.js';
import { hashRun } from '../text/hash.js';
import {
  MOST_PLACES,
  SEED_LENGTH,
  followChain,
  markChain,
  nextSeed,
  spanOf,
  type Alignment,
  type Chain,
  type Span,
} from './chain.js';
import { movedPieces } from './moved-pieces.js';
import { RunIndex } from './run-index.js';
import { isPassage } from './stock-phrases.js';

/** A text's words, ready to be aligned with any number of others. */
export class Alignable {
  readonly words: Int32Array;
  readonly seeds: RunIndex;
  #longRuns: RunIndex | undefined;

  constructor(words: Int32Array) {
    this.words = words;
    this.seeds = new RunIndex(words, SEED_LENGTH);
  }

  get longRuns(): RunIndex {
    return (this.#longRuns ??= new RunIndex(this.words, GUARANTEED_RUN));
  }
}

export type { Span };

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
  const firstPlaces = b.seeds.firstOfEach(a.seeds);
  const alignment = { a: a.words, b: b.words, firstPlaces, seedsOfB: b.seeds };
  const spans: Span[] = [];
  const seeds = firstPlaces.length;
  for (let i = 0, floor = 0; (i = nextSeed(alignment, i, seeds)) < seeds; i = Math.max(i + 1, floor)) {
    const chain = longestChain(alignment, placesToTry(alignment, b, i, floor), i, floor);
    if (chain === undefined) continue;
    markChain(alignment, chain, matched);
    const span = spanOf(chain.runs);
    spans.push(span);
    floor = span.end;
  }
  const pieces = movedPieces(alignment, spans, matched);
  let count = 0;
  const all = pieces.length === 0 ? spans : [...spans, ...pieces].sort((left, right) => left.start - right.start);
  for (const { start, end } of all) for (let word = start; word < end; word += 1) count += matched[word];
  return { spans: all, matched, count };
}

/** The places in `b` where a passage may match `a` from `start` on. */
function placesToTry(alignment: Alignment, b: Alignable, start: number, floor: number): number[] {
  const { a, firstPlaces } = alignment;
  const isRare = (word: number): boolean =>
    firstPlaces[word] >= 0 && b.seeds.remaining(firstPlaces[word]) <= MOST_PLACES;
  // A place that only continues a run has been tried from the word before.
  if (!isRare(start)) {
    const place = placeOfCommonSeed(alignment, b, start);
    const continues = start > floor && place > 0 && a[start - 1] === b.words[place - 1];
    return continues && placeOfCommonSeed(alignment, b, start - 1) === place - 1 ? [] : [place];
  }
  const triedBefore = start > floor && isRare(start - 1);
  const places: number[] = [];
  for (let place = firstPlaces[start]; place >= 0; place = b.seeds.next(place)) {
    if (!triedBefore || place === 0 || a[start - 1] !== b.words[place - 1]) places.push(place);
  }
  return places;
}

/** A passage is found by its rarer seeds, and one that has none, by a longer run. */
function placeOfCommonSeed({ a, firstPlaces }: Alignment, b: Alignable, start: number): number {
  const place = start + GUARANTEED_RUN > a.length ? -1 : b.longRuns.first(hashRun(a, start, GUARANTEED_RUN));
  return place < 0 ? firstPlaces[start] : place;
}

function longestChain(alignment: Alignment, places: number[], start: number, floor: number): Chain | undefined {
  let longest: Chain | undefined;
  for (const place of places) {
    const chain = followChain(alignment, start, place, floor);
    if (chain.size > (longest?.size ?? 0) && isPassage(alignment.a, chain)) longest = chain;
  }
  return longest;
}

/** Equal texts match at any length, even below that of a passage. Texts without words match nothing. */
export function isSameText(a: Int32Array, b: Int32Array): boolean {
  if (a.length === 0 || a.length !== b.length) return false;
  let i = 0;
  while (i < a.length && a[i] === b[i]) i += 1;
  return i === a.length;
}
