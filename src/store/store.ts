import type { Settings } from '../contract/settings.js';
import type { SignedPage } from '../core/clusters/signature-clusters.js';
import type { References } from '../core/extract/links/references.js';
import type { Markup } from '../core/extract/markup.js';
import type { Analysis, PageSource } from '../core/fingerprint/analysis.js';
import type { SignatureKind } from '../core/fingerprint/signatures.js';
import type { Lookup } from '../core/match/candidates.js';
import type { FingerprintIndex } from '../core/match/matchers/matcher.js';
import type { TemplateRanges, SentenceStatus } from '../core/template/ranges.js';
import type { Coordinator } from './coordinator.js';
import type { KeyReader, KeyWriter } from './keys.js';
import type { PackedTexts } from './packing.js';
import type { ScanReader, ScanWriter } from './scans.js';
import type { SiteReader, SiteWriter } from './sites.js';
import type { Run } from './sqlite/postings/run.js';
import type { TrafficReader, TrafficWriter } from './traffic.js';
import type { WatchReader, WatchWriter } from './watches.js';
import type { WebhookReader, WebhookWriter } from './webhooks.js';

/** Up to this many holders of a shingle are all compared with each other. With more, the shingle is common. */
export const CROWD = 64;

/** From this many pages of one site, a sentence has a row of `repeats`. Stored: never change it. */
export const REPEAT_PAGES = 5;

/** After more changes than this, finding all clusters anew costs about as much as mending them. */
export const KEPT_CHANGES = 50_000;

/** Where pages and their fingerprints are kept. It is asynchronous so that a database server can stand behind it. */
export interface Store {
  readonly coordinator: Coordinator;
  /** What of its index it keeps in memory. The main thread hands that to the others, which then need no copy. */
  readonly index?: {
    /** Undefined if nothing has changed since that version. */
    since(version: number): SharedIndex | undefined;
    adopt(index: SharedIndex): void;
  };
  /** Runs `work` on one snapshot, which holds every write that has been acknowledged. */
  read<Result>(work: (reader: Reader) => Promise<Result>): Promise<Result>;
  /** Runs `work` alone and all or nothing. Once it resolves, the changes are on disk. */
  write<Result>(work: (writer: Writer) => Promise<Result>): Promise<Result>;
  /** A write that touches no other collections than the named ones. Those of other collections may run beside it. */
  writeTo<Result>(names: string | string[], work: (writer: Writer) => Promise<Result>): Promise<Result>;
  /** Runs an import. Until it ends or its process dies, `isImporting` is true in every process. */
  importing<Result>(work: () => Promise<Result>): Promise<Result>;
  isImporting(): Promise<boolean>;
  /** Fails if storing this much of an import might leave no room to delete it again. */
  assertRoom(bytes: number): Promise<void>;
  /** Gives the space of deleted collections back to the disk. */
  shrink(): Promise<void>;
  /** Work that is still under way fails, and is undone. */
  close(): Promise<void>;
}

export interface SharedIndex {
  version: number;
  runs: Run[];
}

export interface StoredCollection {
  /** Never used again after a deletion, like a page's key. */
  key: number;
  name: string;
  pages: number;
  /** Rises with every change to its pages, its traffic, or what is known of its sites. */
  revision: number;
  /** Changes when the database may have gone back in time, by a restore or a failover. Keys and revisions then repeat. */
  epoch?: string;
  /** The version of the method by which its pages are derived, or wait to be. */
  methodVersion: number;
  matchers: MatcherState;
  /** Only what its users set. */
  settings: Partial<Settings>;
}

export interface MatcherState {
  /** By which its pages are fingerprinted, or wait to be. 1 for a matcher that is not named. */
  versions?: Record<string, number>;
  /** If its stale pages wait only for some matchers, their names. */
  outdated?: string[];
}

/** Of a damaged collection, only the key and the name may be left. */
export type SalvagedCollection = Pick<StoredCollection, 'key' | 'name'> & Partial<StoredCollection>;

/** Slow ways to list what is left, for when the usual ones meet damage. */
export interface Salvage {
  collections(): SalvagedCollection[];
  /** Their ids by key. */
  pages(collection: number): Map<number, string>;
}

