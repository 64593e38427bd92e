import type { Stretch } from '../fingerprint/stretches.js';
import type { Comparable } from './comparable.js';
import { passageMatcher, type SharedPassages } from './matchers/passages.js';
import { segmentMatcher, variantMatcher, type SharedVariants } from './matchers/signatures.js';
import type { Rule, SharedSegments } from './methods.js';

export interface TextComparison extends SharedPassages {
  duplicate: boolean;
  signals: { segments: SharedSegments } & SharedVariants;
}

/** The comparison of `a` with `b` by every matcher, and the runs of words in `a` that match. */
export function compare(a: Comparable, b: Comparable, rule: Rule): { comparison: TextComparison; matched: Stretch[] } {
  const { duplicate: byPassages, matched, passages, omittedPassages, ...shares } = passageMatcher.score(a, b, rule);
  const { duplicate: bySegments, segments } = segmentMatcher.score(a, b, rule);
  const { duplicate: byVariant, ...variants } = variantMatcher.score(a, b, rule);
  const duplicate = rule.method === 'passages' ? byPassages : rule.method === 'segments' ? bySegments : byVariant;
  const signals = { segments, ...variants };
  return { comparison: { duplicate, ...shares, signals, passages, omittedPassages }, matched };
}
