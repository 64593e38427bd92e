import { addressShapeOf } from '../../crawl/sitemap/address.js';
import { isAddressHeader } from '../../crawl/sitemap/columns.js';
import { rowsOf, unquoted } from '../../crawl/sitemap/rows.js';
import type { Row } from '../../formats/csv.js';
import type { Line } from '../../formats/lines.js';
import { unusable } from '../unusable.js';
import { metricNamed } from './headers.js';
import { metricsOf, type MetricColumns } from './metrics.js';
import { isNumber, threeZerosIn, type ThreeZeros } from './numbers.js';

const DELIMITERS = [',', ';', '\t', '|'];
const PROPERTY = /^(?:site(?:[ _]?url)?|property)$/i;
const NO_COLUMN = -1;
const IMPORT_PAGES = 'From Search Console, import the whole ZIP or workbook, or its Pages.csv';

export interface ExportLayout extends MetricColumns {
  delimiter: string;
  /** The index of the column of URLs. */
  url: number;
  header: Row | undefined;
  zeros: ThreeZeros;
}

/** A spreadsheet that expects another delimiter opens a row as one cell, and may save it in quotes. */
export function unwrapped(line: Line): Line {
  const cell = /^("[^"]*(?:""[^"]*)*")[,;\t]*$/.exec(line.text)?.[1];
  return cell === undefined ? line : { ...line, text: unquoted(cell) };
}

/** "example.com" alone is more likely a query than a page. */
export const isPageAddress = (cell: string): boolean => cell.includes('/') && addressShapeOf(cell) !== undefined;

const numbersIn = ({ cells }: Row): number => cells.filter(isNumber).length;
const namesMetric = ({ cells }: Row): boolean =>
  cells.some((cell) => /^(?:clicks|impressions)$/.test(metricNamed(cell) ?? ''));

interface PageRows extends Pick<ExportLayout, 'delimiter' | 'url' | 'header'> {
  rows: Row[];
  /** The cells of the rows that have a page and a number. None if the table is of something else. */
  body: string[][];
}

export function pageRowsOf(sample: Line[]): PageRows {
  const { delimiter, rows } = bestSplit(sample.map(unwrapped));
  const url = urlColumnOf(rows);
  const pages = rows.filter((row) => isPageAddress(row.cells[url] ?? '') && numbersIn(row) > 0);
  const header = headerOf(rows, pages);
  const figures = rows.filter((row) => numbersIn(row) > 0);
  // A few of the queries may be URLs.
  const hasPages = pages.length * 2 >= figures.length || isAddressHeader(header?.cells[url] ?? '');
  const body = pages.filter(({ line }) => hasPages && line > (header?.line ?? 0)).map(({ cells }) => cells);
  return { delimiter, url, header, rows, body };
}

/** Where an export's first lines have their URLs, clicks and impressions. */
export function layoutOf(sample: Line[]): ExportLayout {
  const { delimiter, url, header, rows, body } = pageRowsOf(sample);
  if (body.length === 0) throw unusable(whyNoPages(rows));
  const metrics = metricsOf(body, header?.cells ?? []);
  const isCount = (index: number): boolean => index === metrics.clicks || index === metrics.impressions;
  const zeros = threeZerosIn(
    body.flatMap((cells) => cells.filter((_cell, index) => isCount(index))),
    body.flatMap((cells) => cells.filter((cell, index) => !isCount(index) && isNumber(cell))),
  );
  return { ...metrics, delimiter, url, header, zeros };
}

/** The right delimiter sets the most numbers free. That also makes Excel's "sep=" a title like any other. */
function bestSplit(lines: Line[]): { delimiter: string; rows: Row[] } {
  const splits = DELIMITERS.map((delimiter) => {
    const rows = rowsOf(lines, delimiter);
    const numbers = rows.reduce((sum, row) => sum + numbersIn(row), 0);
    return { delimiter, rows, score: numbers + (rows.some(isHeaderLike) ? 0.5 : 0) };
  });
  return splits.reduce((best, split) => (split.score > best.score ? split : best));
}

/** A bulk export also has the property's address in each row, and some queries are URLs. */
function urlColumnOf(rows: Row[]): number {
  const headers = rows.filter(isHeaderLike);
  const isHeaded = (index: number, isName: (cell: string) => boolean): boolean =>
    headers.some(({ cells }) => isName(cells[index] ?? ''));
  const columns = new Map<number, Set<string>>();
  for (const { cells } of rows)
    for (const [index, cell] of cells.entries())
      if (isPageAddress(cell)) columns.set(index, (columns.get(index) ?? new Set()).add(cell));
  const ranked = [...columns]
    .sort((a, b) => b[1].size - a[1].size)
    .flatMap(([index]) => (isHeaded(index, (cell) => PROPERTY.test(cell)) ? [] : index));
  return ranked.find((index) => isHeaded(index, isAddressHeader)) ?? ranked.at(0) ?? NO_COLUMN;
}

const isHeaderLike = (row: Row): boolean =>
  row.cells.filter(Boolean).length > 1 && numbersIn(row) === 0 && !row.cells.some(isPageAddress);

/** Titles may stand above the header, and units or totals below it. */
function headerOf(rows: Row[], pages: Row[]): Row | undefined {
  const first = pages.find((row) => numbersIn(row) > 1) ?? pages.at(0);
  const above = rows.filter((row) => row.line < (first?.line ?? 0) && isHeaderLike(row));
  return above.findLast(namesMetric) ?? above.at(-1);
}

function whyNoPages(rows: Row[]): string {
  const figures = rows.filter((row) => numbersIn(row) > 1);
  if (rows.some(({ cells }) => cells.includes('site_url')))
    return 'has the figures of a whole site. From a bulk export, import the table searchdata_url_impression';
  if (figures.length > 0) {
    const isDated = figures.every(({ cells }) => /^\d{1,4}[-./]\d\d?[-./]\d{1,4}$/.test(cells[0]));
    const sheet = isDated ? 'the Dates or Chart sheet' : 'the Queries, Countries or Devices sheet';
    return `has figures but no column of URLs, like ${sheet}. ${IMPORT_PAGES}`;
  }
  if (rows.some(({ cells }) => cells.some(isPageAddress)))
    return 'has URLs, but no clicks and impressions after a comma, a semicolon or a tab. Export the Performance report of Search Console';
  if (rows.length <= 2 && rows.some(namesMetric)) return 'has a header but no rows. Export a period that has data';
  return `is neither an access log in the common, combined, W3C or JSON format, nor a table of URLs with clicks and impressions. ${IMPORT_PAGES}`;
}
