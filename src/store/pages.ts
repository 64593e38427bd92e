import type { References } from '../core/extract/links/references.js';
import type { Markup } from '../core/extract/markup.js';
import type { Analysis, PageSource } from '../core/fingerprint/analysis.js';
import type { Lookup } from '../core/match/candidates.js';
import type { TemplateRanges, SentenceStatus } from '../core/template/ranges.js';
import type { PackedTexts } from './packing.js';
import type { Repeat } from './template.js';

/** What of a stored page waits to be reindexed. Each level takes in those below it. Stored: never renumber. */
export const Stale = { Nothing: 0, Template: 1, Analysis: 2 } as const;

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
  /** The template ranges under which its pairs were scored. */
  templateRanges: TemplateRanges;
  /** How many of its shingles lie outside those; 0 if that was never counted. */
  ownShingles: number;
}

export type TemplateOfPage = Pick<PageRow, 'templateRanges' | 'ownShingles'>;

/** Enough to analyse a page again. */
export interface KeptSource {
  /** What came with the content, such as a title. `wasSent`: a scan has since fetched a page that a CMS or a user stored. */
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

/** A page that was just inserted. Its look-ups use what indexing it found, and hold until another page comes or goes. */
export interface Inserted {
  row: PageRow;
  /** Those that it is now counted in. */
  repeats: Repeat[];
  /** Of its sentences. */
  sentenceStatuses: () => Promise<Map<number, SentenceStatus>>;
  /** Of some of its shingles, in ascending order. */
  pagesWithShingles: (shingles: number[]) => Promise<Lookup<number>>;
}

export interface ExpiredPage {
  /** Of its collection. */
  name: string;
  collection: number;
  page: number;
}

export interface StoredPageReader {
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
  countSampled(collection: number): Promise<number>;
  /** How many pages came as HTML that is not kept. It reads every page. */
  countWithoutHtml(collection: number): Promise<number>;
}

export interface StoredPageWriter extends StoredPageReader {
  /** Stores and indexes a page whose id is new. */
  insertPage(collection: number, page: NewPage): Promise<Inserted>;
  /** Stores what no index rests on: the page's views, date, source and references. */
  refreshPage(collection: number, key: number, page: NewPage): Promise<void>;
  /** Stores and indexes another analysis of the same text. */
  replaceAnalysis(collection: number, page: number, analysis: Analysis): Promise<void>;
  /** Removes a page with its fingerprints and pairs, and gives the repeats that it is no longer counted in. */
  deletePage(collection: number, page: PageRow): Promise<Repeat[]>;
  dropHtml(collection: number): Promise<void>;
  /** Every page waits for a new analysis. */
  outdateAll(collection: number): Promise<void>;
  /** The pages of any site that hold one of the sentences wait for new template ranges. */
  outdatePagesWith(collection: number, sentences: number[]): Promise<void>;
  setStale(page: number, stale: Staleness): Promise<void>;
  /** For a page that was just inserted. */
  setTemplateRanges(page: number, template: TemplateOfPage): Promise<void>;
  /** Stores a page's new template ranges, and removes the pairs and the embedding that rested on its old ones. */
  replaceTemplateRanges(collection: number, page: number, template: TemplateOfPage): Promise<void>;
  setSampled(collection: number, page: number, sampled: boolean): Promise<void>;
}
