import { isTrigram } from '../fingerprint/trigram-sample.js';

/** A key of an index, and a stored page that holds it. */
export type Hit<Key> = [key: Key, page: number];

export interface Lookup<Key> {
  hits: Hit<Key>[];
  /** The keys that more pages hold than was asked for. */
  frequent: Key[];
}

/** A place among the pages with a shingle, which are in order of length. Without a key, it follows all of its length. */
export interface Place {
  words: number;
  key?: number;
}

/** A stored page, and the keys of the index that led to it. */
export interface Candidate<Key> {
  page: number;
  keys: Key[];
}

/**
 * Orders candidates by how many keys they share. A page that brings a key which no better one has comes before
 * those that do not, so that a cut never drops the one source of a paragraph for the 200th copy of another.
 */
export function rankCandidates<Key>(hits: Hit<Key>[]): Candidate<Key>[] {
  const candidates = new Map<number, Candidate<Key>>();
  for (const [key, page] of hits) {
    const candidate = candidates.get(page);
    if (candidate === undefined) candidates.set(page, { page, keys: [key] });
    else candidate.keys.push(key);
  }
  const explained = new Set<Key>();
  const [novel, redundant]: Candidate<Key>[][] = [[], []];
  for (const candidate of [...candidates.values()].sort((a, b) => b.keys.length - a.keys.length || a.page - b.page)) {
    const before = explained.size;
    for (const key of candidate.keys) explained.add(key);
    (explained.size > before ? novel : redundant).push(candidate);
  }
  return [...novel, ...redundant];
}

/**
 * How many shingles a pair must share to be aligned for clusters, given how many the two pages have together.
 * At the similarity floor, a word-for-word passage gives five times as many, which leaves room for edits.
 */
export const shinglesNeeded = (count: number): number => Math.max(1, Math.floor(count / 50));

/** Pages that share this many of their sampled trigrams are aligned whatever their shingles. One is often chance. */
export const TRIGRAMS_NEEDED = 2;

/** The pages that hold enough trigrams of a text's sample, the likeliest first. */
export const trigramCandidates = (hits: Hit<number>[]): number[] =>
  rankCandidates(hits.filter(([key]) => isTrigram(key))).flatMap(({ page, keys }) =>
    new Set(keys).size >= TRIGRAMS_NEEDED ? page : [],
  );
