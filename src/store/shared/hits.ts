import type { Hit, Lookup } from '../../core/match/candidates.js';

/** `holders` has a row for each hash. */
export const hitsOf = <Hash>(hashes: Hash[], holders: { pages: number[] }[]): Hit<Hash>[] =>
  holders.flatMap(({ pages }, i) => pages.map((page): Hit<Hash> => [hashes[i], page]));

/** Keeps `most` holders of each hash. One that has more is common. */
export const cappedHolders = <Hash>(hashes: Hash[], holders: { pages: number[] }[], most: number): Lookup<Hash> => ({
  hits: holders.flatMap(({ pages }, i) => pages.slice(0, most).map((page): Hit<Hash> => [hashes[i], page])),
  common: hashes.filter((_, i) => holders[i].pages.length > most),
});
