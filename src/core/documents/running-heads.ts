// Running heads, running feet and page numbers: what stands apart at a page's edge, and recurs in that place.
import { groupedBy } from '../../util/lists.js';
import { shareBaseline, type TextLine } from './lines.js';

export interface LinedSheet {
  page: number;
  height: number;
  lines: TextLine[];
}

/** As a share of the page's height. LaTeX leaves a deep margin below the page number. */
const MARGIN = 0.22;
const MOST_ROWS = 4;

/** From baseline to baseline, in ems. */
const LEAST_DISTANCE = 1.7;

/** Larger type, beside the body's, is a heading, even if each page has a "Chapter" with its number. */
const LARGEST_SIZE = 1.4;

const NUMBER = /\d+/g;
const PAGE_NUMBER = /^[-–—\s]*(?:page )?(?:\d{1,4}|(?=[ivx])x{0,3}(?:i[xv]|v?i{0,3}))(?: ?(?:\/|of) ?\d+)?[-–—\s]*$/i;

/** The lines on one baseline. */
interface Row {
  page: number;
  y: number;
  size: number;
  lines: TextLine[];
}

export function withoutRunningHeads(sheets: LinedSheet[], bodySize: number): LinedSheet[] {
  const edges = sheets.flatMap((sheet) => {
    const rows = rowsOf(sheet);
    return [marginalRows(rows, 0, sheet.height), marginalRows(rows.toReversed(), sheet.height, sheet.height)];
  });
  const candidates = [...new Set(edges.flat())].filter(({ size }) => size <= LARGEST_SIZE * bodySize);
  const places = groupedBy(candidates, ({ y, size }) => `${Math.round(y)} ${Math.round(size)}`);
  const running = new Set([...places.values()].flatMap(runningAmong));
  for (const row of candidates) if (row.lines.length === 1 && PAGE_NUMBER.test(row.lines[0].text)) running.add(row);
  // Nothing that lies inside a line of the body is a running head.
  const outermost = edges.flatMap((rows) =>
    rows.filter((_, i) => rows.slice(0, i + 1).every((row) => running.has(row))),
  );
  const dropped = new Set(outermost.flatMap(({ lines }) => lines));
  return sheets.map((sheet) => ({ ...sheet, lines: sheet.lines.filter((line) => !dropped.has(line)) }));
}

function rowsOf({ page, lines }: LinedSheet): Row[] {
  const rows: Row[] = [];
  for (const line of lines.toSorted((a, b) => a.y - b.y)) {
    const row = rows.at(-1);
    if (row !== undefined && shareBaseline(row.lines[0], line)) row.lines.push(line);
    else rows.push({ page, y: line.y, size: line.size, lines: [line] });
  }
  return rows;
}

/** `rows` begin at the edge. */
function marginalRows(rows: Row[], edge: number, height: number): Row[] {
  const near = rows.slice(0, MOST_ROWS).filter(({ y }) => Math.abs(y - edge) < MARGIN * height);
  const standsApart = ({ y, size }: Row, i: number): boolean =>
    Math.abs((rows.at(i + 1)?.y ?? Infinity) - y) > LEAST_DISTANCE * size;
  return near.slice(0, near.findLastIndex(standsApart) + 1);
}

/** Of the rows in one place. If most recur, the others are the heads of short chapters. */
function runningAmong(rows: Row[]): Row[] {
  const keys = rows.map(keysOf);
  const counts = new Map<string, number>();
  for (const key of keys.flat()) counts.set(key, (counts.get(key) ?? 0) + 1);
  const recurring = keys.filter((own) => own.some((key) => (counts.get(key) ?? 0) > 1));
  return 2 * recurring.length > rows.length ? rows : [];
}

/** Two rows share a key if they are the same, but for a number that rises with the page; or if each has such a number apart. */
function keysOf({ page, lines }: Row): string[] {
  const texts = lines.toSorted((a, b) => a.left - b.left).map(({ text }) => text);
  const whole = texts.join(' ');
  const parts = new Set([whole, ...texts.flatMap((text) => text.split(/ [|·•–—-] /))]);
  const numbered = [...parts].flatMap((text) =>
    Array.from(
      text.matchAll(NUMBER),
      ({ 0: number, index }) =>
        `${text.slice(0, index)}\n${Number(number) - page}\n${text.slice(index + number.length)}`,
    ),
  );
  return [whole, ...numbered];
}
