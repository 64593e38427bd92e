// Most words of a page have been met on earlier ones, so what is worked out about a word is kept.
import * as strings from '../../util/strings.js';
import * as characters from './characters.js';
import { fold } from './fold.js';
import * as hashing from './hash.js';

// Bound here, since V8 would fetch and check an import at each use in a loop.
const { CharacterRole, roleOf } = characters;
const { hashString, stir } = hashing;
const { detached, unitAt } = strings;

const LONGEST_SHORT_WORD = 4;
const IDEOGRAPH = /\p{sc=Han}/u;

/** Roughly what is kept before all is forgotten: 150,000 words of the usual length. */
const MOST_BYTES = 32 * 1024 * 1024;
const BYTES_OF_SPELLING = 170;
const BYTES_OF_LETTER = 6;

const FIRST_BUCKETS = 1 << 15;
const MOST_KEPT_BUCKETS = 1 << 19;

/** Further words of a bucket go into a Map, so that no page can be written to make look-ups slow. */
const LONGEST_BUCKET = 8;

/** So many words are looked up together, which stay in the processor's cache meanwhile. */
const BATCH = 256;

/** One way that a word is written. All texts that have it share the object. */
export class Spelling {
  /** Its key in the table of spellings, and the next one in its bucket. */
  readonly key: number;
  next: Spelling | undefined = undefined;

  readonly written: string;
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
  termKey = 0;

  /** Its term in a page's labels, once that has been asked. */
  labelTerm: number | undefined = undefined;

  constructor(written: string, key: number) {
    const isUnspaced = roleOf(written.codePointAt(0) ?? 0) === CharacterRole.Unspaced;
    const folded = fold(written);
    const isSmall = isUnspaced ? !IDEOGRAPH.test(folded) : folded.length <= LONGEST_SHORT_WORD;
    this.key = key;
    this.written = written;
    this.folded = folded;
    this.hash = (hashString(folded) & ~3) | (Number(isSmall) << 1) | Number(isUnspaced);
  }
}

/** Heads an empty bucket, so that the first step of a look-up need not branch. */
const NONE = new Spelling('', 0);

// A hash table of its own, because a Map would need each word cut out of its text first.
let buckets = emptyBuckets(FIRST_BUCKETS);
const overflow = new Map<string, Spelling>();
let count = 0;
let bytes = 0;

const keys = new Int32Array(BATCH);
const isLikely = new Uint8Array(BATCH);

function emptyBuckets(length: number): Spelling[] {
  return new Array<Spelling>(length).fill(NONE);
}

/** The spelling of each word of a text, given the text's units too. */
export function spellingsOf(text: string, units: Uint16Array, starts: Uint32Array, ends: Uint32Array): Spelling[] {
  const spellings = new Array<Spelling>(starts.length);
  for (let first = 0; first < starts.length; first += BATCH) {
    const last = Math.min(starts.length, first + BATCH);
    for (let i = first; i < last; i += 1) keys[i - first] = keyOf(units, starts[i], ends[i]);
    // A rare word lies far off in memory. In short loops without branches, the waits for many words overlap.
    for (let i = first; i < last; i += 1) spellings[i] = buckets[keys[i - first] & (buckets.length - 1)];
    for (let i = first; i < last; i += 1) isLikely[i - first] = +(spellings[i].written.length === ends[i] - starts[i]);
    for (let i = first; i < last; i += 1) {
      if (isLikely[i - first] === 1 && standsAt(spellings[i].written, units, starts[i])) continue;
      const key = keys[i - first];
      spellings[i] = find(key, units, starts[i], ends[i]) ?? rareSpelling(text.slice(starts[i], ends[i]), key);
    }
  }
  // Only between texts, since within one a word must keep its object.
  if (bytes > MOST_BYTES) forgetAll();
  return spellings;
}

function keyOf(units: Uint16Array, start: number, end: number): number {
  let key = end - start;
  for (let i = start; i < end; i += 1) key = stir(key, units[i]);
  return key;
}

function standsAt(word: string, units: Uint16Array, start: number): boolean {
  for (let i = 0, { length } = word; i < length; i += 1) if (unitAt(word, i) !== units[start + i]) return false;
  return true;
}

function find(key: number, units: Uint16Array, start: number, end: number): Spelling | undefined {
  for (let known: Spelling | undefined = buckets[key & (buckets.length - 1)]; known !== undefined; known = known.next)
    if (known.key === key && known.written.length === end - start && standsAt(known.written, units, start))
      return known;
  return undefined;
}

/** The spelling of a word that is in no bucket. */
function rareSpelling(written: string, key: number): Spelling {
  const known = overflow.size > 0 ? overflow.get(written) : undefined;
  if (known !== undefined) return known;
  const spelling = new Spelling(detached(written), key);
  append(spelling);
  count += 1;
  bytes += BYTES_OF_SPELLING + BYTES_OF_LETTER * written.length;
  if (2 * count > buckets.length) grow();
  return spelling;
}

/** At the end of its bucket, since the words that were met first are the commonest. */
function append(spelling: Spelling): void {
  const bucket = spelling.key & (buckets.length - 1);
  let last = buckets[bucket];
  if (last === NONE) return void (buckets[bucket] = spelling);
  let length = 1;
  for (; last.next !== undefined; length += 1) last = last.next;
  if (length < LONGEST_BUCKET) last.next = spelling;
  else overflow.set(spelling.written, spelling);
}

function grow(): void {
  const old = buckets;
  buckets = emptyBuckets(4 * old.length);
  for (const head of old) {
    for (let spelling: Spelling | undefined = head; spelling !== undefined && spelling !== NONE;) {
      const next: Spelling | undefined = spelling.next;
      spelling.next = undefined;
      append(spelling);
      spelling = next;
    }
  }
}

function forgetAll(): void {
  buckets = emptyBuckets(Math.min(buckets.length, MOST_KEPT_BUCKETS));
  overflow.clear();
  count = bytes = 0;
}
