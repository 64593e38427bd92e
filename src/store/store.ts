import type { Settings } from '../contract/settings.js';
import type { Analysis, Source } from '../fingerprint/analysis.js';
import type { SignatureKind } from '../fingerprint/signatures.js';
import type { Hit } from '../match/candidates.js';
import type { Holder } from '../match/signature-clusters.js';

/** Where pages and their fingerprints are kept. It is asynchronous so that a database server can stand behind it. */
export interface Store {
  /** Runs `work` on one snapshot, which holds every write that has been acknowledged. */
  read<Result>(work: (reader: Reader) => Promise<Result>): Promise<Result>;
  /** Runs `work` alone and all or nothing. Once it resolves, the changes are on disk. */
  write<Result>(work: (writer: Writer) => Promise<Result>): Promise<Result>;
  /** Work that is still under way fails, and is undone. */
  close(): Promise<void>;
}

export interface StoredCollection {
  /** Never used again after a deletion, like a page's key. */
  key: number;
  name: string;
  pages: number;
  /** Rises with every change to its pages. */
  revision: number;
  /** Only what its users set. */
  settings: Partial<Settings>;
}

/** What is known of a page without reading its text. */
export interface PageRow {
  key: number;
  id: string;
  url: string | null;
  title: string | null;
  lang: string;
  words: number;
  publishedAt: string | null;
  views: number | null;
  /** The MD5 of its text. */
  digest: string;
  /** Whether it was compared with only a sample of the pages that it may be similar to. */
  sampled: boolean;
}

export interface NewPage extends Pick<PageRow, 'id' | 'url' | 'publishedAt' | 'views' | 'digest'> {
  analysis: Analysis;
  shingles: number[];
  /** With `html`, enough to analyse the page again. */
  stated: Omit<Source, 'content'>;
  html: string | undefined;
}

export interface Holders<Key> {
  hits: Hit<Key>[];
  /** The keys that more pages hold than was asked for. */
  common: Key[];
}

/** A place among a shingle's holders, which are in order of length. Without a key, it follows all of its length. */
export interface Place {
  words: number;
  key?: number;
}

export interface Pair {
  page: number;
  other: number;
  similarity: number;
}

/** Collections and pages are named by their keys, except in the look-ups that find those. */
export interface Reader {
  collection(name: string): Promise<StoredCollection | undefined>;
  collections(afterName: string, limit: number): Promise<StoredCollection[]>;

  page(collection: number, id: string): Promise<PageRow | undefined>;
  pages(collection: number, afterId: string, limit: number): Promise<PageRow[]>;
  pagesAt(collection: number, url: string): Promise<number[]>;
  /** In the order of `pages`, without those that are gone. */
  pageRows(pages: number[]): Promise<PageRow[]>;
  analysis(page: number): Promise<Analysis>;
  shingles(page: number): Promise<number[]>;

  /** The holders, other than `except`, of each shingle that at most `most` pages hold. Common ones give no hits. */
  shingleHolders(collection: number, shingles: number[], most: number, except?: number): Promise<Holders<number>>;
  /** For each shingle, up to `reach` holders on each side of a place. */
  shingleNeighbours(collection: number, shingles: number[], place: Place, reach: number): Promise<Hit<number>[]>;
  /** For each shingle, the `most` shortest holders that have at least this many words. */
  shortestHolders(collection: number, shingles: number[], words: number, most: number): Promise<Hit<number>[]>;
  /** Up to `most` holders of each signature. */
  signatureHolders(
    collection: number,
    kind: SignatureKind,
    signatures: string[],
    most: number,
  ): Promise<Holders<string>>;
  /** For each signature that two or more pages have, those pages. A page is the same object in each group. */
  sharedSignatures(collection: number, kind: SignatureKind): Promise<Holder[][]>;

  pairsOf(collection: number, page: number): Promise<Pair[]>;
  pairsFrom(collection: number, threshold: number): Promise<Pair[]>;
  countSampled(collection: number): Promise<number>;
}

export interface Writer extends Reader {
  createCollection(name: string): Promise<StoredCollection>;
  setSettings(collection: number, settings: Partial<Settings>): Promise<void>;
  deleteCollection(collection: number): Promise<void>;
  dropHtml(collection: number): Promise<void>;

  /** Stores and indexes a page whose id is new. */
  insertPage(collection: number, page: NewPage): Promise<PageRow>;
  /** Stores what no index rests on: the page's views, date and source. */
  refreshPage(collection: number, key: number, page: NewPage): Promise<void>;
  /** Stores and indexes another analysis of the same text. */
  replaceAnalysis(collection: number, page: number, analysis: Analysis): Promise<void>;
  /** Removes a page with its fingerprints and pairs. */
  deletePage(collection: number, page: number): Promise<void>;

  addPairs(collection: number, pairs: Pair[]): Promise<void>;
  setSampled(page: number, sampled: boolean): Promise<void>;
}
