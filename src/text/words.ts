import { Role, roleOf } from './characters.js';
import { jointLength } from './joints.js';
import { limitSpellings, spellingAt, type Spelling } from './spellings.js';

export type { Spelling };

/** A longer run of letters is cut, since normalising and stemming are not linear in a word's length. */
const LONGEST_WORD = 128;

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
  /** How often each of those occurs. */
  counts: number[];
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

let textNumber = 0;

export function splitWords(text: string): Words {
  textNumber += 1;
  const spellings: Spelling[] = [];
  const vocabulary: Spelling[] = [];
  const counts: number[] = [];
  const offsets: number[] = [];
  for (let start = 0; start < text.length;) {
    const first = codePointAt(text, start);
    const role = roleOf(first);
    if (role !== Role.Letter && role !== Role.Unspaced) {
      start += width(first);
      continue;
    }
    const end = endOfWord(text, start, start + width(first), role === Role.Letter);
    const spelling = spellingAt(text, start, end, role === Role.Unspaced);
    if (spelling.lastText === textNumber) counts[spelling.place] += 1;
    else {
      spelling.lastText = textNumber;
      spelling.place = vocabulary.length;
      vocabulary.push(spelling);
      counts.push(1);
    }
    spellings.push(spelling);
    offsets.push(start, end);
    start = end;
  }
  limitSpellings();
  const { hashes, starts, ends } = sequenceOf(spellings, offsets);
  return { hashes, starts, ends, spellings, vocabulary, counts };
}

function sequenceOf(spellings: Spelling[], offsets: number[]): WordSequence {
  const hashes = new Int32Array(spellings.length);
  const starts = new Uint32Array(spellings.length);
  const ends = new Uint32Array(spellings.length);
  for (let i = 0; i < spellings.length; i += 1) {
    hashes[i] = spellings[i].hash;
    starts[i] = offsets[2 * i];
    ends[i] = offsets[2 * i + 1];
  }
  return { hashes, starts, ends };
}

function endOfWord(text: string, start: number, second: number, takesLetters: boolean): number {
  let end = second;
  const last = Math.min(text.length, end + LONGEST_WORD - 1);
  // Most words are nothing but letters.
  if (takesLetters) while (end < last && roleOf(text.charCodeAt(end)) === Role.Letter) end += 1;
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

function codePointAt(text: string, index: number): number {
  const unit = index < text.length ? text.charCodeAt(index) : 0;
  return unit < 0xd800 ? unit : (text.codePointAt(index) ?? 0);
}

const width = (codePoint: number): number => (codePoint > 0xffff ? 2 : 1);
const startsWithLetter = (text: string, index: number): boolean => roleOf(codePointAt(text, index)) === Role.Letter;
