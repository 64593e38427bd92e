// Cuts a text at the edges of its marks, so that any marks, however they overlap, become plain runs of text.
import type { Stretch } from '../core/fingerprint/stretches.js';

export interface Mark<Kind> extends Stretch {
  kind: Kind;
}

export interface Piece<Kind> {
  start: number;
  text: string;
  /** Of the first mark that covers it. */
  kind: Kind | undefined;
}

/** The lines that are not blank, each in pieces. A piece also starts at each of `cuts`. */
export function piecesByLine<Kind>(text: string, marks: Mark<Kind>[], cuts: number[] = []): Piece<Kind>[][] {
  const markAt = firstMarks(text.length, marks);
  const isCut = new Set(cuts);
  return Array.from(text.matchAll(/\S[^\r\n]*/g), ({ index, 0: line }) => {
    const pieces: Piece<Kind>[] = [];
    for (let start = index, end = index + 1; end <= index + line.length; end += 1) {
      if (end < index + line.length && markAt[end] === markAt[start] && !isCut.has(end)) continue;
      pieces.push({ start, text: text.slice(start, end), kind: marks[markAt[start]]?.kind });
      start = end;
    }
    return pieces;
  });
}

export const marked = <Kind>(kind: Kind, stretches: Stretch[]): Mark<Kind>[] =>
  stretches.map(({ start, end }) => ({ kind, start, end }));

/** What is left of each mark where no earlier one covers it, in the order of the text. Each starts at a word. */
export function uncovered<Kind>(text: string, marks: Mark<Kind>[]): Mark<Kind>[] {
  const markAt = firstMarks(text.length, marks);
  const left: Mark<Kind>[] = [];
  for (let start = 0, end = 1; end <= text.length; end += 1) {
    if (markAt[end] === markAt[start]) continue;
    const word = markAt[start] < 0 ? -1 : text.slice(start, end).search(/[\p{L}\p{N}]/u);
    if (word >= 0) left.push({ kind: marks[markAt[start]].kind, start: start + word, end });
    start = end;
  }
  return left;
}

/** For each UTF-16 unit, the index of the first mark that covers it, or -1. */
function firstMarks(length: number, marks: Stretch[]): Int32Array {
  const markAt = new Int32Array(length).fill(-1);
  for (let index = marks.length - 1; index >= 0; index -= 1) markAt.fill(index, marks[index].start, marks[index].end);
  return markAt;
}
