import type { Format } from '../extract/decode.js';
import { readPage, type Selection } from '../extract/extract.js';
import {
  baseOf,
  bodyCanonicalOf,
  canonicalsOf,
  expiryOf,
  indexingOf,
  type Indexing,
  type IndexingHeaders,
} from '../extract/indexing.js';
import type { Markup } from '../extract/markup.js';
import { LONGEST_TITLE } from '../extract/metadata.js';
import { pagerOf } from '../extract/pager.js';
import { referencesOf, type References } from '../extract/references.js';
import { signsOf } from '../extract/signs.js';
import { UNKNOWN_LANGUAGE, languageOf } from '../text/language-tag.js';
import { detectLanguage } from '../text/language.js';
import { withScratch } from '../text/scratch.js';
import { firstCharacters } from '../text/strings.js';
import { splitWords } from '../text/words.js';
import { blanked, findPhrases } from './ignored.js';
import { topKeywords, type Keyword } from './keywords.js';
import { md5 } from './md5.js';
import { segmentSignatures } from './segments.js';
import { sentencesOf, type Sentence } from './sentences.js';
import { distinctInOrder, shinglesOf } from './shingles.js';
import type { Stretch } from './stretches.js';
import { trigramSampleOf } from './trigram-sample.js';
import { summaryOf, variantHashes, type VariantHashes } from './variants.js';

/** Raise it with any change that gives a page other text or other fingerprints: stored pages are then derived anew. */
export const METHOD_VERSION = 6;

const LONGEST_HEADLINE = 300;

/** Plain text has a headline if it opens with a short line that is no sentence, and no part of one. */
const FIRST_LINE = /^\s*(\S.{0,99})(?<![\s.,;。])[ \t]*\r?\n(?!\p{Ll})/u;

/** A page as it was sent. What the sender states outranks what the HTML says. */
export interface Source {
  content: string;
  format: Format;
  title?: string;
  description?: string;
  lang?: string;
  /** What its relative links are resolved against. */
  url?: string;
  headers?: IndexingHeaders;
}

/** The settings on which a page's text and fingerprints depend. */
export interface Derivation {
  keywordCount: number;
  includeSelectors: string[];
  excludeSelectors: string[];
  ignorePhrases: string[];
}

/** Equal for settings under which every page has the same analysis. */
export const derivationKey = (settings: Derivation): string =>
  JSON.stringify([settings.keywordCount, settings.includeSelectors, settings.excludeSelectors, settings.ignorePhrases]);

export const selectionOf = ({ includeSelectors, excludeSelectors }: Derivation): Selection => ({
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
  /** Only a page of HTML that has a URL has any. */
  references: References | undefined;
  /** The date that its HTML states. */
  published: string | undefined;
}

export function analyze(source: Source, derivation: Derivation): Analysed {
  return withScratch(() => analysed(source, derivation));
}

function analysed(source: Source, derivation: Derivation): Analysed {
  const page = readPage(source.content, source.format, selectionOf(derivation));
  const { text, linkShare, truncated, leanHtml, indexingTags, published, references: unresolved } = page;
  const written = splitWords(text);
  const ignored = findPhrases(written, derivation.ignorePhrases);
  const counted = blanked({ text, ignored });
  const words = ignored.length === 0 ? written : splitWords(counted);
  const title = source.title ?? page.title;
  const headline = page.headline ?? (source.format === 'text' ? FIRST_LINE.exec(text)?.[1] : undefined);
  const lang =
    source.lang === undefined
      ? detectLanguage(counted, words, page.lang)
      : (languageOf(source.lang) ?? UNKNOWN_LANGUAGE);
  const summary = summaryOf(text, source.description ?? page.description);
  const keywords = topKeywords(counted, words, lang, derivation.keywordCount);
  const { url, headers } = source;
  const { canonical, noindex, hreflang } = indexingOf(indexingTags, url, headers);
  const [base, canonicals] = [baseOf(indexingTags, url), canonicalsOf(indexingTags, url, headers)];
  const bodyCanonical = canonicals.length === 0 ? bodyCanonicalOf(indexingTags, url) : undefined;
  const pager = base === undefined ? [] : pagerOf(page.pager ?? [], url ?? base, base);
  const unavailableAfter = expiryOf(indexingTags, headers);
  const markup = {
    ...signsOf(leanHtml, title, text, words.hashes.length),
    ...page.size,
    ...(bodyCanonical && { bodyCanonical }),
    ...(pager.length > 0 && { pager }),
    ...(unavailableAfter && { unavailableAfter }),
  };
  const analysis = {
    title: title === undefined ? null : firstCharacters(title, LONGEST_TITLE),
    headline: headline === undefined ? null : firstCharacters(headline, LONGEST_HEADLINE),
    lang,
    words: words.hashes.length,
    linkShare,
    truncated,
    canonical,
    noindex,
    hreflang,
    markup,
    text,
    ignored,
    doubtful: page.doubtful,
    summary,
    keywords,
    fingerprints: variantHashes(summary, keywords),
    segments: segmentSignatures(words),
  };
  const sentences = sentencesOf(counted, words);
  const references =
    unresolved && url ? referencesOf(unresolved, base ?? url, canonicals, headers?.robotsTag) : undefined;
  const { hashes: wordHashes } = words;
  const shingles = distinctInOrder(shinglesOf(wordHashes).concat(trigramSampleOf(wordHashes)));
  return { analysis, wordHashes, shingles, sentences, leanHtml, references, published };
}

/** Equal for pages with the same text, words and shingles. */
export const digestOf = ({ text, ignored }: Analysis): string =>
  md5(`${METHOD_VERSION} ${JSON.stringify(ignored)} ${text}`);