/** What of a stored page waits to be derived again. Each level takes in those below it. Stored: never renumber. */
export const Stale = { Nothing: 0, Mask: 1, Analysis: 2 } as const;

export type Staleness = (typeof Stale)[keyof typeof Stale];

/** What is known of a page without reading its text. */
export interface PageRow {
  key: number;
  /** The key of its first version. Each new text gets a new key, and keys rise in the order of storing. */
  firstKey: number;
  id: string;
  url: string | null;
  title: string | null;
  headline: string | null;
  doubtful: Analysis['doubtful'];
  lang: string;
  words: number;
  publishedAt: string | null;
  views: number | null;
  canonical: string | null;
  noindex: boolean;
  markup: Markup;
  /** Equal for pages with the same text, words and shingles. */
  digest: string;
  /** A sketch of its words. */
  vocabulary: string;
  /** Whether it was compared with only a sample of the pages that it may be similar to. */
  sampled: boolean;
  stale: Staleness;
  /** The mask under which its pairs were scored. */
  mask: TemplateRanges;
  /** How many of its shingles lie outside that mask; 0 if that was never counted. */
  ownShingles: number;
}

export type Masking = Pick<PageRow, 'mask' | 'ownShingles'>;

/** Enough to analyse a page again. */
export interface KeptSource {
  /** `wasSent`: a scan has since fetched a page that a CMS or a user stored. */
  stated: Omit<PageSource, 'content' | 'url'> & { wasSent?: boolean };
  html: string | undefined;
}

export interface NewPage extends Pick<PageRow, 'id' | 'url' | 'publishedAt' | 'views' | 'digest' | 'vocabulary'> {
  stated: KeptSource['stated'];
  packed: PackedTexts;
  analysis: Analysis;
  shingles: number[];
  sentenceKeys: number[];
  references: References | undefined;
  /** Given if it replaces an earlier version. */
  firstKey?: number;
}

/** A sentence that enough pages of one site hold to be template. */
export interface Repeat {
  sentence: number;
  site: number;
  pages: number;
  /** The pages by which it is judged. */
  sample: number[];
  isTemplate: boolean;
}

/** A user's word that a block is, or is not, template. */
export interface Ruling {
  id: string;
  isTemplate: boolean;
  site: string | null;
  text: string;
}

/** A page that was just inserted. Its look-ups use what indexing it found, and hold until another page comes or goes. */
export interface Inserted {
  row: PageRow;
  /** Those that it is now counted in. */
  repeats: Repeat[];
  /** Of its sentences. */
  standings: () => Promise<Map<number, SentenceStatus>>;
  /** Of some of its shingles, in ascending order. */
  shingleHolders: (shingles: number[]) => Promise<Lookup<number>>;
}

export interface ExpiredPage {
  /** Of its collection. */
  name: string;
  collection: number;
  page: number;
}

export interface Pair {
  page: number;
  other: number;
  similarity: number;
}

/** Collections and pages are named by their keys, except in the look-ups that find those. */
export type Fingerprint =
  { kind: 'shingle'; hash: number } | { kind: 'sentence'; hash: number } | { kind: SignatureKind; hash: string };

export interface Reader extends FingerprintIndex {
  readonly scans: ScanReader;
  readonly keys: KeyReader;
  readonly webhooks: WebhookReader;
  readonly sites: SiteReader;
  readonly traffic: TrafficReader;
  readonly watches: WatchReader;
  /** A server's files are for its own tools. */
  readonly salvage?: Salvage;

  collection(name: string): Promise<StoredCollection | undefined>;
  collections(afterName: string, limit: number): Promise<StoredCollection[]>;

  page(collection: number, id: string): Promise<PageRow | undefined>;
  pages(collection: number, afterId: string, limit: number): Promise<PageRow[]>;
  pagesAt(collection: number, url: string): Promise<number[]>;
  /** In the order of `pages`, without those that are gone. */
  pageRows(pages: number[]): Promise<PageRow[]>;
  analysis(page: number): Promise<Analysis>;
  source(page: number): Promise<KeptSource>;

