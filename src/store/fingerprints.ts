import type { SignedPage } from '../core/clusters/signature-clusters.js';
import type { SignatureKind } from '../core/fingerprint/signatures.js';
import type { FingerprintIndex } from '../core/match/matchers/matcher.js';

/** Up to this many pages of a shingle are all compared with each other. With more, the shingle is frequent. */
export const MOST_PAGES_IF_RARE = 64;

/** Stored in `signatures.kind`: never renumber. */
export const KIND_CODES: Record<SignatureKind, number> = { summary: 1, keywordOrder: 2, keywordSet: 3, segment: 4 };

/** A page that is not stored sorts after every stored page of its length. */
export const UNSTORED = Number.MAX_SAFE_INTEGER;

export type Fingerprint =
  { kind: 'shingle'; hash: number } | { kind: 'sentence'; hash: number } | { kind: SignatureKind; hash: string };

/** What stays in memory of a run of SQLite's index: postings in order of their keys, which never change. */
export interface PostingRun {
  key: number;
  size: number;
  deletions: number;
  filter: Int32Array;
  /** The first key of each block. */
  fences: Float64Array;
}

export interface SharedIndex {
  version: number;
  runs: PostingRun[];
}

/** The index is written along with the pages. */
export interface FingerprintReader extends FingerprintIndex {
  /** Whether the index may have lost a page by chance, to a frequent fingerprint that has the same key in it. */
  mayHide(collection: number, fingerprint: Fingerprint): Promise<boolean>;
  /** For each signature that two or more pages have, those pages. A page is the same object in each group. */
  sharedSignatures(collection: number, kind: SignatureKind): Promise<SignedPage[][]>;
  /** Up to `most` of a site's pages that hold a sentence, the last stored first. */
  pagesWithSentence(collection: number, site: number, sentence: number, most: number): Promise<number[]>;
  countPagesWith(collection: number, site: number, sentence: number): Promise<number>;
}
