import type { Row } from '../../formats/csv.js';
import { LineSplitter, type Line, type MeasuredLine } from '../../formats/lines.js';
import { addressShapeOf, trimBlanks } from './address.js';
import { quoted, type ItemCollector } from './collector.js';
import { columnOf, type SitemapColumn } from './columns.js';
import { isWrappedTable, splittingOf } from './delimiter.js';
import type { SitemapOptions, TextReader } from './items.js';
import { rowReader, rowsOf, unquoted, type RowReader } from './rows.js';

const LONGEST_LINE = 256 * 1024;
const SAMPLE_LINES = 300;
const SAMPLE_LENGTH = 128 * 1024;

const EXCEL_DELIMITER = /^"?sep=(.)"?[,;\t]*$/i;
/** "#" alone is also the header of a column of numbers. */
const COMMENT = /^\s*#(?![,;|\t])/;
/** A space in an address is kept, unless another address, a comment or a date follows it. */
const NEXT_ADDRESS = /\s(?=https?:\/\/)/i;
const REMARK = /\s(?:#|\d{4}-\d\d-\d\d(?:[T\s]|$))/;

/** Reads a list with an address a line, or a table. Its first lines tell which, and where the addresses are. */
export class ListReader implements TextReader {
  readonly #lines: LineSplitter;
  #declaredDelimiter: string | undefined;
  #sample: Line[] = [];
  #sampleLength = 0;
  #sampledRows = 0;
  #isWrapped = false;
  #rows: RowReader | undefined;

  constructor(
    private readonly findings: ItemCollector,
    private readonly options: SitemapOptions,
    firstLine: number,
  ) {
    this.#lines = new LineSplitter(LONGEST_LINE, firstLine);
  }

  write(text: string): void {
    for (const line of this.#lines.write(text.replace(/[\u2028\u2029]/g, '\n'))) this.#add(line);
  }

  end(isCut: boolean): void {
    if (!isCut) this.#add(this.#lines.end());
    (this.#rows ?? this.#settleLayout()).end();
  }

  #add(line: MeasuredLine): void {
    if (line.length > LONGEST_LINE) this.findings.faultAt(line.number, 'is too long; give one address a line');
    else if (trimBlanks(line.text) === '') return;
    else if (this.#rows === undefined) this.#addToSample(line);
    else this.#rows.add(this.#unwrapped(line));
  }

  #addToSample(line: Line): void {
    if (this.#sample.length === 0) {
      const declared = EXCEL_DELIMITER.exec(line.text)?.[1];
      this.#declaredDelimiter ??= declared;
      if (declared !== undefined || COMMENT.test(line.text)) return;
    }
    this.#sample.push(line);
    this.#sampleLength += line.text.length;
    if (!COMMENT.test(line.text)) this.#sampledRows += 1;
    if (this.#sampledRows >= SAMPLE_LINES || this.#sampleLength >= SAMPLE_LENGTH) this.#settleLayout();
  }

  #unwrapped(line: Line): Line {
    return this.#isWrapped ? { ...line, text: unquoted(line.text) } : line;
  }

  #settleLayout(): RowReader {
    this.#isWrapped = isWrappedTable(this.#sample);
    const lines = this.#sample.splice(0).map((line) => this.#unwrapped(line));
    const content = lines.filter(({ text }) => !COMMENT.test(text));
    const wanted = this.options.column;
    const { delimiter, doubt } =
      this.#declaredDelimiter === undefined
        ? splittingOf(content, wanted !== undefined)
        : { delimiter: this.#declaredDelimiter };
    const column = columnOf(rowsOf(content, delimiter), wanted);
    const spaced = delimiter === undefined ? doubtOfSpaces(content) : undefined;
    for (const guess of [doubt, column.doubt, spaced]) if (guess !== undefined) this.findings.fault(guess);
    this.#rows = rowReader(delimiter, (row) => this.#readRow(row, column, delimiter));
    for (const line of lines) this.#rows.add(line);
    return this.#rows;
  }

  #readRow({ cells, line }: Row, { index, header }: SitemapColumn, delimiter: string | undefined): void {
    const cell = cells[index] ?? '';
    const isAddress = addressShapeOf(cell) !== undefined;
    if (cells[0].startsWith('#') && (!isAddress || /^#\s/.test(cells[0]))) return;
    const isTitle = line <= (header?.line ?? 0) && !(isAddress && index === 0);
    if (isTitle || (!isAddress && cell !== '' && cell === header?.cells[index])) return;
    if (cell === '') return this.findings.faultAt(line, `has no address in column ${index + 1}`);
    if (!isAddress) return this.findings.faultAt(line, `${quoted(cell)} is not an http or https URL`);
    const isTooWide = header !== undefined && header.cells.length > 1 && cells.slice(header.cells.length).some(Boolean);
    if (isTooWide && delimiter !== '\t' && /^\S+$/.test(cells[index + 1] ?? ''))
      this.findings.faultAt(
        line,
        `has more cells than the header; if "${delimiter}" is part of the URL, quote the URL`,
      );
    for (const address of cell.split(REMARK, 1)[0].split(NEXT_ADDRESS))
      this.findings.add({ kind: 'page', address, base: this.options.base, line });
  }
}

/** A few addresses hold a space. If most do, the words after it are probably titles. */
function doubtOfSpaces(lines: Line[]): string | undefined {
  const spaced = lines.filter(({ text }) =>
    trimBlanks(text)
      .split(REMARK, 1)[0]
      .split(NEXT_ADDRESS)
      .some((address) => /^https?:\/\/\S+\s+\S/i.test(address)),
  );
  return spaced.length > 1 && spaced.length > lines.length / 2
    ? `line ${spaced[0].number}: ${quoted(spaced[0].text)} was read as one address, as were others with spaces; put a tab before a title, or write a space as %20`
    : undefined;
}
