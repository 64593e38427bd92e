import { CsvReader, type Row } from '../../formats/csv.js';
import type { Line } from '../../formats/lines.js';
import { trimBlanks } from './address.js';

/** Bullets, numbers, brackets and quotes, as they stand around an address in a list that was typed. */
const DECORATION = /^(?:(?:[-*•–]|\d+[.)]?)\s+)?(?:[<"'“‘„](https?:\/\/.*?)[>"'”’“]?|(https?:\/\/.*))$/is;
const HYPERLINK_FORMULA = /^=HYPERLINK\("([^"]*)"/i;

function plain(cell: string): string {
  const text = trimBlanks(cell);
  const decorated = DECORATION.exec(text) ?? HYPERLINK_FORMULA.exec(text);
  return decorated === null ? text : (decorated[1] ?? decorated[2]);
}

/** Takes off the quotes around a whole line. */
export const unquoted = (text: string): string =>
  /^".*"$/s.test(text) ? text.slice(1, -1).replaceAll('""', '"') : text;

export type RowReader = Pick<CsvReader, 'add' | 'end'>;

/** Gives the rows that are not empty, with bare addresses in their cells. Without a delimiter, a line is one cell. */
export function rowReader(delimiter: string | undefined, onRow: (row: Row) => void): RowReader {
  const take = ({ cells, line }: Row): void => {
    const row = { cells: cells.map(plain), line };
    if (row.cells.some(Boolean)) onRow(row);
  };
  if (delimiter !== undefined) return new CsvReader(delimiter, take);
  return { add: ({ text, number }) => take({ cells: [unquoted(text)], line: number }), end() {} };
}

export function rowsOf(lines: Line[], delimiter: string | undefined): Row[] {
  const rows: Row[] = [];
  const reader = rowReader(delimiter, (row) => rows.push(row));
  for (const line of lines) reader.add(line);
  reader.end();
  return rows;
}
