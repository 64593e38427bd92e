// What an engine keeps of the fingerprint index. A fingerprint that few pages hold has only postings, which are small and
// quick to write. The pages of a frequent one are rows of a table, which can be counted, kept in order and deleted.
import { signaturesOf, type SignatureKind, type Signed } from '../../core/fingerprint/signatures.js';
import type { Lookup } from '../../core/match/candidates.js';
import { KIND_CODES, type FingerprintReader } from '../fingerprints.js';
import type { PageRow } from '../pages.js';

export type IndexedPage = Pick<PageRow, 'key' | 'words' | 'url'>;

export interface Fingerprints {
  shingles: number[];
  sentences: number[];
  /** Each is the digit of its kind, and then its MD5. */
  signatures: string[];
}

export const noFingerprints = (): Fingerprints => ({ shingles: [], sentences: [], signatures: [] });

export const withKind = (kind: SignatureKind, hashes: string[]): string[] =>
  hashes.map((hash) => `${KIND_CODES[kind]}${hash}`);

export const signaturesWithKinds = (signed: Signed, kinds: readonly SignatureKind[]): string[] =>
  kinds.flatMap((kind) => withKind(kind, signaturesOf(signed, kind)));

export interface Posted {
  /** Those of the collection that are still there, each once. */
  pages: number[];
  /** With those of deleted pages. */
  postings: number;
}

export interface Found<Hash> {
  /** Those whose pages are rows. They may stay so when pages go. */
  marked: Hash[];
  /** The others that were posted. */
  posted: Map<Hash, Posted>;
}

export type FoundFingerprints = { [Kind in keyof Fingerprints]: Found<Fingerprints[Kind][number]> };

export const nothingFound = (): FoundFingerprints => ({
  shingles: { marked: [], posted: new Map() },
  sentences: { marked: [], posted: new Map() },
  signatures: { marked: [], posted: new Map() },
});

export interface Index {
  /** Whether two fingerprints may share a key by chance, so that the mark of one hides the postings of the other. */
  sharesKeys: boolean;
  find(collection: number, sought: Fingerprints): Promise<FoundFingerprints>;
  /** Posts a page under what it holds, and marks what it has made frequent. */
  post(collection: number, page: number, held: Fingerprints, frequent: Fingerprints): Promise<void>;
  deletePostings(page: number): Promise<void>;
  /** Call it before the collection's pages are deleted. */
  deleteAllPostings(collection: number): Promise<void>;
  rows: IndexRows;
}

type RowLookUp = 'shingleNeighbours' | 'shortestPagesWith' | 'pagesWithSentence' | 'countPagesWith';

export interface IndexRows extends Pick<FingerprintReader, RowLookUp> {
  /** Without `page`. */
  pagesWithShingles(collection: number, shingles: number[], page: number): Promise<Lookup<number>>;
  /** A list for each hash. */
  pagesWithSignatures(
    collection: number,
    kind: SignatureKind,
    hashes: string[],
    limit: number,
  ): Promise<{ pages: number[] }[]>;
  /** For each signature that two or more pages have, their keys. */
  signatureGroups(collection: number, kind: SignatureKind): Promise<number[][]>;
  /** The pages of any site that hold one of the sentences. */
  pagesWithAnySentence(collection: number, sentences: number[]): Promise<number[]>;
  insert(collection: number, page: IndexedPage, fingerprints: Fingerprints): Promise<void>;
  delete(collection: number, page: IndexedPage, fingerprints: Fingerprints): Promise<void>;
}
