import * as characters from './characters.js';
import { jointLength } from './joints.js';
import { integers, unitsOf, withScratch } from './scratch.js';
import { joinSigns } from './signs.js';
import { spellingsOf, type Spelling } from './spellings.js';
import type { WordSequence } from './word-sequence.js';

// Bound here, since V8 would fetch and check an import at each use in a loop.
const { roleOf } = characters;
const { Letter: LETTER, Unspaced: UNSPACED, Apostrophe: APOSTROPHE, Attached: ATTACHED } = characters.CharacterRole;

export type { Spelling };

/** A longer run of letters is cut, since normalising and stemming are not linear in a word's length. */
const LONGEST_WORD = 128;

/** Few texts have more words than one to so many characters. */
const SHORT_WORD_WITH_SPACE = 5;

const SPACE = 0x20;
const LAST_DIGIT = 0x39;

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
export const wordSizeOf = (hash: number): number => (!isCharacter(hash) ? 1 : (hash & 2) === 0 ? 1 / 2 : 3 / 8);

/** Whether a word has under five letters, as most function words do. The second bit of its hash carries this. */
export const isShortWord = (hash: number): boolean => (hash & 3) === 2;

export function splitWords(text: string): Words {
  return withScratch(() => {
    const units = unitsOf(text);
    const { starts, ends } = separated(boundsOf(text, units));
    const words = counted(spellingsOf(text, units, starts, ends), starts, ends);
    joinSigns(text, units, words);
    return words;
  });
}

/** The start and the end of each word in turn. */
function boundsOf(text: string, units: Uint16Array): Int32Array {
  let bounds = integers(2 * Math.ceil(text.length / SHORT_WORD_WITH_SPACE));
  let count = 0;
  for (let start = 0, { length } = text; start < length;) {
    const first = codePointAt(units, start);
    const role = roleOf(first);
    if (role !== LETTER && role !== UNSPACED) {
      start += width(first);
      continue;
    }
    if (count === bounds.length) bounds = doubled(bounds);
    bounds[count++] = start;
    bounds[count++] = start = endOfWord(text, units, start, start + width(first), role === LETTER);
  }
  return bounds.subarray(0, count);
}

function doubled(values: Int32Array): Int32Array {
  const larger = integers(2 * values.length);
  larger.set(values);
  return larger;
}

function separated(bounds: Int32Array): Pick<WordSequence, 'starts' | 'ends'> {
  const both = new Uint32Array(bounds.length);
  const count = bounds.length >> 1;
  for (let i = 0; i < count; i += 1) {
    both[i] = bounds[2 * i];
    both[count + i] = bounds[2 * i + 1];
  }
  return { starts: both.subarray(0, count), ends: both.subarray(count) };
}

let texts = 0;

function counted(spellings: Spelling[], starts: Uint32Array, ends: Uint32Array): Words {
  const text = (texts += 1);
  const hashes = new Int32Array(spellings.length);
  const vocabulary: Spelling[] = [];
  const counts: number[] = [];
  for (let i = 0; i < spellings.length; i += 1) {
    const spelling = spellings[i];
    hashes[i] = spelling.hash;
    if (spelling.lastText === text) counts[spelling.place] += 1;
    else {
      spelling.lastText = text;
      spelling.place = vocabulary.length;
      vocabulary.push(spelling);
      counts.push(1);
    }
  }
  return { hashes, starts, ends, spellings, vocabulary, counts };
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
