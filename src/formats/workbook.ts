import Papa from 'papaparse';
import { XmlParser } from './xml.js';
import { ArchiveError, type ZipMember } from './zip.js';

/** The library fills in the empty cells between the others, so a few far apart would take all memory. */
const MOST_CELLS = 10_000_000;

/** The container of .xls files, and of any Office file that has a password. */
export const isCompoundFile = (start: Buffer): boolean => start.toString('hex', 0, 4) === 'd0cf11e0';

export const isLockedOfficeFile = (bytes: Buffer): boolean => bytes.includes('EncryptedPackage', 0, 'utf16le');

export const isWorkbook = (members: ZipMember[]): boolean => members.some(({ name }) => name === 'xl/workbook.xml');

/** The sheets of an unpacked .xlsx file as CSV in UTF-8, with a line for each row. */
export async function sheetsAsCsv(members: ZipMember[]): Promise<ZipMember[]> {
  const [{ zipSync }, { default: readWorkbook }] = await Promise.all([
    import('fflate'),
    import('read-excel-file/universal'),
  ]);
  const parts = members.filter(({ name }) => /\.(?:xml|rels)$/.test(name));
  try {
    if (parts.reduce((sum, { bytes }) => sum + cellsSpannedBy(bytes), 0) > MOST_CELLS)
      throw new ArchiveError('is too large');
    // The library unpacks without a limit, so it gets only what has been unpacked already.
    const stored = zipSync(Object.fromEntries(parts.map(({ name, bytes }) => [name, bytes])), { level: 0 });
    return (await readWorkbook(stored)).map(({ sheet, data }) => ({
      name: sheet,
      bytes: Buffer.from(Papa.unparse(data.map((row) => row.map(textOf)))),
    }));
  } catch (cause) {
    throw cause instanceof ArchiveError ? cause : new ArchiveError('is damaged', { cause });
  }
}

/** Its rows, and the rectangle around the cells that have a value. */
function cellsSpannedBy(xml: Buffer): number {
  let [rows, height, width] = [0, 0, 0];
  new XmlParser({
    open() {},
    doctype() {},
    close({ name, attributes, hasChildren }) {
      if (name !== 'row' && name !== 'c') return;
      const [, column = '', row] = /^(\D*)(.*)$/s.exec(attributes.get('r') ?? '') ?? [];
      rows = Math.max(rows + Number(name === 'row'), Number(row) || 0);
      if (name === 'row' || !hasChildren) return;
      height = rows;
      width = Math.max(
        width,
        [...column].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0),
      );
    },
  }).write(xml.toString());
  return rows + height * width;
}

function textOf(cell: unknown): string {
  if (typeof cell === 'string') return cell.replace(/[\r\n]+/g, ' ');
  // A spreadsheet keeps 15 digits, and 1.234 would be read as a number with a separator of thousands.
  if (typeof cell === 'number') return String(Number(cell.toPrecision(15))).replace(/^[1-9]\d*\.\d{3}$/, '$&0');
  if (cell instanceof Date) return cell.toJSON()?.slice(0, 10) ?? '';
  return typeof cell === 'boolean' ? String(cell) : '';
}
