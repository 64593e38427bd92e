import { STOP_WORDS } from './language/stop-words.js';
import { wordSizeOf, splitWords } from './words.js';

/** What English greetings, notices and turns of speech are made of. Each says a quarter as much as another word. */
const STOCK_WORDS = `accept account address advice affiliate agree appreciate article ask author available best
  browser browsing case check click comment comments commission concerns conditions consent contact continue
  continuing cookie cookies day days details earn email end example experience expressed fact feel find first follow
  following forward free go going good great happy hear hearing help hesitate hope important improve information keep
  know last learn like link links long look looking lot mind necessarily need new newsletter next note notice number
  opinions order part please point policy possible privacy purchase question questions reach read reflect reserved
  right rights say see send share sign site soon subject subscribe sure terms thank thanks thing things think time
  touch two use used uses using views visit want website welcome`;

/** Days, years, counts and line numbers lie below this. A larger number is as particular as a word. */
const LARGEST_COMMON_NUMBER = 2100;

/** A word that unrelated texts share. */
interface CommonWord {
  /** The languages, by number, in which it is a stop word or the name of a month or a weekday. */
  languages: number[];
  /** What it says in any other language. */
  substance: number;
}

let commonWords: Map<number, CommonWord> | undefined;

const commonWordOf = (hash: number): CommonWord | undefined => (commonWords ??= listCommonWords()).get(hash);

/** Whether a word says something, whichever language it is in. */
export const isParticular = (hash: number): boolean => commonWordOf(hash) === undefined;

/**
 * How much each of a phrase's words says, from 0 for a stop word, a small number or the name of a month, to 1.
 * One language's stop word is another's noun, so only those of the language that explains the most words count.
 */
export function substanceOf(phrase: number[]): number[] {
  const words = phrase.map(commonWordOf);
  const counts = new Uint16Array(STOP_WORDS.size);
  for (const word of words) for (const language of word?.languages ?? []) counts[language] += 1;
  const language = counts.indexOf(Math.max(...counts));
  return words.map((word, i) => (word?.languages.includes(language) ? 0 : (word?.substance ?? wordSizeOf(phrase[i]))));
}

function listCommonWords(): Map<number, CommonWord> {
  const words = new Map<number, CommonWord>();
  const numerals = Array.from({ length: LARGEST_COMMON_NUMBER + 1 }, (_, n) => (n < 10 ? `${n} 0${n}` : `${n}`));
  for (const hash of hashesOf(numerals)) words.set(hash, { languages: [], substance: 0 });
  for (const hash of hashesOf([STOCK_WORDS])) words.set(hash, { languages: [], substance: 0.25 });
  [...STOP_WORDS].forEach(([language, stopWords], number) => {
    for (const hash of new Set([...loneWords([...stopWords]), ...hashesOf(calendarNames(language))])) {
      const word = words.get(hash) ?? { languages: [], substance: wordSizeOf(hash) };
      // A number is no sign of a language, although Chinese names its months by them.
      if (word.substance > 0) word.languages.push(number);
      words.set(hash, word);
    }
  });
  return words;
}

const hashesOf = (texts: string[]): Int32Array => splitWords(texts.join('\n')).hashes;

/** The hashes of the entries that are one word. The characters of a longer entry are no stop words on their own. */
function loneWords(entries: string[]): Int32Array {
  const text = `\n${entries.join('\n')}\n`;
  const { hashes, starts, ends } = splitWords(text);
  return hashes.filter((_, i) => text[starts[i] - 1] === '\n' && text[ends[i]] === '\n');
}

/** The months and weekdays, in full and short, alone and as they are inflected in a date. */
function calendarNames(language: string): string[] {
  if (Intl.DateTimeFormat.supportedLocalesOf(language).length === 0) return [];
  // The first days of a year's months fall on every weekday.
  const dates = Array.from({ length: 12 }, (_, month) => Date.UTC(2001, month, 1));
  const styles: Intl.DateTimeFormatOptions[] = [
    { month: 'long' },
    { weekday: 'long', day: 'numeric', month: 'long' },
    { weekday: 'short', day: 'numeric', month: 'short' },
  ];
  return styles.flatMap((style) => {
    const format = new Intl.DateTimeFormat(language, { ...style, calendar: 'gregory', timeZone: 'UTC' });
    return dates.map((date) => format.format(date));
  });
}
