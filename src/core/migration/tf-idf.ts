// Pages of two sites as sparse vectors, and the search for the nearest.
import { firstWhere } from '../../util/lists.js';

/** `terms` are hashes, in ascending order. */
export interface Vector {
  terms: Int32Array;
  weights: Float32Array;
}

/** A page is looked up by so many of its heaviest terms, and each gives at most so many pages. */
const QUERY_TERMS = 24;
const PAGES_OF_TERM = 100;

/** It overwrites `all`. */
export function termFrequencies(all: Int32Array): Vector {
  all.sort();
  const weights: number[] = [];
  for (let start = 0, end = 0; start < all.length; start = end) {
    while (all[end] === all[start]) end += 1;
    all[weights.length] = all[start];
    weights.push(1 + Math.log(end - start));
  }
  return { terms: all.slice(0, weights.length), weights: new Float32Array(weights) };
}

/** In place. A term counts little if it is common on either site, as a site's name is, which may have changed. */
export function weighByRarity(sites: Vector[][]): void {
  const all = sites.flat();
  const shares = new Map<number, number>();
  for (const site of sites) {
    const counts = new Map<number, number>();
    for (const { terms } of site) for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
    for (const [term, count] of counts)
      if (count > 1) shares.set(term, Math.max(shares.get(term) ?? 0, (count - 1) / (site.length + 2)));
  }
  for (const { terms, weights } of all) {
    for (let i = 0; i < terms.length; i += 1)
      weights[i] *= Math.log((1 + 1 / all.length) / ((shares.get(terms[i]) ?? 0) + 1 / all.length));
    const length = Math.sqrt(weights.reduce((sum, weight) => sum + weight ** 2, 0)) || 1;
    for (let i = 0; i < terms.length; i += 1) weights[i] /= length;
  }
}

export function cosine(a: Vector, b: Vector): number {
  let sum = 0;
  for (let i = 0, j = 0; i < a.terms.length && j < b.terms.length;) {
    if (a.terms[i] === b.terms[j]) sum += a.weights[i++] * b.weights[j++];
    else if (a.terms[i] < b.terms[j]) i += 1;
    else j += 1;
  }
  return sum;
}

const heaviest = ({ weights }: Vector, count: number): number[] =>
  Array.from(weights.keys())
    .sort((a, b) => weights[b] - weights[a])
    .slice(0, count);

/** The weight of a term; 0 if the vector lacks it. */
function weightOf({ terms, weights }: Vector, term: number): number {
  const at = firstWhere(terms, (one) => one >= term);
  return terms[at] === term ? weights[at] : 0;
}

/** A posting is a term's 32 bits and a page's 21 in one double, so that all of them sort as one typed array. */
const MOST_PAGES = 2 ** 21;

/** Gives the places of the vectors that are about the nearest. A search costs little more however many there are. */
export function searchAmong(vectors: Vector[]): (query: Vector, most: number) => number[] {
  const postings = new Float64Array(vectors.reduce((sum, { terms }) => sum + terms.length, 0));
  let filled = 0;
  vectors.forEach(({ terms }, page) => terms.forEach((term) => (postings[filled++] = term * MOST_PAGES + page)));
  postings.sort();
  const sums = new Float32Array(vectors.length);
  return (query, most) => {
    const found: number[] = [];
    for (const i of heaviest(query, QUERY_TERMS)) {
      const least = query.terms[i] * MOST_PAGES;
      const start = firstWhere(postings, (posting) => posting >= least);
      const end = Math.min(
        start + PAGES_OF_TERM,
        firstWhere(postings, (posting) => posting >= least + MOST_PAGES),
      );
      // The pages of a common term say too little to be worth a look, once rarer terms have given some.
      if (end - start === PAGES_OF_TERM && found.length >= most) continue;
      for (let at = start; at < end; at += 1) {
        const page = postings[at] - least;
        if (sums[page] === 0) found.push(page);
        sums[page] += weightOf(vectors[page], query.terms[i]) * query.weights[i];
      }
    }
    const nearest = found.sort((a, b) => sums[b] - sums[a]).slice(0, most);
    for (const page of found) sums[page] = 0;
    return nearest;
  };
}
