import { firstCharacters } from '../../util/strings.js';
import type { Span } from '../align/align.js';
import type { TextView } from '../align/view.js';
import type { WordSequence } from '../text/word-sequence.js';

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

/** A span of two views in the words of the whole texts. Where both leave out template, it is cut in parts. */
export function placedSpans({ start, end, matchStart, matchEnd }: Span, a: TextView, b: TextView): Span[] {
  let [seams, matchSeams] = [a.seamsIn(start, end), b.seamsIn(matchStart, matchEnd)];
  if (seams.length !== matchSeams.length) {
    // Template on one side only: the other is cut at the same distance from the start, as far as it reaches.
    seams = seams.filter((seam) => seam - start < matchEnd - matchStart);
    matchSeams = seams.map((seam) => matchStart + seam - start);
  }
  const [cuts, matchCuts] = [
    [start, ...seams, end],
    [matchStart, ...matchSeams, matchEnd],
  ];
  return cuts.slice(1).map((cut, i) => ({
    start: a.placeOf(cuts[i]),
    end: a.placeOf(cut - 1) + 1,
    matchStart: b.placeOf(matchCuts[i]),
    matchEnd: b.placeOf(matchCuts[i + 1] - 1) + 1,
  }));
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
