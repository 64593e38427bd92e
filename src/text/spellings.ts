// Most words of a page have been met on earlier ones, so what is worked out about a word is kept.
import { fold } from './fold.js';
import { hashString } from './hash.js';
import { detached } from './strings.js';

const LONGEST_SHORT_WORD = 4;
const IDEOGRAPH = /\p{sc=Han}/u;

/** Roughly what is kept before all is forgotten: 150,000 words of the usual length. */
const MOST_BYTES = 32 * 1024 * 1024;
const BYTES_OF_SPELLING = 170;
const BYTES_OF_LETTER = 6;

const FIRST_SLOTS = 1 << 14;

/** Unknown outside, so that no page can be written to crowd one slot. No result depends on it. */
const SEED = (Math.random() * 2 ** 32) | 0;

/** One way that a word is written. All texts that have it share the object. */
export class Spelling {
  readonly folded: string;
  readonly hash: number;

  /** The number of the last text that had it, and its place in that text's vocabulary. */
  lastText = 0;
  place = 0;

  /** The languages, by number, in which it is a stop word, once that has been asked. */
  stopLanguages: readonly number[] | undefined = undefined;

  /** Its form and stem as a keyword, empty if it is none, and the number of the rules that gave them. */
  termRules = 0;
  form = '';
  term = '';

  constructor(
    readonly written: string,
    isUnspaced: boolean,
  ) {
    const folded = fold(written);
    const isSmall = isUnspaced ? !IDEOGRAPH.test(folded) : folded.length <= LONGEST_SHORT_WORD;
    this.folded = folded;
    this.hash = (hashString(folded) & ~3) | (Number(isSmall) << 1) | Number(isUnspaced);
  }
}

// A hash table of its own, because a Map would need each word cut out of its text first.
let slots = emptySlots(FIRST_SLOTS);
let keys = new Int32Array(FIRST_SLOTS);
let count = 0;
let bytes = 0;

function emptySlots(length: number): (Spelling | undefined)[] {
  return new Array<Spelling | undefined>(length).fill(undefined);
}

/** The spelling of the word from `start` to `end`. */
export function spellingAt(text: string, start: number, end: number, isUnspaced: boolean): Spelling {
  const key = keyOf(text, start, end);
  const mask = slots.length - 1;
  let slot = key & mask;
  for (let known = slots[slot]; known !== undefined; known = slots[(slot = (slot + 1) & mask)]) {
    if (keys[slot] === key && standsAt(known.written, text, start, end)) return known;
  }
  const spelling = new Spelling(detached(text.slice(start, end)), isUnspaced);
  slots[slot] = spelling;
  keys[slot] = key;
  count += 1;
  bytes += BYTES_OF_SPELLING + BYTES_OF_LETTER * (end - start);
  if (2 * count > slots.length) grow();
  return spelling;
}

/** To be called between texts only, since within one a word must keep its object. */
export function limitSpellings(): void {
  if (bytes <= MOST_BYTES) return;
  slots = emptySlots(FIRST_SLOTS);
  keys = new Int32Array(FIRST_SLOTS);
  count = bytes = 0;
}

function keyOf(text: string, start: number, end: number): number {
  let key = SEED;
  for (let i = start; i < end; i += 1) {
    key = Math.imul(key ^ text.charCodeAt(i), 0x9e3779b1);
    key ^= key >>> 15;
  }
  return key;
}

function standsAt(word: string, text: string, start: number, end: number): boolean {
  if (word.length !== end - start) return false;
  for (let i = 0; i < word.length; i += 1) if (word.charCodeAt(i) !== text.charCodeAt(start + i)) return false;
  return true;
}

function grow(): void {
  const [oldSlots, oldKeys] = [slots, keys];
  slots = emptySlots(2 * oldSlots.length);
  keys = new Int32Array(slots.length);
  const mask = slots.length - 1;
  for (let old = 0; old < oldSlots.length; old += 1) {
    if (oldSlots[old] === undefined) continue;
    let slot = oldKeys[old] & mask;
    while (slots[slot] !== undefined) slot = (slot + 1) & mask;
    slots[slot] = oldSlots[old];
    keys[slot] = oldKeys[old];
  }
}
