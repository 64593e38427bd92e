import { commonestTerms } from '../text/language/terms.js';
import type { Words } from '../text/words.js';

export interface Keyword {
  /** The stem. */
  term: string;
  /** Its most frequent form in the text. */
  word: string;
  /** Its density: the stem's count over the text's words. */
  weight: number;
}

/** The `count` densest stems that are not stop words, ties by term. */
export function topKeywords(text: string, words: Words, language: string, count: number): Keyword[] {
  return commonestTerms(text, words, language, count).map((term) => ({
    term: term.term,
    word: term.form,
    weight: term.count / words.hashes.length,
  }));
}

/** Σ(wᵢ−wⱼ)² / Σ(wᵢ²+wⱼ²), the weights paired by term: 0 for equal weights, 1 for no term in common. */
export function weightDistance(a: Keyword[], b: Keyword[]): number {
  const weightIn = (keywords: Keyword[], term: string): number =>
    keywords.find((keyword) => keyword.term === term)?.weight ?? 0;
  let differences = 0;
  let squares = 0;
  // One order of summing, so that the result is the same to the last bit from either side.
  for (const term of [...new Set([...a, ...b].map((keyword) => keyword.term))].sort()) {
    const [left, right] = [weightIn(a, term), weightIn(b, term)];
    differences += (left - right) ** 2;
    squares += left ** 2 + right ** 2;
  }
  return squares === 0 ? 1 : differences / squares;
}
