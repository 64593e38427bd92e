import { meanVector, normalise, signsOf } from '../core/meaning/vectors.js';
import type { PageTerms } from '../core/migration/page-terms.js';

const NEAREST = 5;

/**
 * Runs `use` with a search for the new pages that are nearest in meaning. The pages of one site are all alike to a
 * model, so what they have in common is first taken from their vectors.
 */
export async function withMeaning<Result>(
  olds: PageTerms[],
  news: PageTerms[],
  use: (near?: (from: PageTerms) => PageTerms[]) => Result,
): Promise<Result> {
  const vectors = [...olds, ...news].flatMap(({ meaning }) => (meaning ? [meaning] : []));
  if (vectors.length === 0) return use();
  const mean = meanVector(vectors);
  for (const vector of vectors) {
    for (let i = 0; i < mean.length; i += 1) vector[i] -= mean[i];
    normalise(vector);
  }
  const { SignIndex } = await import('../store/sign-index.js');
  const index = new SignIndex(signsOf(mean).length);
  try {
    index.add(news.map(({ meaning }, key) => ({ key, vectors: meaning ? [signsOf(meaning)] : [] })));
    return use(({ meaning }) => (meaning ? index.nearest(signsOf(meaning), NEAREST).map(({ key }) => news[key]) : []));
  } finally {
    index.close();
  }
}
