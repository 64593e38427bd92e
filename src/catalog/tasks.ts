// The costly, pure steps of the catalog. This module is also what each worker thread loads.
import type { Settings } from '../contract/settings.js';
import { decodePage } from '../extract/decode.js';
import { extract, type ExplainedBlock } from '../extract/extract.js';
import { linksOf, type Links } from '../extract/links.js';
import {
  METHOD_VERSION,
  analyze,
  selectionOf,
  type Analysis,
  type Derivation,
  type Source,
} from '../fingerprint/analysis.js';
import { md5 } from '../fingerprint/md5.js';
import { sentenceKeys } from '../fingerprint/sentences.js';
import { vocabularySketchOf } from '../fingerprint/vocabulary-sketch.js';
import { comparable, compare, type Comparison } from '../match/compare.js';
import { markingsOf, type Markings } from '../match/markings.js';
import type { Mask } from '../match/template.js';
import { packTexts } from '../store/packing.js';
import { wrap, type Parcel, type PreparedPage } from './parcel.js';

export interface MaskedAnalysis {
  analysis: Analysis;
  mask: Mask;
}

export interface FetchedBytes {
  bytes: Uint8Array;
  contentType: string;
  url: string;
  wantsLinks: boolean;
  findsActions: boolean;
}

export interface FetchedHtml extends Links {
  html: string;
}

export function readFetched({ bytes, contentType, url, wantsLinks, findsActions }: FetchedBytes): FetchedHtml {
  const html = decodePage(bytes, 'html', contentType);
  const needsParsing = wantsLinks || /http-equiv\s*=\s*["']?refresh/i.test(html);
  return {
    html,
    ...(needsParsing ? linksOf(html, url, { findsActions }) : { links: [], actions: [], refresh: undefined }),
  };
}

export const digestOf = ({ text, ignored }: Analysis): string =>
  md5(`${METHOD_VERSION} ${JSON.stringify(ignored)} ${text}`);

export function analyzeAll({ sources, settings }: { sources: Source[]; settings: Derivation }): Parcel {
  function* prepared(): Generator<PreparedPage> {
    for (const source of sources) {
      const { leanHtml, ...page } = analyze(source, settings);
      const digest = digestOf(page.analysis);
      const vocabulary = vocabularySketchOf(page.wordHashes);
      yield {
        ...page,
        digest,
        vocabulary,
        sentenceKeys: sentenceKeys(page.sentences),
        packed: packTexts(page.analysis, leanHtml),
      };
    }
  }
  return wrap(prepared());
}

export function explainOne({ source, settings }: { source: Source; settings: Derivation }): ExplainedBlock[] {
  return extract(source.content, source.format, selectionOf(settings), true).blocks;
}

interface Two {
  a: MaskedAnalysis;
  b: MaskedAnalysis;
  settings: Settings;
}

export function compareTwo({ a, b, settings }: Two): Comparison {
  return compare(comparable(a.analysis, a.mask), comparable(b.analysis, b.mask), settings).comparison;
}

export interface Marked {
  comparison: Comparison;
  ofA: Markings;
  ofB: Markings;
}

export function markTwo({ a, b, settings }: Two): Marked {
  const [left, right] = [a, b].map(({ analysis, mask }) => comparable(analysis, mask));
  const forth = compare(left, right, settings);
  return {
    comparison: forth.comparison,
    ofA: markingsOf(left, a.mask, forth),
    ofB: markingsOf(right, b.mask, compare(right, left, settings)),
  };
}
