// "$10" is not "€10", nor is "-18" "+18", so a number's sign and currency are part of its word.
import { hashString } from './hash.js';
import type { WordSequence } from './word-sequence.js';

/** A dash that joins a number to a word or to another number is no minus, as in "COVID-19" or "10-18". */
const BEFORE = /(?<=((?:(?<![\p{LC}\p{N}%-])[-−–+＋－])?(?:\p{Sc}[ \u00a0\u202f]?[-−]?)?\.?))/uy;
const AFTER = /[ \u00a0\u202f]?\p{Sc}(?!\d)/uy;

/** Extends each number over its sign and currency, which change its hash. It is the same for "€10" and "10 €". */
export function withSigns(text: string, units: Uint16Array, unsigned: WordSequence): WordSequence {
  let { hashes, starts, ends } = unsigned;
  for (let i = 0; i < hashes.length; i += 1) {
    if (units[starts[i]] > 0x39) continue;
    [BEFORE.lastIndex, AFTER.lastIndex] = [starts[i], ends[i]];
    const [found, after] = [BEFORE.exec(text)?.[1] ?? '', AFTER.exec(text)?.[0] ?? ''];
    const before = i > 0 && starts[i] - found.length < ends[i - 1] ? '' : found;
    const signs = (before + after).normalize('NFKC').replace(/[−–]/g, '-').replace(/[\s.]/g, '');
    if (signs === '') continue;
    if (hashes === unsigned.hashes) [hashes, starts, ends] = [hashes.slice(), starts.slice(), ends.slice()];
    // The lowest two bits say what kind of word it is.
    for (const sign of signs) hashes[i] ^= hashString(sign) & ~3;
    starts[i] -= before.length;
    ends[i] += after.length;
  }
  return { hashes, starts, ends };
}
