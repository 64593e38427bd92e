import { byCodePoint } from '../text/strings.js';
import { countTerms, type Term } from '../text/terms.js';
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
  return densest(countTerms(text, words, language), count).map((term) => ({
    term: term.term,
    word: commonestForm(term),
    weight: term.count / words.hashes.length,
  }));
}

const byDensity = (a: Term, b: Term): number => b.count - a.count || byCodePoint(a.term, b.term);

/** Nearly all terms are rarer than the last that is wanted, and need no place in the order. */
function densest(terms: Term[], count: number): Term[] {
  const best: Term[] = [];
  for (const term of terms) {
    let place = best.length;
    for (; place > 0 && byDensity(term, best[place - 1]) < 0; place -= 1)
      if (place < count) best[place] = best[place - 1];
    if (place < count) best[place] = term;
  }
  return best;
}

function commonestForm({ forms }: Term): string {
  if (forms.length === 1) return forms[0].form;
  const counts = new Map<string, number>();
  for (const { form, count } of forms) counts.set(form, (counts.get(form) ?? 0) + count);
  return [...counts].reduce((best, form) => (form[1] > best[1] ? form : best))[0];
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
