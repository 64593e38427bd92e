import { once } from '../../util/once.js';
import type { WordSequence } from './word-sequence.js';
import { isCharacter } from './words.js';

/** Intl.Segmenter is far from linear on long strings, so it gets short pieces. */
const LONGEST_PIECE = 200;

/** The segmenter may cut a stop word into this many parts. Those of Burmese are whole phrases. */
const MOST_PARTS = 3;
const MOST_BURMESE_PARTS = 8;
const BURMESE = /^\p{sc=Myanmar}/u;

/** A Burmese consonant that ends a syllable. The segmenter often cuts before it. */
const FINAL_CONSONANT = /^.\u1037?\u103a/u;

/** The segmenter's dictionary lacks most loanwords and names, and would cut them into syllables. */
const KATAKANA_RUN = /(\p{sc=Katakana}[\u3099\u309a\p{sc=Katakana}ーｰﾞﾟ]*)/u;

const segmenter = once(() => new Intl.Segmenter('und', { granularity: 'word' }));

/** The dictionary words in a text's runs of characters from scripts without spaces, but for its stop words. */
export function unspacedWords(
  text: string,
  { hashes, starts, ends }: WordSequence,
  isStopWord: (word: string) => boolean,
): string[] {
  const words: string[] = [];
  for (let first = 0; first < hashes.length; first += 1) {
    if (!isCharacter(hashes[first])) continue;
    let last = first;
    while (last - first < LONGEST_PIECE && starts[last + 1] === ends[last] && isCharacter(hashes[last + 1])) last += 1;
    words.push(...withoutStopWords(segmentsOf(text.slice(starts[first], ends[last])), isStopWord));
    first = last;
  }
  return words;
}

function segmentsOf(piece: string): string[] {
  const segments: string[] = [];
  piece.split(KATAKANA_RUN).forEach((part, i) => {
    if (i % 2 === 1) return void segments.push(part);
    for (const { segment } of segmenter().segment(part)) {
      segments.push(FINAL_CONSONANT.test(segment) ? (segments.pop() ?? '') + segment : segment);
    }
  });
  return segments;
}

function withoutStopWords(segments: string[], isStopWord: (word: string) => boolean): string[] {
  const words: string[] = [];
  const mostParts = BURMESE.test(segments[0]) ? MOST_BURMESE_PARTS : MOST_PARTS;
  for (let i = 0; i < segments.length;) {
    let joined = '';
    let parts = 0;
    for (let last = i; last < Math.min(segments.length, i + mostParts); last += 1) {
      joined += segments[last];
      if (isStopWord(joined)) parts = last - i + 1;
    }
    if (parts === 0) words.push(segments[i]);
    i += Math.max(1, parts);
  }
  return words;
}
