import { signaturesOf } from '../fingerprint/signatures.js';
import { isTrigram } from '../fingerprint/trigram-sample.js';
import { rankCandidates, trigramCandidates } from '../match/candidates.js';
import type { Comparable } from '../match/compare.js';
import { INDEX_OF_METHOD, type Rule } from '../match/methods.js';
import type { Holders, PageRow, Reader } from '../store/store.js';

/** At least this many candidates are compared from each index, however few matches are asked for. */
const LEAST_CANDIDATES = 200;

/** About how many rows a check reads for the shingles that are on very many pages. */
const NEIGHBOUR_ROWS = 200_000;

/** A collection to search, and those of its pages that are the subject itself. */
export interface Place {
  collection: number;
  selves: PageRow[];
}

interface Candidates {
  pages: number[];
  omitted: { candidates: number; commonPhrases: number };
}

/** The shingle index is read under every method, because passages and originality are part of every check. */
export async function findCandidates(
  reader: Reader,
  place: Place,
  { analysis, counted }: Comparable,
  rule: Rule,
  limit: number,
): Promise<Candidates> {
  const { collection } = place;
  const { shingles, keys } = counted.searched;
  const stored = place.selves.at(0);
  const selves = new Set(place.selves.map(({ key }) => key));
  const most = Math.max(LEAST_CANDIDATES, 2 * limit);
  const reach =
    Math.max(2, Math.min(limit, Math.floor(NEIGHBOUR_ROWS / 2 / shingles.length))) + Math.max(1, selves.size);
  const found = await reader.shingleHolders(collection, keys, stored?.key);
  const common = found.common.filter((key) => !isTrigram(key));
  const neighbours = await reader.shingleNeighbours(
    collection,
    common,
    { words: analysis.words, key: stored?.key },
    reach,
  );
  const shortest = await reader.shortestHolders(collection, found.common, 0, 1 + selves.size);
  const hits = [...found.hits, ...neighbours, ...shortest].filter(([, page]) => !selves.has(page));
  const lookups: Holders<number | string>[] = [{ hits: hits.filter(([key]) => !isTrigram(key)), common }];
  if (rule.method !== 'passages') {
    const kind = INDEX_OF_METHOD[rule.method];
    lookups.push(await reader.signatureHolders(collection, kind, signaturesOf(analysis, kind), most));
  }
  const rankings = lookups.map(({ hits }) =>
    rankCandidates(hits.filter(([, page]) => !selves.has(page))).map(({ page }) => page),
  );
  rankings.push(trigramCandidates(hits));
  const pages = [...new Set(rankings.flatMap((ranking) => ranking.slice(0, most)))];
  const commonPhrases = lookups.reduce((sum, lookup) => sum + lookup.common.length, 0);
  return { pages, omitted: { candidates: new Set(rankings.flat()).size - pages.length, commonPhrases } };
}
