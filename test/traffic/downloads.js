// Search Console's downloads, from tables of strings, numbers and `{ rate }` cells, by their names.
import { stringify } from 'csv-stringify/sync';
import { zipSync } from 'fflate';

export const packed = (files) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]))),
  );

export const csvOf = (rows) =>
  stringify(
    rows.map((row) => row.map((cell) => (cell?.rate === undefined ? cell : `${+(100 * cell.rate).toFixed(2)}%`))),
  );

export const zipOf = (tables) =>
  packed(Object.fromEntries(Object.entries(tables).map(([name, rows]) => [`${name}.csv`, csvOf(rows)])));

/** Sets the bit by which the archive's directory says that its first file is encrypted. */
export function locked(zip) {
  zip[zip.indexOf('PK\x01\x02') + 8] |= 1;
  return zip;
}

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const RELATIONSHIPS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

function cellOf(cell, address) {
  if (cell === null) return `<c r="${address}" s="1"/>`;
  if (typeof cell === 'string') return `<c r="${address}" t="inlineStr"><is><t>${escaped(cell)}</t></is></c>`;
  if (typeof cell === 'number') return `<c r="${address}"><v>${cell.toFixed(3)}</v></c>`;
  return `<c r="${address}" s="1"><v>${(+(100 * cell.rate).toFixed(2) / 100).toPrecision(17)}</v></c>`;
}

const rowOf = (cells, index) =>
  `<row r="${index + 1}">${cells.map((cell, column) => cellOf(cell, String.fromCharCode(65 + column) + (index + 1))).join('')}</row>`;

/** A sheet may also be the XML of its rows. */
export function workbookOf(tables) {
  const names = Object.keys(tables);
  const sheets = names.map((name, i) => `<sheet name="${escaped(name)}" sheetId="${i + 1}" r:id="r${i}"/>`);
  const links = names.map(
    (_, i) => `<Relationship Id="r${i}" Type="${RELATIONSHIPS}/worksheet" Target="worksheets/${i}.xml"/>`,
  );
  const contents = Object.values(tables).map((rows, i) => [
    `xl/worksheets/${i}.xml`,
    `<worksheet ${MAIN}><sheetData>${Array.isArray(rows) ? rows.map(rowOf).join('') : rows}</sheetData></worksheet>`,
  ]);
  return packed({
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONSHIPS}"><sheets>${sheets.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${links.join('')}</Relationships>`,
    'xl/styles.xml': `<styleSheet ${MAIN}><cellXfs><xf numFmtId="0"/><xf numFmtId="10"/></cellXfs></styleSheet>`,
    ...Object.fromEntries(contents),
  });
}
