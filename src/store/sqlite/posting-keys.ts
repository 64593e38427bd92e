// A posting's key: two bits for what it is a hash of, and 46 of that hash, shifted by its collection so that
// collections of the same pages keep apart. Stored: never change it.
import type { SignatureKind } from '../../core/fingerprint/signatures.js';
import { KIND_CODES } from '../fingerprints.js';

const RANGE = 2 ** 46;

function keysOf(range: number, collection: number, hashes: number[]): number[] {
  const shift = (Math.imul(collection, 0x9e3779b1) >>> 0) * 12_289;
  const keys: number[] = [];
  for (let i = 0; i < hashes.length; i += 1) {
    const shifted = hashes[i] + shift;
    keys.push(shifted + (range - Math.floor(shifted / RANGE)) * RANGE);
  }
  return keys;
}

export const shingleKeys = (collection: number, shingles: number[]): number[] => keysOf(0, collection, shingles);
export const sentenceKeys = (collection: number, sentences: number[]): number[] => keysOf(1, collection, sentences);

export function signatureKeys(collection: number, kind: SignatureKind, signatures: string[]): number[] {
  const hashes = signatures.map((signature) => parseInt(signature.slice(0, 12), 16) + KIND_CODES[kind]);
  return keysOf(2, collection, hashes);
}
