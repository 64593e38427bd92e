import { Role, roleOf } from './characters.js';
import { fold } from './fold.js';
import { hashString } from './hash.js';
import { jointLength } from './joints.js';

/** A longer run of letters is cut, since normalising and stemming are not linear in a word's length. */
const LONGEST_WORD = 128;

const LONGEST_SHORT_WORD = 4;
const IDEOGRAPH = /\p{sc=Han}/u;

/** One way that a word is written in a text. */
export interface Spelling {
  written: string;
  folded: string;
  hash: number;
  count: number;
}

/** A text's words as they are matched. In scripts without spaces, each character is a word. */
export interface WordSequence {
  /** A hash of each folded word. */
  hashes: Int32Array;
  /** UTF-16 offsets into the text, the end excluded. */
  starts: Uint32Array;
  ends: Uint32Array;
}

export interface Words extends WordSequence {
  /** The spelling of each word in turn. */
  spellings: Spelling[];
  /** Each spelling once, in order of appearance. */
  vocabulary: Spelling[];
}

/** Whether a word's hash is that of a single character of an unspaced script. The lowest bit carries this. */
export const isCharacter = (hash: number): boolean => (hash & 1) === 1;

/**
 * How much of a word a hash stands for: an ideograph is half of one, and a letter of kana, Thai, Lao, Khmer or Burmese
 * a little less. The second bit of a character's hash tells them apart.
 */
export const sizeOf = (hash: number): number => (!isCharacter(hash) ? 1 : (hash & 2) === 0 ? 1 / 2 : 3 / 8);

/** Whether a word has under five letters, as most function words do. The second bit of its hash carries this. */
export const isShortWord = (hash: number): boolean => (hash & 3) === 2;

export function splitWords(text: string): Words {
  const starts: number[] = [];
  const ends: number[] = [];
  const spellings: Spelling[] = [];
  const known = new Map<string, Spelling>();
  for (let start = 0; start < text.length;) {
    const first = codePointAt(text, start);
    const role = roleOf(first);
    if (role !== Role.Letter && role !== Role.Unspaced) {
      start += width(first);
      continue;
    }
    const end = endOfWord(text, start, role === Role.Letter);
    const written = text.slice(start, end);
    let spelling = known.get(written);
    if (spelling === undefined) known.set(written, (spelling = spell(written, role === Role.Unspaced)));
    spelling.count += 1;
    spellings.push(spelling);
    starts.push(start);
    ends.push(end);
    start = end;
  }
  const hashes = new Int32Array(spellings.length);
  spellings.forEach((spelling, i) => (hashes[i] = spelling.hash));
  return {
    hashes,
    starts: new Uint32Array(starts),
    ends: new Uint32Array(ends),
    spellings,
    vocabulary: [...known.values()],
  };
}

function endOfWord(text: string, start: number, takesLetters: boolean): number {
  let end = start + width(codePointAt(text, start));
  const last = Math.min(text.length, end + LONGEST_WORD - 1);
  while (end < last) {
    const codePoint = codePointAt(text, end);
    const role = roleOf(codePoint);
    const isLetter = role === Role.Letter || (role === Role.Apostrophe && startsWithLetter(text, end + 1));
    const belongs = isLetter ? takesLetters : role === Role.Attached;
    const step = belongs ? width(codePoint) : takesLetters ? jointLength(text, start, end) : 0;
    if (step === 0) break;
    end += step;
  }
  return end;
}

function spell(written: string, isUnspaced: boolean): Spelling {
  const folded = fold(written);
  const isSmall = isUnspaced ? !IDEOGRAPH.test(folded) : folded.length <= LONGEST_SHORT_WORD;
  return { written, folded, hash: (hashString(folded) & ~3) | (Number(isSmall) << 1) | Number(isUnspaced), count: 0 };
}

const codePointAt = (text: string, index: number): number => text.codePointAt(index) ?? 0;
const width = (codePoint: number): number => (codePoint > 0xffff ? 2 : 1);
const startsWithLetter = (text: string, index: number): boolean => roleOf(codePointAt(text, index)) === Role.Letter;
