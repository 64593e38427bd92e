// The order of reading. Columns of prose are found by their gutter. All else keeps the order in which it was drawn,
// which takes a table cell by cell.
import { isRightToLeft, quantile, type TextLine } from './lines.js';

/** In ems. A table's cells are mostly narrower. */
const NARROWEST_COLUMN = 10;
const LEAST_LINES = 3;

/** Most lines of prose fill this much of their column. */
const FILLED = 0.75;
const MOST_GUTTERS_TRIED = 12;
const DEEPEST = 6;

/** A sheet's lines as its columns and the stretches that span them, in the order of reading. */
export function columnsOf(lines: TextLine[], depth = 0): TextLine[][] {
  for (const gutter of depth < DEEPEST ? guttersOf(lines) : []) {
    const parts = dividedAt(gutter, lines);
    if (parts.length > 1) return parts.flatMap((part) => columnsOf(part, depth + 1));
  }
  return lines.length === 0 ? [] : [lines];
}

const isWide = ({ left, right, size }: TextLine): boolean => right - left >= NARROWEST_COLUMN * size;

/** Just before each place where several wide lines begin, and several others have ended. The least crossed is first. */
function guttersOf(lines: TextLine[]): number[] {
  const wide = lines.filter(isWide);
  const count = (test: (line: TextLine) => boolean): number => wide.filter(test).length;
  return [...new Set(wide.map(({ left }) => Math.floor(left) - 1))]
    .filter(
      (x) =>
        Math.min(
          count(({ right }) => right <= x),
          count(({ left }) => left > x),
        ) >= LEAST_LINES,
    )
    .map((x) => ({ x, crossings: count(({ left, right }) => left < x && right > x) }))
    .sort((a, b) => a.crossings - b.crossings || a.x - b.x)
    .slice(0, MOST_GUTTERS_TRIED)
    .map(({ x }) => x);
}

/** The lines that cross the gutter cut the sheet into bands. A band is divided if it has prose on both sides. */
function dividedAt(gutter: number, lines: TextLine[]): TextLine[][] {
  const crosses = ({ left, right }: TextLine): boolean => left < gutter && right > gutter;
  const bands: TextLine[][] = [];
  for (const line of lines.toSorted((a, b) => a.y - b.y)) {
    const band = bands.at(-1);
    if (band !== undefined && crosses(band[0]) === crosses(line)) band.push(line);
    else bands.push([line]);
  }
  const parts: TextLine[][] = [[]];
  for (const band of bands) {
    const sides = [band.filter(({ right }) => right <= gutter), band.filter(({ left }) => left >= gutter)];
    if (!sides.every(isProse) || !standAbreast(sides[0], sides[1])) for (const line of band) parts.at(-1)?.push(line);
    else parts.push(...(isRightToLeft(band.map(({ text }) => text).join('')) ? sides.reverse() : sides), []);
  }
  return parts.filter((part) => part.length > 0).map((part) => part.sort((a, b) => a.order - b.order));
}

/** Each is sorted from the top. */
const standAbreast = (a: TextLine[], b: TextLine[]): boolean =>
  a[0].y < b[b.length - 1].y && b[0].y < a[a.length - 1].y;

function isProse(lines: TextLine[]): boolean {
  const wide = lines.filter(isWide);
  if (wide.length < LEAST_LINES) return false;
  const full =
    FILLED *
    quantile(
      wide.map(({ left, right }) => right - left),
      0.75,
    );
  const lengthOf = (some: TextLine[]): number => some.reduce((sum, { text }) => sum + text.length, 0);
  return 2 * lengthOf(wide.filter(({ left, right }) => right - left >= full)) > lengthOf(lines);
}
