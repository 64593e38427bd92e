import * as stopword from 'stopword';
import { visibleForm } from '../characters.js';
import { EXTRA_STOP_WORDS } from './extra-stop-words.js';
import { languageOf, resourceLanguage } from './language-tag.js';

/** Letters that have one form: most words are made of them, and need no work. */
const PLAIN_WORD = /^[a-z0-9ß-öø-ıĵ-ľł-ňŋ-žа-я\u3041-\u3096\u4e00-\u9fff\uac00-\ud7a3]*$/;

// Hebrew points, Arabic vowel signs and tatweel, and the accents of Greek, whose list has none.
// eslint-disable-next-line no-misleading-character-class
const OPTIONAL_MARKS = /[\u0591-\u05c7\u0640\u064b-\u0652\u0670]|(?<=\p{sc=Greek})\p{M}+/gu;

function replacer(from: string, to: string): (word: string) => string {
  const letters = new RegExp(`[${from}]`, 'g');
  return (word) => word.replace(letters, (letter) => to[from.indexOf(letter)]);
}

/** Letters that are typed in two ways within one language. */
const unify = replacer('ςșțёیىک', 'σşţеييك');

/** The package's Lithuanian list is Windows-1257 that was read as Latin-1. */
const repairLithuanian = replacer('àèæëáðøûþ', 'ąčęėįšųūž');

/** The form in which a lower-case word is looked up. Accents stay where they tell words apart, as in Vietnamese. */
export function listedForm(word: string): string {
  if (PLAIN_WORD.test(word)) return word;
  return unify(visibleForm(word).normalize('NFD').replace(OPTIONAL_MARKS, '').normalize('NFC'));
}

const lists = new Map<string, Set<string>>();

function addWords(language: string, words: string[]): void {
  const list = lists.get(language) ?? new Set();
  // A text's words are looked up one at a time, so a phrase or an abbreviation such as "d.h" can never match.
  for (const word of words) if (!/[-.,\s]/.test(word)) list.add(listedForm(word.toLowerCase()));
  lists.set(language, list);
}

// The package names each list by its ISO 639-3 code, with a suffix for a variety ("porBr").
for (const [name, words] of Object.entries(stopword)) {
  const language = languageOf(name.slice(0, 3));
  if (language === undefined || !Array.isArray(words)) continue;
  addWords(language, language === 'lt' ? (words as string[]).map(repairLithuanian) : (words as string[]));
}
for (const [language, words] of Object.entries(EXTRA_STOP_WORDS)) addWords(language, words.split(/\s+/));

/** Each language's stop words, in their listed form. */
export const STOP_WORDS: ReadonlyMap<string, ReadonlySet<string>> = lists;

/** Tells whether a lower-case word is a stop word of any of the languages. */
export function stopWordTest(languages: string[]): (word: string) => boolean {
  const chosen = [...new Set(languages)].flatMap((language) => lists.get(resourceLanguage(language)) ?? []);
  return (word) => {
    const form = listedForm(word);
    for (const list of chosen) if (list.has(form)) return true;
    return false;
  };
}
