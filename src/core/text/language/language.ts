import { once } from '../../../util/once.js';
import { vocabularyOf } from '../vocabulary.js';
import { WordCache } from '../word-cache.js';
import type { Words } from '../words.js';
import { UNKNOWN_LANGUAGE, languageOf, resourceLanguage } from './language-tag.js';
import { STOP_WORDS, listedForm } from './stop-words.js';
import { guessableCodes, trigramScores } from './trigrams.js';

/** Under this many words, any guess is less reliable than even a doubtful tag. */
const ENOUGH_WORDS = 20;

/** Stop words decide alone when they are this share of the text, and this far ahead of any other language's. */
const CLEAR_SHARE = 0.2;
const CLEAR_LEAD = 1.6;
const CLEAR_DISTINCT_WORDS = 5;

/** How far behind franc's best guess, which scores 1, a language may be and still be considered. */
const TRIGRAM_TOLERANCE = 0.12;

/** A language's stop words vouch for it when they are this share of the text, and this many different ones. */
const TELLING_SHARE = 0.1;
const TELLING_WORDS = 3;

const SAMPLE_PIECES = 8;
const PIECE_LENGTH = 100;

const LISTED_LANGUAGES = [...STOP_WORDS.keys()];

/** For each stop word, its number; and for each of those, the numbers of the languages that list it. 0 is no stop word. */
const stopWordIndex = once(() => {
  const [numbers, languages] = [new Map<string, number>(), [[]] as number[][]];
  [...STOP_WORDS.values()].forEach((words, language) => {
    // Single letters are list labels and variables as often as words.
    for (const word of words) {
      if (word.length <= 1) continue;
      if (!numbers.has(word)) numbers.set(word, languages.push([]) - 1);
      languages[numbers.get(word) ?? 0].push(language);
    }
  });
  return { numbers, languages, cache: new WordCache<number>(17) };
});

/** franc cannot guess any other, such as Basque, Irish or Welsh, and names the nearest that it knows. */
const trigramLanguages = once(() => new Set(guessableCodes().map((code) => resourceLanguage(languageOf(code) ?? ''))));

/** How many of a text's words are stop words of one language. */
interface Tally {
  language: string;
  words: number;
  distinct: number;
}

/** The language that a text is written in. `hint` is the page's own tag, which holds unless the text contradicts it. */
export function detectLanguage(text: string, words: Words, hint?: string): string {
  const hinted = hint === undefined ? undefined : languageOf(hint);
  if (hinted !== undefined && words.hashes.length < ENOUGH_WORDS) return hinted;
  // A dotted capital İ shows that a plain I stands for the dotless ı.
  const isTurkic = text.includes('İ') && sampleOf(text).includes('İ');
  const tallies = tallyStopWords(words, isTurkic);
  const { length } = words.hashes;
  const guess = (): string | undefined => {
    const sample = sampleOf(text);
    const guesses = trigramGuesses(isTurkic ? sample.toLocaleLowerCase('tr') : sample.toLowerCase());
    return likeliest([...guesses, ...guessesBeyondTrigrams(guesses, tallies, length, hinted)], tallies, hinted);
  };
  const detected = clearWinner(tallies, length) ?? guess();
  return detected === undefined || detected === resourceLanguage(hinted ?? '')
    ? (hinted ?? UNKNOWN_LANGUAGE)
    : detected;
}

/** The highest first. */
function tallyStopWords(words: Words, isTurkic: boolean): Tally[] {
  const tallies: Tally[] = [];
  const byLanguage = new Array<Tally | undefined>(LISTED_LANGUAGES.length).fill(undefined);
  const [index, vocabulary] = [stopWordIndex(), vocabularyOf(words)];
  const numberOf = (written: string): number =>
    index.numbers.get(
      listedForm(isTurkic && /[Iİ]/.test(written) ? written.toLocaleLowerCase('tr') : written.toLowerCase()),
    ) ?? 0;
  const [stopWords, { counts }] = [vocabulary.numbers(index.cache, numberOf, Number(isTurkic)), vocabulary];
  for (let i = 0; i < stopWords.length; i += 1) {
    if (stopWords[i] === 0) continue;
    const languages = index.languages[stopWords[i]];
    for (let at = 0; at < languages.length; at += 1) {
      const number = languages[at];
      let tally = byLanguage[number];
      if (tally === undefined)
        tallies.push((tally = byLanguage[number] = { language: LISTED_LANGUAGES[number], words: 0, distinct: 0 }));
      tally.words += counts[i];
      tally.distinct += 1;
    }
  }
  return tallies.sort((a, b) => b.words - a.words);
}

