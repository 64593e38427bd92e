// From a page as it was sent to its main text and its fingerprints.
import { firstCharacters } from '../../util/strings.js';
import { readPage } from '../extract/extract.js';
import { baseOf, bodyCanonicalOf, canonicalsOf, expiryOf, indexingOf } from '../extract/indexing/indexing.js';
import { pagerOf } from '../extract/links/pager.js';
import { referencesOf } from '../extract/links/references.js';
import { LONGEST_TITLE } from '../extract/metadata.js';
import { markupSignsOf } from '../extract/signs.js';
import {
  selectionOf,
  type Analysed,
  type Analysis,
  type AnalysisSettings,
  type PageSource,
} from '../fingerprint/analysis.js';
import { blanked, findPhrases } from '../fingerprint/ignored.js';
import { sentencesOf } from '../fingerprint/sentences.js';
import { summaryOf } from '../fingerprint/variants.js';
import { UNKNOWN_LANGUAGE, languageOf } from '../text/language/language-tag.js';
import { detectLanguage } from '../text/language/language.js';
import { withScratch } from '../text/scratch.js';
import { splitWords } from '../text/words.js';
import type { Matcher } from './matchers/matcher.js';
import { passageMatcher } from './matchers/passages.js';
import { segmentMatcher, variantMatcher } from './matchers/signatures.js';

const LONGEST_HEADLINE = 300;

/** Plain text has a headline if it opens with a short line that is no sentence, and no part of one. */
const FIRST_LINE = /^\s*(\S.{0,99})(?<![\s.,;。])[ \t]*\r?\n(?!\p{Ll})/u;

export function analyze(source: PageSource, settings: AnalysisSettings): Analysed {
  return withScratch(() => analysed(source, settings));
}

function analysed(source: PageSource, settings: AnalysisSettings): Analysed {
  const page = readPage(source.content, source.format, selectionOf(settings));
  const { text, linkShare, truncated, leanHtml, indexingTags, published } = page;
  const written = splitWords(text);
  const ignored = findPhrases(written, settings.ignorePhrases);
  const counted = blanked({ text, ignored });
  const words = ignored.length === 0 ? written : splitWords(counted);
  const title = source.title ?? page.title;
  const headline = page.headline ?? (source.format === 'text' ? FIRST_LINE.exec(text)?.[1] : undefined);
  const lang =
    source.lang === undefined
      ? detectLanguage(counted, words, page.lang)
      : (languageOf(source.lang) ?? UNKNOWN_LANGUAGE);
  const summary = summaryOf(text, source.description ?? page.description);
  const main = { text: counted, words, lang, summary };
  const { url, headers, document } = source;
  const { canonical, noindex, hreflang } = indexingOf(indexingTags, url, headers);
  const [base, canonicals] = [baseOf(indexingTags, url), canonicalsOf(indexingTags, url, headers)];
  const bodyCanonical = canonicals.length === 0 ? bodyCanonicalOf(indexingTags, url) : undefined;
  const pager = base === undefined ? [] : pagerOf(page.pager ?? [], url ?? base, base);
  const unavailableAfter = expiryOf(indexingTags, headers);
  const markup = {
    // A document stands in for no page, and Google's limit for HTML does not hold for it.
    ...(document ? { document } : { ...markupSignsOf(leanHtml, title, text, words.hashes.length), ...page.size }),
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
    ...variantMatcher.fingerprint(main, settings),
    ...segmentMatcher.fingerprint(main, settings),
  };
  const sentences = sentencesOf(counted, words);
  // A document's headers may name several canonicals.
  const unresolved = page.references ?? (document && headers && { links: [], weights: [], resources: [] });
  const references =
    unresolved && url ? referencesOf(unresolved, base ?? url, canonicals, headers?.robotsTag) : undefined;
  const { shingles } = passageMatcher.fingerprint(main, settings);
  return { analysis, wordHashes: words.hashes, shingles, sentences, leanHtml, references, published };
}

/** With some of its fingerprints made again, from its main text alone. */
export function withFingerprintsOf(matchers: Matcher[], analysis: Analysis, settings: AnalysisSettings): Analysis {
  const text = blanked(analysis);
  const main = { text, words: splitWords(text), lang: analysis.lang, summary: analysis.summary };
  return matchers.reduce((all, matcher) => ({ ...all, ...matcher.fingerprint(main, settings) }), analysis);
}
