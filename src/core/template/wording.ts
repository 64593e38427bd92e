// What the template's rule reads in a page's text: its terms, and which of its lines are small print.
import type { TextView } from '../align/view.js';
import { findPhrases } from '../fingerprint/ignored.js';
import type { Sentence } from '../fingerprint/sentences.js';
import { inWords, type Stretch } from '../fingerprint/stretches.js';
import { ABOUT, SMALL_PRINT } from '../text/small-print.js';
import { splitWords } from '../text/words.js';
import { termsOf } from './labels.js';

/** A line of wrapped plain text goes on in lower case. */
const LINE = /.+(?:\r?\n(?=\p{Ll}).+)*/gu;

/** In UTF-16 units. */
const LONGEST_HEADING = 40;

/** Small print has one of its words in so many, and this many different ones. */
const WORDS_FOR_EACH = 50;
const FEWEST_KINDS = 3;

/** Beside the small print, this many other shared words are a banner, and this many a text. */
const WORDS_OF_BANNER = 35;
const WORDS_OF_TEXT = 60;

export interface PageText {
  text: string;
  all: TextView;
  sentences: Sentence[];
}

interface Line extends Stretch {
  isHeading: boolean;
  isAbout: boolean;
}

interface Wording {
  terms: Int32Array;
  lines: Line[];
  /** The words that start a phrase of small print. */
  printWords: Set<number>;
}

/** A page is held against each other page of a sample. */
const wordings = new WeakMap<TextView, Wording>();

export function wordingOf({ text, all }: PageText): Wording {
  const known = wordings.get(all);
  if (known !== undefined) return known;
  const words = splitWords(text);
  const lines = [...text.matchAll(LINE)].map(({ 0: line, index }) => ({
    ...inWords({ start: index, end: index + line.length }, words),
    isHeading: line.length <= LONGEST_HEADING && !/[.。]\s*$/.test(line),
    isAbout: ABOUT.test(line),
  }));
  const printWords = new Set(findPhrases(words, SMALL_PRINT).map((phrase) => inWords(phrase, words).start));
  const wording = { terms: termsOf(words), lines, printWords };
  wordings.set(all, wording);
  return wording;
}

export interface SmallPrint {
  hasWording: boolean;
  hasHeading: boolean;
  /** 1 if the shared text is small print and next to nothing else, down to 0 if it has a text of another kind too. */
  wholeness: number;
}

/** The small print in a page's shared words. A line on the pages' subject is none, unless its heading says so. */
export function smallPrintIn(page: PageText, isShared: Uint8Array, isSubject: (term: number) => boolean): SmallPrint {
  const { terms, lines, printWords } = wordingOf(page);
  const kinds = new Set<number>();
  let [isUnderHeading, headed, onSubject, worded, other] = [false, 0, 0, 0, 0];
  for (const { start, end, isHeading, isAbout } of lines) {
    let [shared, found, isOnSubject] = [0, 0, false];
    for (let i = start; i < end; i += 1) {
      if (isShared[i] === 0) continue;
      shared += 1;
      if (printWords.has(i)) {
        kinds.add(page.all.words[i]);
        found += 1;
      } else isOnSubject ||= isSubject(terms[i]);
    }
    if (2 * shared < end - start) isUnderHeading = false;
    else if (isHeading) isUnderHeading ||= isAbout || (found > 0 && !isOnSubject);
    if (isUnderHeading) headed += shared;
    else if (isOnSubject) onSubject += shared;
    else if (found * WORDS_FOR_EACH >= shared) worded += shared;
    else other += shared;
  }
  const hasWording = kinds.size >= FEWEST_KINDS && headed + worded >= WORDS_OF_BANNER;
  const hasHeading = headed >= WORDS_OF_BANNER;
  // Some paragraphs of long terms have none of the words.
  const rest = onSubject + (hasWording ? Math.max(0, other - worded / 3) : other + worded);
  const doubt = Math.max(0, rest - WORDS_OF_BANNER) / (WORDS_OF_TEXT - WORDS_OF_BANNER);
  const wholeness = hasWording || hasHeading ? Math.max(0, 1 - doubt) : 0;
  return { hasWording, hasHeading, wholeness };
}
