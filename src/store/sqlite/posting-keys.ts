// A posting's key: two bits for what it is a hash of, and 46 of that hash, shifted by its collection so that
// collections of the same pages keep apart. Stored: never change it.
import type { SignatureKind } from '../../fingerprint/signatures.js';
import { KIND_CODES } from './parameters.js';

const RANGE = 2 ** 46;

export type KeyOf<Hash> = (hash: Hash) => number;

function keysIn(range: number, collection: number): KeyOf<number> {
  const shift = (Math.imul(collection, 0x9e3779b1) >>> 0) * 12_289;
  return (hash) => hash + shift + (range - Math.floor((hash + shift) / RANGE)) * RANGE;
}

export const shingleKeys = (collection: number): KeyOf<number> => keysIn(0, collection);
export const sentenceKeys = (collection: number): KeyOf<number> => keysIn(1, collection);

export function signatureKeys(collection: number, kind: SignatureKind): KeyOf<string> {
  const [keyOf, code] = [keysIn(2, collection), KIND_CODES[kind]];
  return (signature) => keyOf(parseInt(signature.slice(0, 12), 16) + code);
}
