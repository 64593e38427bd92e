import { firstCharacters } from '../text/strings.js';
import type { WordSequence } from '../text/words.js';
import type { Span } from './align.js';

const EXCERPT_LENGTH = 240;
const MOST_PASSAGES = 1000;

/** A shared passage, as UTF-16 offsets into both texts, the ends excluded. */
export interface Passage extends Span {
  excerpt: string;
}

export interface WordedText {
  text: string;
  words: WordSequence;
}

/** The longest spans as passages, in the order of `a`. */
export function passagesOf(spans: Span[], a: WordedText, b: WordedText): Passage[] {
  return spans
    .toSorted((left, right) => right.end - right.start - (left.end - left.start))
    .slice(0, MOST_PASSAGES)
    .sort((left, right) => left.start - right.start)
    .map((span) => passageOf(span, a, b));
}

function passageOf(span: Span, a: WordedText, b: WordedText): Passage {
  const start = a.words.starts[span.start];
  let [end, matchEnd] = [a.words.ends[span.end - 1], b.words.ends[span.matchEnd - 1]];
  // The full stop or closing quotation mark belongs to the passage where both texts have it.
  while (a.text[end] === b.text[matchEnd] && /[.!?…。！？\p{Pe}\p{Pf}]/u.test(a.text.charAt(end))) {
    end += 1;
    matchEnd += 1;
  }
  const excerpt = firstCharacters(a.text.slice(start, end), EXCERPT_LENGTH);
  return { start, end, matchStart: b.words.starts[span.matchStart], matchEnd, excerpt };
}
