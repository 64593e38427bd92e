// What is kept of each page while two sites are matched.
import type { Stretch } from '../fingerprint/stretches.js';
import { headingsOf, type Labelled } from '../template/labels.js';
import { hashRun, hashString, stir } from '../text/hash.js';
import { isCharacter, splitWords } from '../text/words.js';
import { foldedWordsOf, addressPartsOf, type AddressParts } from './addresses.js';
import { termFrequencies, type Vector } from './tf-idf.js';

/** The start of a long page tells it from the others. */
const READ_CHARACTERS = 100_000;
const LONGEST_HEADING = 200;

/** One in so many runs of three words is kept: the same ones in every text. */
const PHRASE_SAMPLE = 3;

export interface SitePage extends Labelled {
  url: string;
  lang: string;
  text: string;
  /** In words. */
  template: Stretch[];
  canonical: string | null;
  noindex: boolean;
  /** Of its sentences, if it is embedded. */
  meaning?: Float32Array;
}

export interface PageTerms extends Pick<SitePage, 'url' | 'lang' | 'canonical' | 'noindex' | 'meaning'> {
  place: AddressParts;
  /** How many are its own. */
  words: number;
  /** Of those words. */
  digest: number;
  text: Vector;
  title: Vector;
  address: Vector;
  /** The words of its headings. */
  subject: Int32Array;
  /** In ascending order. */
  phrases: Int32Array;
}

export function pageTermsOf(page: SitePage): PageTerms {
  const { url, lang, canonical, noindex, meaning, template } = page;
  const all = splitWords(page.text.slice(0, READ_CHARACTERS)).hashes;
  const isTemplate = new Uint8Array(all.length);
  for (const { start, end } of template) isTemplate.fill(1, start, end);
  const own = isTemplate.includes(0) ? all.filter((_, i) => isTemplate[i] === 0) : all;
  const headings = [...new Set(headingsOf(page))].map((heading) => heading.slice(0, LONGEST_HEADING));
  const subject = termsIn(splitWords(headings.join('\n')).hashes);
  const terms = new Int32Array(own.length + subject.length);
  terms.set(termsIn(own));
  terms.set(subject, own.length);
  const place = addressPartsOf(url);
  const phrases = own.subarray(2).map((_, i) => hashRun(own, i, 3));
  return {
    ...{
      url,
      lang,
      canonical,
      noindex,
      meaning,
      place,
      subject,
      words: own.length,
      digest: hashRun(own, 0, own.length),
    },
    text: termFrequencies(terms),
    title: termFrequencies(new Int32Array(headings.flatMap((heading) => spellingTerms(foldedWordsOf(heading))))),
    address: termFrequencies(new Int32Array(spellingTerms(place.name))),
    phrases: termFrequencies(phrases.filter((hash) => hash % PHRASE_SAMPLE === 0)).terms,
  };
}

/** In a script without spaces, a term is a character with the next. */
const termsIn = (words: Int32Array): Int32Array =>
  words.map((hash, i) => (isCharacter(hash) && isCharacter(words[i + 1]) ? stir(hash, words[i + 1]) : hash));

/** Words, their pairs, and their runs of three letters, by which "lower" finds "ToLower". A number matches only whole. */
function spellingTerms(words: string[]): number[] {
  const letters = `^${words.filter((word) => !/^\d+$/.test(word)).join('')}$`;
  const runs = Array.from({ length: letters.length - 2 }, (_, i) => letters.slice(i, i + 3));
  const pairs = words.slice(1).map((word, i) => `${words[i]} ${word}`);
  return [...words.map((word) => ` ${word}`), ...pairs, ...runs].map(hashString);
}
