import { visibleForm } from '../characters.js';
import { hashString } from '../hash.js';
import type { Spelling } from '../spellings.js';
import { unspacedWords } from '../unspaced-words.js';
import { isCharacter, type Words } from '../words.js';
import { withoutClitics } from './clitics.js';
import { stemmerOf } from './stems.js';
import { stopWordTest } from './stop-words.js';
import { TermCounter, type Term } from './term-counter.js';

/** How often a text must have the word "the" to count as partly English. */
const LEAST_ARTICLES = 3;

/** How the words of one language become terms. */
interface Rules {
  number: number;
  language: string;
  stem: (word: string) => string;
  isStopWord: (word: string) => boolean;
}

/** The most frequent stems of a text's words, without stop words, numbers and lone letters. */
export function commonestTerms(text: string, words: Words, language: string, wanted: number): Term[] {
  const rules = rulesOf(language, language !== 'en' && quotesEnglish(words));
  const { vocabulary, counts } = words;
  const unspaced = countsOf(unspacedWords(text, words, rules.isStopWord));
  const counter = new TermCounter(vocabulary.length + unspaced.size);
  for (let i = 0; i < vocabulary.length; i += 1) {
    const spelling = vocabulary[i];
    if (isCharacter(spelling.hash)) continue;
    if (spelling.termRules !== rules.number) noteTerm(spelling, rules);
    if (spelling.termKey !== NO_TERM) counter.add(spelling, counts[i]);
  }
  unspaced.forEach((count, written) => {
    const form = formOf(written, rules);
    const term = form && rules.stem(form);
    if (form !== '') counter.add({ form, term, termKey: keyOf(term) }, count);
  });
  return counter.commonest(wanted);
}

/** Tells a word that is no keyword without a look at any string. Other keys are odd. */
const NO_TERM = 0;

const keyOf = (term: string): number => hashString(term) | 1;

function countsOf(words: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

/** Pages in any language have untranslated parts, and "the" would be their first keyword. */
const quotesEnglish = ({ vocabulary, counts }: Words): boolean =>
  counts.some((count, i) => count >= LEAST_ARTICLES && vocabulary[i].written === 'the');

const knownRules = new Map<string, Rules>();

function rulesOf(language: string, withEnglish: boolean): Rules {
  const languages = withEnglish ? [language, 'en'] : [language];
  const name = languages.join();
  let rules = knownRules.get(name);
  if (rules === undefined) {
    rules = { number: knownRules.size + 1, language, stem: stemmerOf(language), isStopWord: stopWordTest(languages) };
    knownRules.set(name, rules);
  }
  return rules;
}

function noteTerm(spelling: Spelling, rules: Rules): void {
  spelling.termRules = rules.number;
  spelling.form = formOf(spelling.written, rules);
  spelling.term = spelling.form && rules.stem(spelling.form);
  spelling.termKey = spelling.form === '' ? NO_TERM : keyOf(spelling.term);
}

/** Empty for a word that is no keyword. */
function formOf(written: string, { language, isStopWord }: Rules): string {
  const whole = lowerCase(written, language);
  if (isStopWord(whole)) return '';
  const word = withoutClitics(whole, language, isStopWord);
  return (word !== whole && isStopWord(word)) || !isMeaningful(word) ? '' : word;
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
