import { visibleForm } from './characters.js';
import { withoutClitics } from './clitics.js';
import { stemmerOf } from './stems.js';
import { stopWordTest } from './stop-words.js';
import { unspacedWords } from './unspaced-words.js';
import { isCharacter, type Words } from './words.js';

/** How often a text must have the word "the" to count as partly English. */
const LEAST_ARTICLES = 3;

/** A stem, with how often each of its forms occurs. */
export interface Term {
  term: string;
  count: number;
  forms: Map<string, number>;
}

/** The stems of a text's words, without stop words, numbers and lone letters. */
export function countTerms(text: string, words: Words, language: string): Term[] {
  const stem = stemmerOf(language);
  const isStopWord = stopWordTest(quotesEnglish(words) ? [language, 'en'] : [language]);
  const terms = new Map<string, Term>();
  for (const [written, count] of dictionaryWords(text, words, isStopWord)) {
    const whole = lowerCase(written, language);
    if (isStopWord(whole)) continue;
    const word = withoutClitics(whole, language, isStopWord);
    if ((word !== whole && isStopWord(word)) || !isMeaningful(word)) continue;
    const stemmed = stem(word);
    const term = terms.get(stemmed) ?? { term: stemmed, count: 0, forms: new Map<string, number>() };
    term.count += count;
    term.forms.set(word, (term.forms.get(word) ?? 0) + count);
    terms.set(stemmed, term);
  }
  return [...terms.values()];
}

/** Pages in any language have untranslated parts, and "the" would be their first keyword. */
const quotesEnglish = ({ vocabulary }: Words): boolean =>
  vocabulary.some(({ written, count }) => count >= LEAST_ARTICLES && written === 'the');

/** Each word with its count, the characters of unspaced scripts joined into words. */
function* dictionaryWords(
  text: string,
  words: Words,
  isStopWord: (word: string) => boolean,
): Iterable<[string, number]> {
  for (const { written, hash, count } of words.vocabulary) if (!isCharacter(hash)) yield [written, count];
  const counts = new Map<string, number>();
  for (const word of unspacedWords(text, words, isStopWord)) counts.set(word, (counts.get(word) ?? 0) + 1);
  yield* counts;
}

function lowerCase(written: string, language: string): string {
  // Compatibility forms take the Thai vowel "am" apart, which no Thai text does.
  const word = /^\w*$/.test(written) ? written : visibleForm(written).replaceAll('\u0e4d\u0e32', '\u0e33');
  return language === 'tr' || language === 'az' ? word.toLocaleLowerCase(language) : word.toLowerCase();
}

/** The segmenter cuts the endings of Japanese verbs into short pieces of hiragana. */
const ENDING = /^\p{sc=Hiragana}{1,2}$/u;

const isMeaningful = (word: string): boolean =>
  word.length > 1 ? /\p{L}/u.test(word) && !ENDING.test(word) : /\p{sc=Han}/u.test(word);
