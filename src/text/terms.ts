import { visibleForm } from './characters.js';
import { stemmerOf } from './stems.js';
import { stopWordsOf } from './stop-words.js';
import { isCharacter, type Words } from './words.js';

/** Intl.Segmenter is far from linear on long strings, so it gets short pieces. */
const LONGEST_PIECE = 200;

const segmenter = new Intl.Segmenter('und', { granularity: 'word' });

/** A stem, with how often each of its forms occurs. */
export interface Term {
  term: string;
  count: number;
  forms: Map<string, number>;
}

/** The stems of a text's words, without stop words, numbers and lone letters. */
export function countTerms(text: string, words: Words, language: string): Term[] {
  const stem = stemmerOf(language);
  const stopWords = stopWordsOf(language);
  const terms = new Map<string, Term>();
  for (const [written, count] of dictionaryWords(text, words)) {
    const whole = lowerCase(written, language);
    const word = stopWords.has(whole) ? whole : withoutClitics(whole, language, stopWords);
    if (stopWords.has(word) || !isMeaningful(word)) continue;
    const stemmed = stem(word);
    const term = terms.get(stemmed) ?? { term: stemmed, count: 0, forms: new Map<string, number>() };
    term.count += count;
    term.forms.set(word, (term.forms.get(word) ?? 0) + count);
    terms.set(stemmed, term);
  }
  return [...terms.values()];
}

/** Each word with its count, the characters of unspaced scripts joined into words. */
function* dictionaryWords(text: string, { vocabulary, hashes, starts, ends }: Words): Iterable<[string, number]> {
  for (const { written, hash, count } of vocabulary) if (!isCharacter(hash)) yield [written, count];
  const counts = new Map<string, number>();
  for (let first = 0; first < hashes.length; first += 1) {
    if (!isCharacter(hashes[first])) continue;
    let last = first;
    while (last - first < LONGEST_PIECE && starts[last + 1] === ends[last] && isCharacter(hashes[last + 1])) last += 1;
    for (const { segment } of segmenter.segment(text.slice(starts[first], ends[last]))) {
      counts.set(segment, (counts.get(segment) ?? 0) + 1);
    }
    first = last;
  }
  yield* counts;
}

function lowerCase(written: string, language: string): string {
  const word = /^\w*$/.test(written) ? written : visibleForm(written);
  return language === 'tr' || language === 'az' ? word.toLocaleLowerCase(language) : word.toLowerCase();
}

/** "l'hiver" gives "hiver", "board's" gives "board", and "Ankara'da" gives "ankara". */
function withoutClitics(word: string, language: string, stopWords: ReadonlySet<string>): string {
  const apostrophe = word.indexOf("'");
  if (apostrophe < 0) return word;
  const [before, after] = [word.slice(0, apostrophe), word.slice(apostrophe + 1)];
  if (language === 'tr' || (language === 'en' && after.length <= 2)) return before;
  const elides = language === 'fr' || language === 'it' || language === 'ca';
  return elides && (before.length <= 2 || stopWords.has(before)) ? after : word;
}

const isMeaningful = (word: string): boolean => (word.length > 1 ? /\p{L}/u.test(word) : /\p{sc=Han}/u.test(word));
