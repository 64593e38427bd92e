import * as stopword from 'stopword';
import { languageOf, resourceLanguage } from './language-tag.js';

/** Function words that the short lists of the stopword package lack. */
const ADDITIONS: Record<string, string> = {
  en: `above across again against almost along already although always among anyone anything around away
    became become behind below beside cannot does doing done down during either else enough even ever every
    everyone everything few further having hers herself however its itself just least less let may mine myself
    near neither no nobody none nor not nothing off often once one onto others ours ourselves own per perhaps
    quite rather shall she so someone something theirs themselves therefore though thus toward towards unless
    until upon us via when whenever whereas whether whom whose why will within without yes yet yours yourself
    aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't shouldn't wasn't weren't won't wouldn't`,
  es: `algo algunos ante antes aquí así aunque cada como cuando desde donde dos durante ella ellos entre era esa ese
    eso esta está están estas este esto estos fue ha han hasta hay le les mi mucho muy más nada ni no nos otra otro
    otros para pero porque puede qué se ser si sin sobre son sólo su sus también tiene todo todos un una uno ya`,
  fr: `ainsi alors après aussi autre autres avant bien car chaque chez comme depuis donc dont elles encore entre
    fait jusqu lors lorsqu lorsque moins peu peut plus puis quand si sous tous tout toute toutes très vers`,
};

const lists = new Map<string, Set<string>>();

function addWords(language: string, words: string[]): void {
  const list = lists.get(language) ?? new Set();
  for (const word of words) list.add(word.normalize('NFKC').toLowerCase());
  lists.set(language, list);
}

// The package names each list by its ISO 639-3 code, with a suffix for a variety ("porBr").
for (const [name, words] of Object.entries(stopword)) {
  const language = languageOf(name.slice(0, 3));
  if (language !== undefined && Array.isArray(words)) addWords(language, words as string[]);
}
for (const [language, words] of Object.entries(ADDITIONS)) addWords(language, words.split(/\s+/));

export const STOP_WORDS: ReadonlyMap<string, ReadonlySet<string>> = lists;

export const stopWordsOf = (language: string): ReadonlySet<string> =>
  lists.get(resourceLanguage(language)) ?? new Set();
