import { francAll } from 'franc';
import { UNKNOWN_LANGUAGE, languageOf, resourceLanguage } from './language-tag.js';
import { STOP_WORDS } from './stop-words.js';
import type { Words } from './words.js';

/** Stop words decide when they are this share of the text, and this far ahead of any other language's. */
const CLEAR_SHARE = 0.2;
const CLEAR_LEAD = 1.6;
const CLEAR_DISTINCT_WORDS = 5;

/** Under this many words, trigrams are less reliable than even a doubtful tag. */
const ENOUGH_WORDS = 20;

/** How far behind franc's best guess, which scores 1, a likelier language may be and still win. */
const TAG_TOLERANCE = 0.1;
const WIDELY_USED_TOLERANCE = 0.1;

const SAMPLE_PIECES = 8;
const PIECE_LENGTH = 250;

const languagesOfStopWord = new Map<string, string[]>();
for (const [language, words] of STOP_WORDS) {
  for (const word of words) {
    // Single letters are list labels and variables as often as words.
    if (word.length > 1) languagesOfStopWord.set(word, [...(languagesOfStopWord.get(word) ?? []), language]);
  }
}

/** The language that a text is written in. `hint` is the page's own tag, which holds unless the text contradicts it. */
export function detectLanguage(text: string, words: Words, hint?: string): string {
  const hinted = hint === undefined ? undefined : languageOf(hint);
  if (hinted !== undefined && words.hashes.length < ENOUGH_WORDS) return hinted;
  const detected = byStopWords(words) ?? byTrigrams(text, hinted) ?? hinted ?? UNKNOWN_LANGUAGE;
  return hinted !== undefined && resourceLanguage(hinted) === detected ? hinted : detected;
}

/** Nearly free, and right whenever it answers; it leaves close relatives and unspaced scripts to the trigrams. */
function byStopWords({ vocabulary, hashes }: Words): string | undefined {
  const tallies = new Map<string, { language: string; words: number; distinct: number }>();
  for (const { written, count } of vocabulary) {
    for (const language of languagesOfStopWord.get(written.toLowerCase()) ?? []) {
      const tally = tallies.get(language) ?? { language, words: 0, distinct: 0 };
      tally.words += count;
      tally.distinct += 1;
      tallies.set(language, tally);
    }
  }
  const ranked = [...tallies.values()].sort((a, b) => b.words - a.words);
  const [best, second] = [ranked.at(0), ranked.at(1)];
  if (best === undefined || best.distinct < CLEAR_DISTINCT_WORDS) return undefined;
  const isClear = best.words >= CLEAR_SHARE * hashes.length && best.words >= CLEAR_LEAD * (second?.words ?? 0);
  return isClear ? best.language : undefined;
}

function byTrigrams(text: string, hinted: string | undefined): string | undefined {
  const sample = sampleOf(text);
  const guesses = francAll(sample).flatMap(([code, score]) => {
    const language = languageOf(code);
    return language === undefined ? [] : [{ language, score }];
  });
  const within = (tolerance: number): string[] =>
    guesses.filter(({ score }) => score >= 1 - tolerance).map(({ language }) => language);
  return (
    within(TAG_TOLERANCE).find((language) => language === hinted) ??
    within(WIDELY_USED_TOLERANCE).find((language) => STOP_WORDS.has(language)) ??
    guesses.at(0)?.language
  );
}

/** Pieces from all over the text, since a page often opens with names, code or a notice in another language. */
function sampleOf(text: string): string {
  const step = Math.max(PIECE_LENGTH, Math.floor(text.length / SAMPLE_PIECES));
  const sample = Array.from({ length: SAMPLE_PIECES }, (_, i) => text.slice(i * step, i * step + PIECE_LENGTH)).join(
    '',
  );
  return withMainScript(sample);
}

const DENSE_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;
const LATIN_WORD = /[a-z]+/gi;

/** franc picks the script with the most letters, so a few Latin terms would outvote Chinese, Japanese or Korean. */
function withMainScript(sample: string): string {
  const count = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0;
  return count(DENSE_SCRIPT) > count(LATIN_WORD) ? sample.replace(LATIN_WORD, '') : sample;
}
