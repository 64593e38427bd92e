import { wordSizeOf } from '../text/words.js';
import {
  MOST_PLACES,
  SEED_LENGTH,
  nextSeed,
  sizeOfRun,
  spanOf,
  type Alignment,
  type WordRun,
  type Span,
} from './chain.js';
import { isPassage } from './stock-phrases.js';

const SHORTEST_PIECE = 5;

/** Pieces are in a row when at most this many words part them, such as an "and" or a list's number. */
const LONGEST_LINK = 1;

/** A row of pieces that touches no passage needs this many words. */
const SHORTEST_ROW = 24;

/**
 * Finds the sentences and list items that are too short to be passages and were put in another order: those inside
 * or next to one of `spans`, and those in a long row. It marks their words, and returns the ones outside `spans`.
 */
export function movedPieces(alignment: Alignment, spans: Span[], matched: Uint8Array): Span[] {
  const mark = (run: WordRun): void => void matched.fill(1, run.a, run.a + run.length);
  for (const { start, end } of spans) piecesIn(alignment, start, end, matched).forEach(mark);
  const moved: WordRun[] = [];
  for (let i = 0; i <= spans.length; i += 1) {
    const [from, to] = [i === 0 ? undefined : spans[i - 1].end, spans.at(i)?.start];
    for (const row of rowsOf(piecesIn(alignment, from ?? 0, to ?? matched.length, matched))) {
      const { start, end } = spanOf(row);
      const touches = start - (from ?? -Infinity) <= LONGEST_LINK || (to ?? Infinity) - end <= LONGEST_LINK;
      if (touches || standsAlone(alignment.a, row)) for (const run of row) moved.push(run);
    }
  }
  moved.forEach(mark);
  return moved.map((run) => spanOf([run]));
}

/** The shared runs that start at an unmatched word between `from` and `to`, without overlap. */
function piecesIn(alignment: Alignment, from: number, to: number, matched: Uint8Array): WordRun[] {
  const pieces: WordRun[] = [];
  const end = to - SHORTEST_PIECE + 1;
  for (let i = from; (i = nextSeed(alignment, i, end)) < end; i += 1) {
    if (matched[i] === 1 || !mayStartPiece(alignment, i, to)) continue;
    const run = longestRun(alignment, i, to);
    if (sizeOfRun(alignment.a, run) < SHORTEST_PIECE) continue;
    pieces.push(run);
    i += run.length - 1;
  }
  return pieces;
}

/** Whether every seed of the shortest piece from `start` on is somewhere in the other text, which is quick to tell. */
function mayStartPiece({ a, firstPlaces }: Alignment, start: number, to: number): boolean {
  for (let end = start, size = 0; size < SHORTEST_PIECE; end += 1) {
    const seed = end + 1 - SEED_LENGTH;
    if (end === to || (seed > start && firstPlaces[seed] < 0)) return false;
    size += wordSizeOf(a[end]);
  }
  return true;
}

function longestRun({ a, b, firstPlaces, seedsOfB }: Alignment, start: number, to: number): WordRun {
  let longest = { a: start, b: 0, length: 0 };
  let place = firstPlaces[start];
  for (let tries = 0; place >= 0 && tries < MOST_PLACES; tries += 1, place = seedsOfB.next(place)) {
    let length = 0;
    while (start + length < to && a[start + length] === b[place + length]) length += 1;
    if (length > longest.length) longest = { a: start, b: place, length };
  }
  return longest;
}

function rowsOf(pieces: WordRun[]): WordRun[][] {
  const rows: WordRun[][] = [];
  let end = -Infinity;
  for (const piece of pieces) {
    if (piece.a - end > LONGEST_LINK) rows.push([]);
    rows[rows.length - 1].push(piece);
    end = piece.a + piece.length;
  }
  return rows;
}

/** Pieces that all repeat one place of the other text are a label, however many there are. */
function standsAlone(a: Int32Array, row: WordRun[]): boolean {
  const distinct = [...new Map(row.map((run) => [run.b, run])).values()];
  const size = distinct.reduce((sum, run) => sum + sizeOfRun(a, run), 0);
  // The pieces have no order in the other text, so no gap there counts against them.
  return size >= SHORTEST_ROW && isPassage(a, { runs: distinct.map((run) => ({ ...run, b: run.a })), size });
}
