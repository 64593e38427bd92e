// The sentences of a text, as units that each say enough to be compared by their meaning.
import { unitAt } from '../../util/strings.js';
import { flagsOf, inCharacters, wordsWorth, type Stretch } from '../fingerprint/stretches.js';
import { sentencesOf } from '../fingerprint/sentences.js';
import type { Words } from '../text/words.js';

/** A shorter piece, such as one that ends at "Mr.", is joined to the next in its line. Alone in a line it is a label. */
const FEWEST_WORDS = 5;

/** A model reads no further. A longer sentence is cut into equal parts. */
const MOST_WORDS = 70;

/** Some 30,000 words, which take a quarter of a minute. */
export const MOST_SENTENCES = 1500;

/** Nobody waits for a stored page, so it may be a book. The sign index has room for 1,024 passages of six. */
export const MOST_STORED_SENTENCES = 6000;

const CLOSING = /[.!?…。！？"'”’»)\]]/;

/** In words, outside `hidden`. */
export function statementsOf(words: Words, hidden: Stretch[]): Stretch[] {
  const { text, hashes, starts, ends } = words;
  const isHidden = flagsOf(hidden, hashes.length);
  const isShort = ({ start, end }: Stretch): boolean => wordsWorth(hashes, start, end) < FEWEST_WORDS;
  const joined: Stretch[] = [];
  for (const { start, end } of sentencesOf(text, words)) {
    if (isHidden[start] === 1) continue;
    const last = joined.at(-1);
    const isInLine = last?.end === start && !text.slice(ends[start - 1], starts[start]).includes('\n');
    // A semicolon or an abbreviation ends no sentence.
    const goesOn = /^\p{Ll}/u.test(text.slice(starts[start], starts[start] + 2)) || isAbbreviation(words, start - 1);
    if (last !== undefined && isInLine && (goesOn || isShort(last) || isShort({ start, end }))) last.end = end;
    else joined.push({ start, end });
  }
  return joined
    .filter((one) => !isShort(one))
    .flatMap(({ start, end }) => {
      const parts = Math.ceil(wordsWorth(hashes, start, end) / MOST_WORDS);
      const at = (part: number): number => start + Math.round(((end - start) * part) / parts);
      return Array.from({ length: parts }, (_, part) => ({ start: at(part), end: at(part + 1) }));
    });
}

const isAbbreviation = ({ text, starts, ends }: Words, word: number): boolean =>
  /^\p{Lu}\p{Ll}?\.$/u.test(text.slice(starts[word], ends[word] + 1));

/** Where a sentence stands in its text, with the marks that close it. */
export function withMarks(sentence: Stretch, words: Words): Stretch {
  const { start, end } = inCharacters(sentence, words);
  let last = end;
  while (last < end + 3 && CLOSING.test(String.fromCharCode(unitAt(words.text, last)))) last += 1;
  return { start, end: last };
}
