import type { DocumentFormat } from '../../formats/documents/document.js';
import type { Format } from '../extract/decode.js';
import type { Selection } from '../extract/extract.js';
import type { Indexing, IndexingHeaders } from '../extract/indexing/indexing.js';
import type { References } from '../extract/links/references.js';
import type { Markup } from '../extract/markup.js';
import type { Keyword } from './keywords.js';
import { md5 } from './md5.js';
import type { Sentence } from './sentences.js';
import type { Stretch } from './stretches.js';
import type { VariantHashes } from './variants.js';

/** Raise it with any change that gives a page other text, words or shingles: stored pages are then analysed again. */
export const METHOD_VERSION = 6;

/** A page as it was sent. What the sender states outranks what the HTML says. */
export interface PageSource {
  content: string;
  format: Format;
  /** What its text was read from. */
  document?: DocumentFormat;
  title?: string;
  description?: string;
  lang?: string;
  /** What its relative links are resolved against. */
  url?: string;
  headers?: IndexingHeaders;
}

/** The settings on which a page's text and fingerprints depend. */
export interface AnalysisSettings {
  keywordCount: number;
  includeSelectors: string[];
  excludeSelectors: string[];
  ignorePhrases: string[];
}

/** Equal for settings under which every page has the same analysis. */
export const analysisSettingsKey = (settings: AnalysisSettings): string =>
  JSON.stringify([settings.keywordCount, settings.includeSelectors, settings.excludeSelectors, settings.ignorePhrases]);

export const selectionOf = ({ includeSelectors, excludeSelectors }: AnalysisSettings): Selection => ({
  include: includeSelectors,
  exclude: excludeSelectors,
});

export interface Analysis extends Indexing {
  title: string | null;
  headline: string | null;
  lang: string;
  words: number;
  linkShare: number;
  truncated: boolean;
  markup: Markup;
  text: string;
  /** Where the text has phrases to ignore. They are not among its words. */
  ignored: Stretch[];
  /** Where the text has blocks that may not belong to it. */
  doubtful: Stretch[];
  summary: string;
  keywords: Keyword[];
  fingerprints: VariantHashes;
  segments: string[];
}

export interface Analysed {
  analysis: Analysis;
  wordHashes: Int32Array;
  /** With the sample of its trigrams. */
  shingles: number[];
  sentences: Sentence[];
  leanHtml: string | undefined;
  /** Only a fetched document, or HTML with a URL, has any. */
  references: References | undefined;
  /** The date that its HTML states. */
  published: string | undefined;
}

/** Equal for pages with the same text, words and shingles. */
export const digestOf = ({ text, ignored }: Analysis): string =>
  md5(`${METHOD_VERSION} ${JSON.stringify(ignored)} ${text}`);
