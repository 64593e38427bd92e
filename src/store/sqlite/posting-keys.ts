// A posting's key: two bits for what it is a hash of, and 46 of that hash, shifted by its collection so that
// collections of the same pages keep apart. Stored: never change it.
import type { Fingerprints } from '../shared/index-tables.js';

const RANGE = 2 ** 46;

/** Those of the shingles, then of the sentences, and then of the signatures. */
export function postingKeys(collection: number, { shingles, sentences, signatures }: Fingerprints): number[] {
  const shift = (Math.imul(collection, 0x9e3779b1) >>> 0) * 12_289;
  const signed = signatures.map((signature) => parseInt(signature.slice(1, 13), 16) + Number(signature[0]));
  const keys: number[] = [];
  [shingles, sentences, signed].forEach((hashes, range) => {
    for (let i = 0; i < hashes.length; i += 1) {
      const shifted = hashes[i] + shift;
      keys.push(shifted + (range - Math.floor(shifted / RANGE)) * RANGE);
    }
  });
  return keys;
}
