// Papa Parse gets one row at a time: given a whole file, it would take the rows after a stray quote for one cell.
import Papa from 'papaparse';
import type { Line } from './lines.js';

/** A quote that is still open after this much was a stray one. */
const LONGEST_ROW = 256 * 1024;

export interface Row {
  cells: string[];
  line: number;
}

/** The cells, or undefined if a quote is left open or closed in the middle of a cell. */
function cellsOf(text: string, delimiter: string): string[] | undefined {
  if (!text.includes('"')) return text.split(delimiter);
  // People type spaces around quoted cells.
  const tight = text.replace(/ +("?)/g, (spaces, quote: string, at: number) =>
    (quote === '' ? at + spaces.length === text.length : at === 0 || text[at - 1] === delimiter) ? quote : spaces,
  );
  const { data, errors } = Papa.parse<string[]>(tight, { delimiter, newline: '\n' });
  return errors.length === 0 && data.length === 1 ? data[0] : undefined;
}

/** Papa Parse would run such a row's cells together. Those that are well quoted stay whole. */
function cellsDespiteStrayQuote(text: string, delimiter: string): string[] {
  const cell = new RegExp(`(?:"([^"]*(?:""[^"]*)*)"|([^${delimiter}]*))[${delimiter}]`, 'g');
  return Array.from((text + delimiter).matchAll(cell), ([, quoted, plain]) => plain ?? quoted.replaceAll('""', '"'));
}

/** Turns lines into rows, of which one may have several lines. */
export class CsvReader {
  #held: Line[] = [];
  #heldLength = 0;

  constructor(
    private readonly delimiter: string,
    private readonly onRow: (row: Row) => void,
  ) {}

  add(line: Line): void {
    const { text, number } = line;
    const hasOddQuotes = text.split('"').length % 2 === 0;
    if (this.#held.length > 0 && (hasOddQuotes || this.#heldLength > LONGEST_ROW)) {
      const cells = cellsOf([...this.#held, line].map((held) => held.text).join('\n'), this.delimiter);
      if (cells !== undefined) return this.onRow({ cells, line: this.#release()[0].number });
      this.end();
    }
    const cells = this.#held.length === 0 ? cellsOf(text, this.delimiter) : undefined;
    if (cells !== undefined) return this.onRow({ cells, line: number });
    this.#held.push(line);
    this.#heldLength += text.length + 1;
  }

  /** Reads the lines from a quote that never closed as rows of their own. */
  end(): void {
    for (const { text, number } of this.#release())
      this.onRow({
        cells: cellsOf(text, this.delimiter) ?? cellsDespiteStrayQuote(text, this.delimiter),
        line: number,
      });
  }

  #release(): Line[] {
    this.#heldLength = 0;
    return this.#held.splice(0);
  }
}

/** The records of a whole file, by its header's names in lower case. */
export function parseCsv(text: string, delimiter: string): Partial<Record<string, string>>[] {
  const rows: string[][] = [];
  const reader = new CsvReader(delimiter, ({ cells }) => rows.push(cells.map((cell) => cell.trim())));
  text.split(/\r\n?|\n/).forEach((line, index) => reader.add({ text: line, number: index + 1 }));
  reader.end();
  const [names = [], ...body] = rows.filter((cells) => cells.some(Boolean));
  return body.map((cells) => Object.fromEntries(names.map((name, index) => [name.toLowerCase(), cells[index]])));
}
