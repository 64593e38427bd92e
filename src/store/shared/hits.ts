import type { Hit, Lookup } from '../../core/match/candidates.js';

/** `rows` has a row for each hash. */
export const hitsOf = <Hash>(hashes: Hash[], rows: { pages: number[] }[]): Hit<Hash>[] =>
  rows.flatMap(({ pages }, i) => pages.map((page): Hit<Hash> => [hashes[i], page]));

/** Keeps `most` pages of each hash. One that has more is frequent. */
export const cappedLookup = <Hash>(hashes: Hash[], rows: { pages: number[] }[], most: number): Lookup<Hash> => ({
  hits: rows.flatMap(({ pages }, i) => pages.slice(0, most).map((page): Hit<Hash> => [hashes[i], page])),
  frequent: hashes.filter((_, i) => rows[i].pages.length > most),
});
