import type { Analysis } from '../fingerprint/analysis.js';
import { splitWords } from '../text/words.js';
import { Alignable, cover, isSameText } from './align.js';
import { isDuplicate, signalsOf, type Rule, type Signals } from './methods.js';
import { passagesOf, type Passage, type WordedText } from './passages.js';
import { relationOf, shareOf, similarityFrom, type Relation, type Shares } from './similarity.js';

export interface Comparison extends Shares {
  duplicate: boolean;
  relation: Relation;
  signals: Signals;
  passages: Passage[];
  /** How many of the shortest passages are left out of the list. They count in every figure. */
  omittedPassages: number;
}

export interface Comparable extends WordedText {
  analysis: Analysis;
  alignable: Alignable;
}

export function comparable(analysis: Analysis): Comparable {
  const words = splitWords(analysis.text);
  return { analysis, text: analysis.text, words, alignable: new Alignable(words.hashes) };
}

/** The comparison of `a` with `b`, and which of the words of `a` match. */
export function compare(a: Comparable, b: Comparable, rule: Rule): { comparison: Comparison; matched: Uint8Array } {
  const [ofA, ofB] = [cover(a.alignable, b.alignable), cover(b.alignable, a.alignable)];
  const shares = {
    similarity: similarityFrom(ofA, ofB),
    coverage: shareOf(ofA.count, ofA.matched.length),
    matchCoverage: shareOf(ofB.count, ofB.matched.length),
  };
  const signals = signalsOf(a.analysis, b.analysis, rule);
  const passages = passagesOf(ofA.spans, a, b);
  const inexact = passages.length === 0 ? 'none' : relationOf(shares, rule.threshold);
  const comparison = {
    duplicate: isDuplicate(shares.similarity, signals, rule),
    relation: isSameText(a.words.hashes, b.words.hashes) ? 'exact' : inexact,
    ...shares,
    signals,
    passages,
    omittedPassages: ofA.spans.length - passages.length,
  } as const;
  return { comparison, matched: ofA.matched };
}
