// What of one text another says too, in the same words or in others.
import { firstCharacters } from '../../util/strings.js';
import { cover } from '../align/align.js';
import { TextView } from '../align/view.js';
import { flagsOf, wordsWorth, type Stretch } from '../fingerprint/stretches.js';
import type { Words } from '../text/words.js';
import { alignSentences, likenessesOf } from './alignment.js';
import { withMarks } from './statements.js';

/** A sentence with this share of its words in shared passages was copied, and not reworded. */
const COPIED_SHARE = 0.7;

/** One sentence alone may be a fact that anyone would state. */
const FEWEST_REWORDED = 2;

const LONGEST_EXCERPT = 500;

export interface EmbeddedText {
  words: Words;
  /** In words, like `sentences`. */
  template: Stretch[];
  sentences: Stretch[];
  vectors: Float32Array[];
}

export interface RewordedSentence extends Stretch {
  matchStart: number;
  matchEnd: number;
  excerpt: string;
  matchExcerpt: string;
}

export interface Rewriting {
  /** Of the words outside the template: those that are reworded or copied. */
  coverage: number;
  passages: RewordedSentence[];
  /** The reworded sentences, in words. */
  reworded: Stretch[];
}

export const ownWorthOf = ({ words: { hashes }, template }: Pick<EmbeddedText, 'words' | 'template'>): number =>
  template.reduce((left, { start, end }) => left - wordsWorth(hashes, start, end), wordsWorth(hashes));

export function excerptOf(sentence: Stretch, words: Words): string {
  const { start, end } = withMarks(sentence, words);
  return firstCharacters(words.text.slice(start, end), LONGEST_EXCERPT);
}

/** Undefined if `a` rewords too little of `b`. */
export function rewritingOf(a: EmbeddedText, b: EmbeddedText): Rewriting | undefined {
  const sources = alignSentences(likenessesOf(a.vectors, b.vectors), b.vectors.length);
  if (sources.every((source) => source < 0)) return undefined;
  const { hashes } = a.words;
  const [own, other] = [a, b].map(({ words, template }) => new TextView(words.hashes, template));
  const isShared = flagsOf(own.runsOf(cover(own.alignable, other.alignable).matched), hashes.length);
  const pairs = a.sentences.flatMap((sentence, i) => {
    if (sources[i] < 0) return [];
    const [{ start, end }, source] = [sentence, b.sentences[sources[i]]];
    const copied = isShared.subarray(start, end).reduce((sum, flag) => sum + flag, 0);
    // An equal sentence may be too short for a passage.
    const isEqual = hashes.subarray(start, end).join() === b.words.hashes.subarray(source.start, source.end).join();
    isShared.fill(1, start, end);
    return isEqual || copied >= COPIED_SHARE * (end - start) ? [] : { sentence, source };
  });
  if (pairs.length < FEWEST_REWORDED) return undefined;
  return {
    coverage: Math.min(1, wordsWorth(hashes.filter((_, i) => isShared[i] === 1)) / ownWorthOf(a)),
    reworded: pairs.map(({ sentence }) => sentence),
    passages: pairs.map(({ sentence, source }) => {
      const { start: matchStart, end: matchEnd } = withMarks(source, b.words);
      const [excerpt, matchExcerpt] = [excerptOf(sentence, a.words), excerptOf(source, b.words)];
      return { ...withMarks(sentence, a.words), matchStart, matchEnd, excerpt, matchExcerpt };
    }),
  };
}
