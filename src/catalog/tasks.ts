// The costly, pure steps of the catalog. This module is also what each worker thread loads.
import type { Settings } from '../contract/settings.js';
import { analyze, type AnalysedPage, type Source } from '../fingerprint/analysis.js';
import { comparable, compare, type Comparable, type Comparison } from '../match/compare.js';

export function analyzeAll({ sources, keywordCount }: { sources: Source[]; keywordCount: number }): AnalysedPage[] {
  return sources.map((source) => analyze(source, keywordCount));
}

export function compareTwo({ a, b, settings }: { a: Source; b: Source; settings: Settings }): Comparison {
  const prepare = (source: Source): Comparable => comparable(analyze(source, settings.keywordCount).analysis);
  return compare(prepare(a), prepare(b), settings).comparison;
}
