import type { Analysis } from '../fingerprint/analysis.js';
import { blanked } from '../fingerprint/ignored.js';
import { inWords, type Stretch } from '../fingerprint/stretches.js';
import { splitWords, type WordSequence } from '../text/words.js';
import { isSameText } from './align.js';
import { Counted, coverByTemplate } from './counted.js';
import { isDuplicate, signalsOf, type Rule, type Signals } from './methods.js';
import { passagesOf, placedSpans, type Passage, type WordedText } from './passages.js';
import { coveredOf, relationOf, shareOf, similarityFrom, type Relation, type Shares } from './similarity.js';
import type { Mask } from './template.js';
import { View } from './view.js';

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
  counted: Counted;
}

export function comparable(
  analysis: Analysis,
  mask?: Mask,
  words: WordSequence = splitWords(blanked(analysis)),
): Comparable {
  const doubtful = analysis.doubtful.map((stretch) => inWords(stretch, words));
  return { analysis, text: analysis.text, words, counted: new Counted(new View(words.hashes, []), mask, doubtful) };
}

/** The comparison of `a` with `b`, and the runs of words in `a` that match. */
export function compare(a: Comparable, b: Comparable, rule: Rule): { comparison: Comparison; matched: Stretch[] } {
  const both = coveredOf(a.counted, b.counted);
  const [ofA, ofB] = both;
  // Another page's template adds nothing to the similarity, but a copy of it must be told where it is.
  const byTemplate = ofA.view === a.counted.whole ? undefined : coverByTemplate(a.counted, b.counted);
  const [viewA, viewB] = byTemplate ? [a.counted.whole, b.counted.whole] : [ofA.view, ofB.view];
  const found = byTemplate ?? ofA.found;
  const shares = {
    similarity: similarityFrom(both),
    coverage: shareOf(found.count, found.matched.length),
    matchCoverage: shareOf(ofB.found.count, ofB.found.matched.length),
  };
  const signals = signalsOf(a.analysis, b.analysis, rule);
  const spans = found.spans.flatMap((span) => placedSpans(span, viewA, viewB));
  const passages = passagesOf(spans, a, b);
  const relation = isSameText(a.words.hashes, b.words.hashes) ? 'exact' : relationOf(shares, rule.threshold);
  const comparison = {
    duplicate: isDuplicate(shares.similarity, signals, rule),
    relation: passages.length === 0 ? 'none' : relation,
    ...shares,
    signals,
    passages,
    omittedPassages: spans.length - passages.length,
  } as const;
  return { comparison, matched: viewA.runsOf(found.matched) };
}