  /** The names of the collections that have stale pages. */
  staleCollections(): Promise<string[]>;
  /** Up to `limit` of the pages that are exactly this stale. */
  stalePages(collection: number, stale: Staleness, limit: number): Promise<PageRow[]>;
  /** Of every collection, up to `limit` of the pages that are not noindex, and are unavailable after this ISO instant. */
  expiredPages(now: string, limit: number): Promise<ExpiredPage[]>;
  countStale(collection: number): Promise<number>;
  /** How many pages came as HTML that is not kept. It reads every page. */
  countWithoutHtml(collection: number): Promise<number>;

  /** Whether the index may have lost a holder by chance, to a common fingerprint that has the same key in it. */
  mayHide(collection: number, fingerprint: Fingerprint): Promise<boolean>;
  /** For each signature that two or more pages have, those pages. A page is the same object in each group. */
  sharedSignatures(collection: number, kind: SignatureKind): Promise<SignedPage[][]>;

  /** Those of the sentences that are template on any site, or that a user ruled on. */
  standings(collection: number, sentences: number[]): Promise<Map<number, SentenceStatus>>;
  /** Up to `most` of a site's pages that hold a sentence, the last stored first. */
  sentenceHolders(collection: number, site: number, sentence: number, most: number): Promise<number[]>;
  countHolders(collection: number, site: number, sentence: number): Promise<number>;
  repeats(collection: number, site: number, sentences: number[]): Promise<Repeat[]>;
  /** Those on the most pages, of one site or of all. It reads every repeat of the collection. */
  commonestRepeats(collection: number, site: number | undefined, limit: number): Promise<Repeat[]>;
  rulings(collection: number): Promise<Ruling[]>;

  pairsOf(collection: number, page: number): Promise<Pair[]>;
  pairsFrom(collection: number, threshold: number): Promise<Pair[]>;
  countSampled(collection: number): Promise<number>;

  /** Rises with each change to one of its pages or to their pairs. */
  lastChange(collection: number): Promise<number>;
  /** The pages that have changed since, or gone. Undefined if all may have, or if that is too long ago to tell. */
  changedPages(collection: number, since: number): Promise<number[] | undefined>;
}

export interface Writer extends Reader {
  readonly scans: ScanWriter;
  readonly keys: KeyWriter;
  readonly webhooks: WebhookWriter;
  readonly sites: SiteWriter;
  readonly traffic: TrafficWriter;
  readonly watches: WatchWriter;

  createCollection(name: string): Promise<StoredCollection>;
  renameCollection(collection: number, name: string): Promise<void>;
  setSettings(collection: number, settings: Partial<Settings>): Promise<void>;
  setVersions(collection: number, versions: Pick<StoredCollection, 'methodVersion' | 'matchers'>): Promise<void>;
  deleteCollection(collection: number): Promise<void>;
  dropHtml(collection: number): Promise<void>;

  /** Stores and indexes a page whose id is new. */
  insertPage(collection: number, page: NewPage): Promise<Inserted>;
  /** Stores what no index rests on: the page's views, date, source and references. */
  refreshPage(collection: number, key: number, page: NewPage): Promise<void>;
  /** Stores and indexes another analysis of the same text. */
  replaceAnalysis(collection: number, page: number, analysis: Analysis): Promise<void>;
  /** Removes a page with its fingerprints and pairs, and gives the repeats that it is no longer counted in. */
  deletePage(collection: number, page: PageRow): Promise<Repeat[]>;

  setRepeat(collection: number, repeat: Repeat): Promise<void>;
  deleteRepeat(collection: number, repeat: Repeat): Promise<void>;
  addRuling(collection: number, ruling: Ruling, sentences: number[]): Promise<void>;
  deleteRuling(collection: number, id: string): Promise<void>;

  /** Every page waits for a new analysis. */
  outdateAll(collection: number): Promise<void>;
  /** The pages of any site that hold one of the sentences wait for a new mask. */
  outdateHolders(collection: number, sentences: number[]): Promise<void>;
  setStale(page: number, stale: Staleness): Promise<void>;
  /** For a page that was just inserted. */
  setMask(page: number, masking: Masking): Promise<void>;
  /** Stores a page's new mask, and removes the pairs that were scored under its old one. */
  replaceMask(collection: number, page: number, masking: Masking): Promise<void>;

  addPairs(collection: number, pairs: Pair[]): Promise<void>;
  setSampled(collection: number, page: number, sampled: boolean): Promise<void>;
}
