// Passages that two texts share: found by shingles, and then aligned.
import { isSameText } from '../../align/align.js';
import { METHOD_VERSION } from '../../fingerprint/analysis.js';
import { distinctInOrder, shinglesOf } from '../../fingerprint/shingles.js';
import type { Stretch } from '../../fingerprint/stretches.js';
import { isTrigram, trigramSampleOf } from '../../fingerprint/trigram-sample.js';
import { rankCandidates, trigramCandidates } from '../candidates.js';
import { coverByTemplate } from '../counted.js';
import { passagesOf, placedSpans, type Passage } from '../passages.js';
import { coveredOf, relationOf, shareOf, similarityFrom, type Relation, type Shares } from '../similarity.js';
import type { Matcher } from './matcher.js';

/** About how many rows a check reads for the shingles that are on very many pages. */
const NEIGHBOUR_ROWS = 200_000;

export interface SharedPassages extends Shares {
  relation: Relation;
  passages: Passage[];
  /** How many of the shortest passages are left out of the list. They count in every figure. */
  omittedPassages: number;
}

/** `matched` has the runs of words in `a` that match. */
export const passageMatcher: Matcher<{ shingles: number[] }, SharedPassages & { matched: Stretch[] }> = {
  name: 'passages',
  // The pairs and the template rest on it too, so it shares its version with the text.
  version: METHOD_VERSION,
  methods: ['passages'],

  fingerprint: ({ words: { hashes } }) => ({
    shingles: distinctInOrder(shinglesOf(hashes).concat(trigramSampleOf(hashes))),
  }),

  /** Under every method, because passages and originality are part of every check. */
  async candidates(index, { page, collection, ownPages, limit }) {
    const { shingles, keys } = page.counted.searched;
    const reach =
      Math.max(2, Math.min(limit, Math.floor(NEIGHBOUR_ROWS / 2 / shingles.length))) + Math.max(1, ownPages.length);
    const place = { words: page.analysis.words, key: ownPages.at(0) };
    const found = await index.pagesWithShingles(collection, keys, place.key);
    const frequent = found.frequent.filter((key) => !isTrigram(key));
    const neighbours = await index.shingleNeighbours(collection, frequent, place, reach);
    const shortest = await index.shortestPagesWith(collection, found.frequent, 0, 1 + ownPages.length);
    const own = new Set(ownPages);
    const hits = [...found.hits, ...neighbours, ...shortest].filter(([, pageKey]) => !own.has(pageKey));
    const byShingles = rankCandidates(hits.filter(([key]) => !isTrigram(key))).map((candidate) => candidate.page);
    return { rankings: [byShingles, trigramCandidates(hits)], frequent: frequent.length };
  },

  score(a, b, { threshold }) {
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
    const spans = found.spans.flatMap((span) => placedSpans(span, viewA, viewB));
    const passages = passagesOf(spans, a, b);
    const relation = isSameText(a.words.hashes, b.words.hashes) ? 'exact' : relationOf(shares, threshold);
    return {
      duplicate: shares.similarity >= threshold,
      relation: passages.length === 0 ? 'none' : relation,
      ...shares,
      passages,
      omittedPassages: spans.length - passages.length,
      matched: viewA.runsOf(found.matched),
    };
  },
};
