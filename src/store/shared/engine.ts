// What each engine brings to a transaction. All else is written once, in this folder.
import type { SignatureKind, Signed } from '../../core/fingerprint/signatures.js';
import type { Lookup } from '../../core/match/candidates.js';
import type { CollectionReader } from '../collections.js';
import type { FingerprintReader } from '../fingerprints.js';
import type { PageRow } from '../pages.js';
import type { Salvage } from '../salvage.js';
import type { Transaction } from './transaction.js';

export interface Engine {
  tx: Transaction;
  changes: ChangeLog;
  index: Index;
  salvage?: Salvage;
}

/** Each collection's count of pages, its revision, and which of its pages changed lately. */
export interface ChangeLog extends Pick<CollectionReader, 'lastChange' | 'changedPages'> {
  /** Outdates whatever was cached of a collection, in every process. */
  revise(collection: number, addedPages?: number): void;
  /** Without a page, every page has changed. */
  add(collection: number, page?: number): void;
  /** The collection is being deleted. */
  drop(collection: number): Promise<void>;
  /** Writes what was gathered. Call it before a collection's row is read, and before the commit. */
  flush(): Promise<void>;
}

export type IndexedPage = Pick<PageRow, 'key' | 'words' | 'url'>;

export interface Hashes {
  shingles: number[];
  sentences: number[];
}

export interface Indexed {
  /** Those under which the page has rows. They take in each sentence that may be a repeat. */
  inRows: Hashes;
  /** The other pages of some of its shingles, which are in ascending order. */
  pagesWithShingles: (shingles: number[]) => Promise<Lookup<number>>;
}

export interface Index {
  lookUps: Omit<FingerprintReader, 'sharedSignatures'>;
  /** For each signature that two or more pages have, their keys. */
  signatureGroups(collection: number, kind: SignatureKind): Promise<number[][]>;
  /** The pages of any site that hold one of the sentences. */
  pagesWithAnySentence(collection: number, sentences: number[]): Promise<number[]>;

  add(collection: number, page: IndexedPage, hashes: Hashes, signed: Signed): Promise<Indexed>;
  /** All but its signatures. */
  delete(collection: number, page: IndexedPage, inRows: Hashes): Promise<void>;
  addSignatures(collection: number, page: number, signed: Signed, kinds: readonly SignatureKind[]): Promise<void>;
  deleteSignatures(collection: number, page: number, signed: Signed, kinds: readonly SignatureKind[]): Promise<void>;
}
