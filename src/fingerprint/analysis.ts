import type { Format } from '../extract/decode.js';
import { extract } from '../extract/extract.js';
import { LONGEST_TITLE } from '../extract/metadata.js';
import { UNKNOWN_LANGUAGE, languageOf } from '../text/language-tag.js';
import { detectLanguage } from '../text/language.js';
import { firstCharacters } from '../text/strings.js';
import { splitWords } from '../text/words.js';
import { topKeywords, type Keyword } from './keywords.js';
import { segmentSignatures } from './segments.js';
import { shinglesOf } from './shingles.js';
import { summaryOf, variantHashes, type VariantHashes } from './variants.js';

/** Stored with each page. Raise it with any change that gives a page other text or other fingerprints. */
export const METHOD_VERSION = 1;

/** A page as it was sent. What the sender states outranks what the HTML says. */
export interface Source {
  content: string;
  format: Format;
  title?: string;
  description?: string;
  lang?: string;
}

export interface Analysis {
  title: string | null;
  lang: string;
  words: number;
  truncated: boolean;
  text: string;
  summary: string;
  keywords: Keyword[];
  fingerprints: VariantHashes;
  segments: string[];
}

export interface AnalysedPage {
  analysis: Analysis;
  wordHashes: Int32Array;
  shingles: number[];
  leanHtml: string | undefined;
}

export function analyze(source: Source, keywordCount: number): AnalysedPage {
  const { text, truncated, leanHtml, ...metadata } = extract(source.content, source.format);
  const words = splitWords(text);
  const title = source.title ?? metadata.title;
  const lang =
    source.lang === undefined
      ? detectLanguage(text, words, metadata.lang)
      : (languageOf(source.lang) ?? UNKNOWN_LANGUAGE);
  const summary = summaryOf(text, source.description ?? metadata.description);
  const keywords = topKeywords(text, words, lang, keywordCount);
  const analysis = {
    title: title === undefined ? null : firstCharacters(title, LONGEST_TITLE),
    lang,
    words: words.hashes.length,
    truncated,
    text,
    summary,
    keywords,
    fingerprints: variantHashes(summary, keywords),
    segments: segmentSignatures(words),
  };
  return { analysis, wordHashes: words.hashes, shingles: shinglesOf(words.hashes), leanHtml };
}

/** The analysis that the same page has under another keyword count. */
export function withKeywordCount(analysis: Analysis, keywordCount: number): Analysis {
  const keywords = topKeywords(analysis.text, splitWords(analysis.text), analysis.lang, keywordCount);
  return { ...analysis, keywords, fingerprints: variantHashes(analysis.summary, keywords) };
}
