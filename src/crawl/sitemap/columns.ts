import type { Row } from '../../formats/csv.js';
import { addressShapeOf, type AddressShape } from './address.js';
import { quoted } from './collector.js';
import { NotASitemap } from './items.js';

/** Headers of a page's own address, the surest first. */
const HEADERS = [
  /^(?:(?:page|full)[ _-]?)?(?:ur[li]s?|address(?:es)?|loc|adresse|dirección|indirizzo|endereço)$/i,
  /^(?:(?:top|landing)[ _-]?)?(?:pages?|seiten?|páginas?|pagina|permalink)$/i,
  /^(?:links?|location|href|(?:page[ _-]?)?path)$/i,
];
const SHAPES: AddressShape[] = ['absolute', 'path', 'host'];
const LISTED_HEADERS = 12;

export interface SitemapColumn {
  index: number;
  header: Row | undefined;
  /** What to tell the user, if this was a guess. */
  doubt?: string;
}

export const isAddressHeader = (cell: string): boolean => HEADERS.some((header) => header.test(cell));
export const hasAddress = ({ cells }: Row): boolean => cells.some(addressShapeOf);

/** The column of the sampled rows that holds the addresses. */
export function columnOf(rows: Row[], wanted: string | undefined): SitemapColumn {
  const header = headerOf(rows);
  if (wanted !== undefined) return wantedColumn(rows, header, wanted);
  const body = rows.filter(({ line }) => line > (header?.line ?? 0));
  const byShape = SHAPES.map((shape) => columnsWith(shape, body));
  const filled = [...new Set(byShape.flat())];
  const byHeader = HEADERS.map((name) => filled.filter((index) => name.test(header?.cells[index] ?? '')));
  const best = [...byHeader, ...byShape].find((columns) => columns.length > 0);
  if (best === undefined) throw new NotASitemap(noAddressIn(rows));
  const [index] = best;
  if (best.length === 1) return { index, header };
  const name = header?.cells[index] ? quoted(header.cells[index]) : `column ${index + 1}`;
  return { index, header, doubt: `has ${best.length} columns of URLs, and ${name} was read; --column chooses another` };
}

function noAddressIn(rows: Row[]): string {
  const start = rows.length === 0 ? '' : `; it starts with ${quoted(rows[0].cells.join(' '))}`;
  return `is not a sitemap, and has no line or cell that is a URL${start}`;
}

/** A title above the header may have an address in it, so a known header counts for more than the first address. */
function headerOf(rows: Row[]): Row | undefined {
  const isNamed = (row: Row): boolean => !hasAddress(row) && row.cells.some(isAddressHeader);
  const above = rows.slice(0, Math.max(0, rows.findIndex(hasAddress)));
  const headsAddress = ({ cells }: Row, below: Row | undefined): boolean =>
    cells.some((cell, index) => isAddressHeader(cell) && addressShapeOf(below?.cells[index] ?? '') !== undefined);
  return (
    above.findLast(isNamed) ?? rows.find((row, at) => isNamed(row) && headsAddress(row, rows[at + 1])) ?? above.at(-1)
  );
}

/** The columns that have this shape about as often as the fullest, from the left. */
function columnsWith(shape: AddressShape, rows: Row[]): number[] {
  const counts = new Map<number, number>();
  let most = 0;
  for (const { cells } of rows)
    cells.forEach((cell, index) => {
      if (addressShapeOf(cell) !== shape) return;
      const count = (counts.get(index) ?? 0) + 1;
      counts.set(index, count);
      most = Math.max(most, count);
    });
  return [...counts].flatMap(([index, count]) => (count * 2 >= most ? [index] : [])).sort((a, b) => a - b);
}

function wantedColumn(rows: Row[], header: Row | undefined, wanted: string): SitemapColumn {
  const isWanted = (cell: string): boolean => cell.toLowerCase() === wanted.trim().toLowerCase();
  const isNumber = /^[1-9]\d*$/.test(wanted);
  const named = isNumber ? undefined : [header, ...rows].find((row) => row?.cells.some(isWanted));
  const index = isNumber ? Number(wanted) - 1 : (named?.cells.findIndex(isWanted) ?? -1);
  if (rows.some(({ cells }) => addressShapeOf(cells[index] ?? '') !== undefined))
    return { index, header: named ?? header };
  const names = header?.cells.slice(0, LISTED_HEADERS).map(quoted).join(', ');
  throw new NotASitemap(
    `has no column ${quoted(wanted)} with URLs, as --column asks; ` +
      (names === undefined ? 'it has no header, so give a number from 1' : `its columns are ${names}`),
  );
}
