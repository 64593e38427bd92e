// Commas, semicolons and bars can also be part of a URL. So a file is a table only if something besides them says so.
import type { Row } from '../../formats/csv.js';
import type { Line } from '../../formats/lines.js';
import { addressShapeOf } from './address.js';
import { hasAddress, isAddressHeader } from './columns.js';
import { rowsOf, unquoted } from './rows.js';

const NAMES = new Map([
  ['\t', 'tabs'],
  [';', 'semicolons'],
  [',', 'commas'],
  ['|', 'bars'],
]);

const enum Evidence {
  None,
  /** Every row splits alike, but into what could be parts of one URL. */
  Slight,
  /** Every row splits alike, and numbers or names follow the address. */
  Likely,
  /** The rows hold what no URL would. */
  Clear,
  Header,
}

interface Candidate {
  delimiter: string;
  evidence: Evidence;
  addressRows: Row[];
}

interface Splitting {
  /** Undefined for a plain list. */
  delimiter: string | undefined;
  /** What to tell the user, if this was a guess. */
  doubt?: string;
}

/** With `wantsColumn`, the user has said that the file is a table. */
export function splittingOf(sample: Line[], wantsColumn: boolean): Splitting {
  const candidates = [...NAMES.keys()]
    .filter((delimiter) => sample.some(({ text }) => text.includes(delimiter)))
    .map((delimiter) => weigh(rowsOf(sample, delimiter), delimiter));
  const mostRows = Math.max(...candidates.map(({ addressRows }) => addressRows.length));
  const best = candidates
    .filter(({ evidence, addressRows }) => evidence > Evidence.None && addressRows.length * 2 > mostRows)
    .sort((a, b) => b.evidence - a.evidence || addressLength(a) - addressLength(b))
    .at(0);
  if (best === undefined) return { delimiter: undefined };
  const { delimiter, evidence } = best;
  if (evidence >= Evidence.Clear || wantsColumn) return { delimiter };
  const name = NAMES.get(delimiter);
  return evidence === Evidence.Likely
    ? {
        delimiter,
        doubt: `its ${name} were read as ends of columns; if they belong to the URLs, add a first line "URL"`,
      }
    : {
        delimiter: undefined,
        doubt: `its ${name} were read as part of the URLs; if they end columns, give --column 1`,
      };
}

/** A spreadsheet that expects another delimiter opens a table as one column, and saves each row in quotes. */
export function isWrappedTable(sample: Line[]): boolean {
  if (sample.length === 0 || !sample.every(({ text }) => /^"(?:[^"]|"")*"$/.test(text))) return false;
  const names = unquoted(sample[0].text)
    .split(/[\t;,|]/)
    .map(unquoted);
  return names.length > 1 && names.some(isAddressHeader) && !names.some(addressShapeOf);
}

/** The wrong delimiter leaves other cells stuck to the address. */
const addressLength = ({ addressRows }: Candidate): number =>
  addressRows.reduce((sum, { cells }) => sum + (cells.find(addressShapeOf)?.length ?? 0), 0) / addressRows.length;

function weigh(rows: Row[], delimiter: string): Candidate {
  const addressRows = rows.filter(hasAddress);
  const split = addressRows.filter(({ cells }) => cells.length > 1);
  const heading = rows.find((row) => !hasAddress(row) && row.cells.some(isAddressHeader));
  const above = heading ?? rows[rows.indexOf(addressRows[0]) - 1];
  const evidence = split.length === 0 ? Evidence.None : evidenceOf(addressRows, split, above, delimiter);
  return { delimiter, evidence, addressRows };
}

function evidenceOf(rows: Row[], split: Row[], above: Row | undefined, delimiter: string): Evidence {
  const isMost = (some: Row[]): boolean => some.length * 2 > rows.length;
  const width = above?.cells.length ?? 0;
  const isNamed = above?.cells.some(isAddressHeader) ?? false;
  if (width > 1 && (isNamed || isMost(rows.filter(({ cells }) => cells.length === width)))) return Evidence.Header;
  // No URL has a tab in it, but a list may be indented with one.
  if (delimiter === '\t')
    return split.some(({ cells }) => cells.filter(Boolean).length > 1) ? Evidence.Clear : Evidence.None;
  const clear = split.filter(isUnlikeUrl);
  if (isNamed) return clear.length === rows.length ? Evidence.Clear : Evidence.None;
  if (isMost(clear) || (clear.length > 0 && split.length === rows.length)) return Evidence.Clear;
  if (rows.some(({ cells }) => cells.length !== split[0].cells.length)) return Evidence.None;
  // Such as "?ids=1,2", "/@52.1,4.3" and ";jsessionid=1".
  if (rows.every(({ cells }) => /[=@]/.test(cells[0]) || cells[1].includes('='))) return Evidence.None;
  const hasValues = rows.every(({ cells }) => cells.slice(1).every((cell) => /^(?:[\d.,%-]+$|\p{Lu})/u.test(cell)));
  return hasValues && rows.length > 1 ? Evidence.Likely : Evidence.Slight;
}

function isUnlikeUrl({ cells: [first, ...others] }: Row): boolean {
  if (addressShapeOf(first) === undefined || /^[^?]*(?:\/|\.html?|\.php)$|^https?:\/\/[^/]*$/i.test(first)) return true;
  // A query may hold a list of URLs.
  const isUrl = (cell: string): boolean => addressShapeOf(cell) === 'absolute' && !first.includes('?');
  return others.some((cell) => cell === '' || /\s|^\d{4}-\d\d-\d\d(?:T|$)/.test(cell) || isUrl(cell));
}