/** Most prose is settled here, at a fraction of the cost of trigrams. */
function clearWinner(tallies: Tally[], words: number): string | undefined {
  const best = tallies.at(0);
  if (best === undefined || best.distinct < CLEAR_DISTINCT_WORDS) return undefined;
  return best.words >= CLEAR_SHARE * words && best.words >= CLEAR_LEAD * (tallies.at(1)?.words ?? 0)
    ? best.language
    : undefined;
}

/** The languages whose trigrams fit, the best first. */
function trigramGuesses(sample: string): string[] {
  return trigramScores(withMainScript(sample))
    .filter(([, score]) => score >= 1 - TRIGRAM_TOLERANCE)
    .flatMap(([code]) => languageOf(code) ?? []);
}

/** The languages that franc does not know and the text may be in: by their stop words, or else by the tag alone. */
function guessesBeyondTrigrams(
  byTrigrams: string[],
  tallies: Tally[],
  words: number,
  hinted: string | undefined,
): string[] {
  const telling = tallies.filter((tally) => tally.words >= TELLING_SHARE * words && tally.distinct >= TELLING_WORDS);
  const guesses = telling.map(({ language }) => language);
  const isAnyClear = telling.some((tally) => tally.words >= CLEAR_SHARE * words);
  if (hinted !== undefined && !isAnyClear && isWrittenLike(hinted, byTrigrams.at(0))) guesses.push(hinted);
  return guesses.filter((language) => !trigramLanguages().has(resourceLanguage(language)));
}

/** Whether a tag names a real language in the script of another. Many, such as "ua" and "cn", name a country. */
function isWrittenLike(language: string, other: string | undefined): boolean {
  const scriptOf = (code: string): string | undefined => new Intl.Locale(code).maximize().script;
  return scriptOf(language) !== undefined && (other === undefined || scriptOf(language) === scriptOf(other));
}

/** Trigrams confuse relatives and are misled by jargon, so stop words choose among their guesses. */
function likeliest(guesses: string[], tallies: Tally[], hinted: string | undefined): string | undefined {
  const distinct = (language: string): number =>
    tallies.find((tally) => tally.language === resourceLanguage(language))?.distinct ?? 0;
  const best = guesses.toSorted((a, b) => distinct(b) - distinct(a)).at(0);
  if (best === undefined || hinted === undefined || !guesses.includes(hinted)) return best;
  const isContradicted = STOP_WORDS.has(resourceLanguage(hinted)) && distinct(best) > CLEAR_LEAD * distinct(hinted);
  return isContradicted ? best : hinted;
}

/** Pieces from all over the text, since a page often opens with names, code or a notice in another language. */
function sampleOf(text: string): string {
  const step = Math.max(PIECE_LENGTH, Math.floor(text.length / SAMPLE_PIECES));
  return Array.from({ length: SAMPLE_PIECES }, (_, i) => text.slice(i * step, i * step + PIECE_LENGTH)).join('');
}

const DENSE_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;
const LATIN_WORD = /[a-z]+/g;

/** franc picks the script with the most letters, so a few Latin terms would outvote Chinese, Japanese or Korean. */
function withMainScript(sample: string): string {
  const count = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0;
  const dense = count(DENSE_SCRIPT);
  return dense > 0 && dense > count(LATIN_WORD) ? sample.replace(LATIN_WORD, '') : sample;
}
