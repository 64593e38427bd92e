import { once } from '../../util/once.js';
import { detached } from '../../util/strings.js';
import { CharacterRole, roleOf } from './characters.js';
import { fold } from './fold.js';
import { FNV_BASIS, FNV_PRIME, hashString, scramble } from './hash.js';
import { jointLength } from './joints.js';
import { integers, unitsOf, withScratch } from './scratch.js';
import { withSigns } from './signs.js';
import { WordCache, WordKey } from './word-cache.js';
import type { WordSequence } from './word-sequence.js';

const { Letter: LETTER, Unspaced: UNSPACED, Apostrophe: APOSTROPHE, Attached: ATTACHED } = CharacterRole;

const LONGEST_SHORT_WORD = 4;
const IDEOGRAPH = /\p{sc=Han}/u;

/** A longer run of letters is cut, since normalising and stemming are not linear in a word's length. */
const LONGEST_WORD = 128;

/** Few texts have more words than one to so many characters. */
const SHORT_WORD_WITH_SPACE = 5;

const SPACE = 0x20;
const LAST_DIGIT = 0x39;

export interface Words extends WordSequence {
  text: string;
  /** The same words, without the signs and currencies of numbers. */
  unsigned: WordSequence;
}

/** Whether a word's hash is that of a single character of an unspaced script. The lowest bit carries this. */
export const isCharacter = (hash: number): boolean => (hash & 1) === 1;

/**
 * How much of a word a hash stands for: an ideograph is half of one, and a letter of kana, Thai, Lao, Khmer or Burmese
 * a little less. The second bit of a character's hash tells them apart.
 */
export const wordSizeOf = (hash: number): number => (!isCharacter(hash) ? 1 : (hash & 2) === 0 ? 1 / 2 : 3 / 8);

/** Whether a word has under five letters, as most function words do. The second bit of its hash carries this. */
export const isShortWord = (hash: number): boolean => (hash & 3) === 2;

export function splitWords(text: string): Words {
  return withScratch(() => {
    const units = unitsOf(text);
    const unsigned = sequenceOf(tokensOf(text, units));
    const { hashes, starts, ends } = withSigns(text, units, unsigned);
    return { hashes, starts, ends, text, unsigned };
  });
}

export const writtenAt = ({ text, unsigned }: Words, word: number): string =>
  text.slice(unsigned.starts[word], unsigned.ends[word]);

/** Each word as it is written, and as it is matched. */
export const spellingsOf = (words: Words): { written: string; folded: string }[] =>
  Array.from(words.hashes, (_, word) => {
    const written = writtenAt(words, word);
    return { written, folded: fold(written) };
  });

/** The lower case of each letter and digit of ASCII, and 0 for any other unit. */
export const PLAIN = new Uint8Array(0x10000);
for (let unit = 0; unit < 0x80; unit += 1) if (/[a-z\d]/i.test(String.fromCharCode(unit))) PLAIN[unit] = unit | 0x20;

interface Folded {
  folded: string;
  hash: number;
}

const foldedWords = once(() => new WordCache<Folded>(17));
const key = new WordKey();

/** For a word that is not plain ASCII, which takes longer to fold than to look up. */
export function foldedAt(text: string, units: Uint16Array, start: number, end: number): Folded {
  const { high, low } = key.read(units, start, end);
  return foldedWords().get(high, low) ?? foldedWords().set(high, low, foldedOf(detached(text.slice(start, end))));
}

function foldedOf(written: string): Folded {
  const isUnspaced = roleOf(written.codePointAt(0) ?? 0) === UNSPACED;
  const folded = fold(written);
  const isSmall = isUnspaced ? !IDEOGRAPH.test(folded) : folded.length <= LONGEST_SHORT_WORD;
  return { folded, hash: (hashString(folded) & ~3) | (Number(isSmall) << 1) | Number(isUnspaced) };
}

/** The start, the end and the hash of each word in turn. A word of plain ASCII is hashed while its end is sought. */
function tokensOf(text: string, units: Uint16Array): Int32Array {
  let tokens = integers(3 * Math.ceil(text.length / SHORT_WORD_WITH_SPACE));
  let count = 0;
  const plain = PLAIN;
  for (let start = 0, { length } = text; start < length;) {
    let plainEnd = start;
    let hash = FNV_BASIS;
    for (let lower; (lower = plain[units[plainEnd]]) !== 0 && plainEnd - start < LONGEST_WORD; plainEnd += 1)
      hash = Math.imul(hash ^ lower, FNV_PRIME);
    let end = plainEnd;
    if (plainEnd === start) {
      const first = codePointAt(units, start);
      const role = roleOf(first);
      if (role !== LETTER && role !== UNSPACED) {
        start += width(first);
        continue;
      }
      end = endOfWord(text, units, start, start + width(first), role === LETTER);
    } else if (units[end] !== SPACE || units[end - 1] <= LAST_DIGIT)
      end = endOfWord(text, units, start, start + 1, true);
    if (count === tokens.length) tokens = doubled(tokens);
    tokens[count++] = start;
    tokens[count++] = end;
    tokens[count++] =
      end === plainEnd
        ? (scramble(hash) & ~3) | (Number(end - start <= LONGEST_SHORT_WORD) << 1)
        : foldedAt(text, units, start, end).hash;
    // A space is no word's start.
    start = end + Number(units[end] === SPACE);
  }
  return tokens.subarray(0, count);
}

function doubled(values: Int32Array): Int32Array {
  const larger = integers(2 * values.length);
  larger.set(values);
  return larger;
}

function sequenceOf(tokens: Int32Array): WordSequence {
  const count = tokens.length / 3;
  const [bounds, hashes] = [new Uint32Array(2 * count), new Int32Array(count)];
  for (let i = 0; i < count; i += 1) {
    bounds[i] = tokens[3 * i];
    bounds[count + i] = tokens[3 * i + 1];
    hashes[i] = tokens[3 * i + 2];
  }
  return { hashes, starts: bounds.subarray(0, count), ends: bounds.subarray(count) };
}

function endOfWord(text: string, units: Uint16Array, start: number, second: number, takesLetters: boolean): number {
  let end = second;
  const last = Math.min(units.length - 1, end + LONGEST_WORD - 1);
  // Most words are nothing but letters, and end at a space that follows no digit.
  if (takesLetters) while (end < last && roleOf(units[end]) === LETTER) end += 1;
  if (units[end] === SPACE && units[end - 1] > LAST_DIGIT) return end;
  while (end < last) {
    const codePoint = codePointAt(units, end);
    const role = roleOf(codePoint);
    const isLetter = role === LETTER || (role === APOSTROPHE && startsWithLetter(units, end + 1));
    const belongs = isLetter ? takesLetters : role === ATTACHED;
    const step = belongs ? width(codePoint) : takesLetters ? jointLength(text, start, end) : 0;
    if (step === 0) break;
    end += step;
  }
  return end;
}

function codePointAt(units: Uint16Array, index: number): number {
  const unit = units[index];
  const isPair = unit >> 10 === 0xd800 >> 10 && units[index + 1] >> 10 === 0xdc00 >> 10;
  return isPair ? 0x10000 + ((unit & 0x3ff) << 10) + (units[index + 1] & 0x3ff) : unit;
}

const width = (codePoint: number): number => (codePoint > 0xffff ? 2 : 1);
const startsWithLetter = (units: Uint16Array, index: number): boolean => roleOf(codePointAt(units, index)) === LETTER;
