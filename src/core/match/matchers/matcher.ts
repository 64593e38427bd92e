import type { AnalysisSettings } from '../../fingerprint/analysis.js';
import type { SignatureKind } from '../../fingerprint/signatures.js';
import type { Words } from '../../text/words.js';
import type { Lookup, Hit, Place } from '../candidates.js';
import type { Comparable } from '../comparable.js';
import type { Method, Rule } from '../methods.js';

/** One way of telling that two pages match. */
export interface Matcher<Fingerprints extends object = object, Score extends object = object> {
  name: string;
  /** Raise it with any change that gives a text other fingerprints: those of stored pages are then made again. */
  version: number;
  /** Those by which it decides what a duplicate is. */
  methods: readonly Method[];
  /** What the index keeps of a page. */
  fingerprint(page: MainText, settings: AnalysisSettings): Fingerprints;
  candidates(index: FingerprintIndex, query: Query): Promise<Candidates>;
  /** `duplicate` counts only under one of its methods. */
  score(a: Comparable, b: Comparable, rule: Rule): Score & { duplicate: boolean };
}

/** Without the phrases to ignore. */
interface MainText {
  text: string;
  words: Words;
  lang: string;
  summary: string;
}

interface Query {
  page: Comparable;
  rule: Rule;
  collection: number;
  /** The stored pages that are the page itself. The one under its id comes first. */
  ownPages: number[];
  /** How many matches are asked for, and how many candidates of each ranking are compared. */
  limit: number;
  most: number;
}

interface Candidates {
  /** Lists of pages, in each the likeliest first. */
  rankings: number[][];
  /** How many of its fingerprints are on too many pages to follow them to all. */
  frequent: number;
}

/** What a store offers the matchers. */
export interface FingerprintIndex {
  /** The pages, other than `except`, with each shingle that is not frequent. */
  pagesWithShingles(collection: number, shingles: number[], except?: number): Promise<Lookup<number>>;
  /** For each frequent shingle, up to `reach` pages on each side of a place. */
  shingleNeighbours(collection: number, shingles: number[], place: Place, reach: number): Promise<Hit<number>[]>;
  /** For each frequent shingle, the `most` shortest of its pages that have at least this many words. */
  shortestPagesWith(collection: number, shingles: number[], words: number, most: number): Promise<Hit<number>[]>;
  /** Up to `most` pages with each signature. */
  pagesWithSignatures(
    collection: number,
    kind: SignatureKind,
    signatures: string[],
    most: number,
  ): Promise<Lookup<string>>;
}
