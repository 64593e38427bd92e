import { Role, roleOf } from './characters.js';
import { fold } from './fold.js';
import { hashString } from './hash.js';

/** A longer run of letters is cut, since normalising and stemming are not linear in a word's length. */
const LONGEST_WORD = 128;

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
    const end = endOfWord(text, start + width(first), role === Role.Letter);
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

function endOfWord(text: string, from: number, takesLetters: boolean): number {
  const last = Math.min(text.length, from + LONGEST_WORD - 1);
  let end = from;
  while (end < last) {
    const codePoint = codePointAt(text, end);
    const role = roleOf(codePoint);
    const isLetter = role === Role.Letter || (role === Role.Apostrophe && startsWithLetter(text, end + 1));
    if (isLetter ? !takesLetters : role !== Role.Attached) break;
    end += width(codePoint);
  }
  return end;
}

function spell(written: string, isUnspaced: boolean): Spelling {
  const folded = fold(written);
  return { written, folded, hash: (hashString(folded) & ~1) | Number(isUnspaced), count: 0 };
}

const codePointAt = (text: string, index: number): number => text.codePointAt(index) ?? 0;
const width = (codePoint: number): number => (codePoint > 0xffff ? 2 : 1);
const startsWithLetter = (text: string, index: number): boolean => roleOf(codePointAt(text, index)) === Role.Letter;
