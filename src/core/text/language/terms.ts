import { once } from '../../../util/once.js';
import { byCodePoint } from '../../../util/strings.js';
import { visibleForm } from '../characters.js';
import { HashTable } from '../hash-table.js';
import { hashString } from '../hash.js';
import { floats } from '../scratch.js';
import { unspacedWords } from '../unspaced-words.js';
import { vocabularyOf, type Vocabulary } from '../vocabulary.js';
import { WordCache } from '../word-cache.js';
import { isCharacter, type Words } from '../words.js';
import { withoutClitics } from './clitics.js';
import { stemmerOf } from './stems.js';
import { stopWordTest } from './stop-words.js';

/** Of the stems that occur this often or more, all are looked at. */
const FREQUENT = 15;

/** How often a text must have the word "the" to count as partly English. */
const LEAST_ARTICLES = 3;

/** How the words of one language become terms. */
interface Rules {
  number: number;
  language: string;
  stem: (word: string) => string;
  isStopWord: (word: string) => boolean;
}

export interface Term {
  term: string;
  count: number;
  /** Its most frequent form, the first of equals. */
  form: string;
}

/** A word as it is written, and how often. */
type Use = [written: string, count: number];

const termKeys = once(() => new WordCache<number>(18));

/** Other keys are odd. */
const NO_TERM = 0;

/**
 * The most frequent stems of a text's words, ties by their code points, without stop words, numbers and lone letters.
 * They are first counted by their hashes, as nearly all are too rare to be worth a look at their letters.
 */
export function commonestTerms(text: string, words: Words, language: string, wanted: number): Term[] {
  const vocabulary = vocabularyOf(words);
  const rules = rulesOf(language, language !== 'en' && quotesEnglish(vocabulary));
  const totals = totalsByHash(words, vocabulary, rules);
  const unspaced = [...countsOf(unspacedWords(text, words, rules.isStopWord))];
  const termsFrom = (least: number): Term[] => {
    const uses: Use[] = [];
    for (let i = 0; i < totals.length; i += 1)
      if (totals[i] >= least) uses.push([vocabulary.written(i), vocabulary.counts[i]]);
    return termsAmong(uses.concat(unspaced), rules).slice(0, wanted);
  };
  const least = countAtRank(totals, vocabulary.counts, wanted);
  const terms = termsFrom(least);
  // Two stems with one hash may have passed for a frequent one.
  return least === 1 || (terms.at(wanted - 1)?.count ?? 0) >= least ? terms : termsFrom(1);
}

/** For each word of the vocabulary, how often its stem's hash occurs. */
function totalsByHash({ hashes }: Words, vocabulary: Vocabulary, rules: Rules): Int32Array {
  const keyOf = (written: string): number => {
    const form = formOf(written, rules);
    return form === '' ? NO_TERM : hashString(rules.stem(form)) | 1;
  };
  const [keys, { firsts, counts }] = [vocabulary.numbers(termKeys(), keyOf, rules.number), vocabulary];
  const totals = new HashTable(keys.length);
  for (let i = 0; i < keys.length; i += 1) {
    if (isCharacter(hashes[firsts[i]])) keys[i] = NO_TERM;
    if (keys[i] !== NO_TERM) totals.set(keys[i], totals.get(keys[i]) + counts[i]);
  }
  for (let i = 0; i < keys.length; i += 1) keys[i] = totals.get(keys[i]);
  return keys;
}

/** The count of the stem at this rank, from 1 to `FREQUENT`. */
function countAtRank(totals: Int32Array, counts: number[], rank: number): number {
  // A stem's words each bring their share of it.
  const stems = floats(FREQUENT + 1);
  for (let i = 0; i < totals.length; i += 1)
    if (totals[i] > 0) stems[Math.min(totals[i], FREQUENT)] += counts[i] / totals[i];
  let count = FREQUENT;
  for (let above = stems[count]; above < rank - 1 / 2 && count > 1; above += stems[count]) count -= 1;
  return count;
}

/** The most frequent first. */
function termsAmong(uses: Use[], rules: Rules): Term[] {
  const forms = new Map<string, number>();
  for (const [written, count] of uses) {
    const form = formOf(written, rules);
    if (form !== '') forms.set(form, (forms.get(form) ?? 0) + count);
  }
  const terms = new Map<string, Term>();
  for (const [form, count] of forms) {
    const term = rules.stem(form);
    const known = terms.get(term);
    if (known === undefined) terms.set(term, { term, count, form });
    else known.count += count;
    if (known !== undefined && count > (forms.get(known.form) ?? 0)) known.form = form;
  }
  return [...terms.values()].sort((a, b) => b.count - a.count || byCodePoint(a.term, b.term));
}

function countsOf(words: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

/** Pages in any language have untranslated parts, and "the" would be their first keyword. */
const quotesEnglish = (vocabulary: Vocabulary): boolean =>
  vocabulary.counts.some((count, i) => count >= LEAST_ARTICLES && vocabulary.written(i) === 'the');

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
