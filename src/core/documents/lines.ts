// From a PDF's runs of characters to lines. Distances are in ems, which is to say in the size of the type.
import type { TextRun } from '../../formats/documents/pdf.js';
import { collapseWhitespace } from '../../util/strings.js';

/** A wider gap may be a gutter. */
const WIDEST_SPACE = 0.8;
const NARROWEST_SPACE = 0.15;
const NO_SPACE = 0.02;

/** A subscript or a note's mark stands this near to the baseline. */
const BASELINE = 0.5;

const LEAST_INITIAL = 1.8;

const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}]/gu;

export interface TextLine extends TextRun {
  runs: TextRun[];
  /** When its first run was drawn. */
  order: number;
}

export const isRightToLeft = (text: string): boolean =>
  2 * (text.match(RIGHT_TO_LEFT)?.length ?? 0) > (text.match(/\p{L}/gu)?.length ?? 0);

export const shareBaseline = (a: TextRun, b: TextRun): boolean =>
  Math.abs(a.y - b.y) < BASELINE * Math.max(a.size, b.size);

const gapBetween = (a: TextRun, b: TextRun): number =>
  (Math.max(a.left, b.left) - Math.min(a.right, b.right)) / Math.max(a.size, b.size);

const touch = (a: TextRun, b: TextRun): boolean => shareBaseline(a, b) && gapBetween(a, b) < WIDEST_SPACE;

/** Lines as far as they have no wide gap, so that none spans two columns or cells. They are in the order of drawing. */
export function linePiecesOf(runs: TextRun[]): TextLine[] {
  const drawn = runs
    .filter(({ text }) => text.trim() !== '')
    .map((run, i, all) => withoutDrop(run, all.at(i + 1)))
    .map((run, order) => ({ ...run, runs: [run], order }));
  // Some programs draw a line's bold or linked words after the rest of the page.
  const placed = joinedLines(drawn, touch).sort((a, b) => Math.round(a.y) - Math.round(b.y) || a.left - b.left);
  return joinedLines(placed, touch).sort((a, b) => a.order - b.order);
}

/** A paragraph's large initial stands on a later line's baseline, and belongs to the first. */
function withoutDrop(run: TextRun, next: TextRun | undefined): TextRun {
  if (next === undefined || run.size < LEAST_INITIAL * next.size || !/^\p{P}?\p{Lu}$/u.test(run.text)) return run;
  const isBeside = next.y < run.y && next.y > run.y - run.size && gapBetween(run, next) < WIDEST_SPACE;
  return isBeside ? { ...run, right: next.left, y: next.y, size: next.size } : run;
}

/** Joins each to the line before it, if they belong together. */
export function joinedLines(pieces: TextLine[], belong: (line: TextLine, piece: TextLine) => boolean): TextLine[] {
  const lines: TextLine[] = [];
  for (const piece of pieces) {
    const line = lines.at(-1);
    if (line === undefined || !belong(line, piece)) {
      lines.push({ ...piece, runs: [...piece.runs] });
      continue;
    }
    if (piece.right - piece.left > (line.right - line.left) / 2) [line.y, line.size] = widerOf(line, piece);
    [line.left, line.right] = [Math.min(line.left, piece.left), Math.max(line.right, piece.right)];
    line.order = Math.min(line.order, piece.order);
    for (const run of piece.runs) line.runs.push(run);
  }
  for (const line of lines) line.text = textOf(line.runs);
  return lines;
}

function widerOf(a: TextRun, b: TextRun): [y: number, size: number] {
  const { y, size } = a.right - a.left >= b.right - b.left ? a : b;
  return [y, size];
}

function textOf(runs: TextRun[]): string {
  const isBackwards = isRightToLeft(runs.map(({ text }) => text).join(''));
  const ordered = runs.toSorted((a, b) => (isBackwards ? b.right - a.right : a.left - b.left));
  const parts = ordered.map((run, i) => {
    if (i === 0) return run.text;
    const before = ordered[i - 1];
    // Bold type and shadows may be made by drawing twice.
    if (before.text === run.text && Math.abs(before.left - run.left) < NARROWEST_SPACE * run.size) return '';
    const gap = gapBetween(before, run);
    // pdf.js may begin a run with a space that was drawn earlier.
    return gap > NARROWEST_SPACE ? ` ${run.text}` : Math.abs(gap) < NO_SPACE ? run.text.trimStart() : run.text;
  });
  return collapseWhitespace(parts.join(''));
}

/** The size that most of the characters have. */
export function bodySizeOf(runs: Pick<TextRun, 'text' | 'size'>[]): number {
  const lengths = new Map<number, number>();
  for (const { text, size } of runs) {
    const rounded = Math.round(10 * size) / 10;
    lengths.set(rounded, (lengths.get(rounded) ?? 0) + text.length);
  }
  return [...lengths].sort((a, b) => b[1] - a[1]).at(0)?.[0] ?? 0;
}

/** The value that this share of them does not exceed. */
export const quantile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))];
