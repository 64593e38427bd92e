// Small PDF and Word files, written here so that a test shows what is in them.
import { deflateSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';

export const PDF = { 'content-type': 'application/pdf' };
export const DOCX = { 'content-type': 'application/vnd.openxmlformats-officedocument.wordprocessingml.document' };

/** Of Courier, in ems. */
const ADVANCE = 0.6;

export const runAt = (text, left, y, size = 10) => ({
  text,
  left,
  right: left + ADVANCE * size * text.length,
  y,
  size,
});

export const wrapped = (text, characters) => text.match(new RegExp(`\\S.{0,${characters - 1}}(?= |$)`, 'g'));

/** Sets paragraphs in columns on pages of A4, and gives each page's runs. A line of space follows each paragraph. */
export function typeset(paragraphs, { columns = 1, rows = 40, leading = 12 } = {}) {
  const width = 500 / columns;
  const lines = paragraphs.flatMap((text) => [...wrapped(text, Math.floor((width - 12) / (10 * ADVANCE))), '']);
  const pages = [];
  lines.forEach((line, i) => {
    const column = Math.floor(i / rows);
    const run = runAt(line, 50 + width * (column % columns), 100 + leading * (i % rows));
    if (line !== '') (pages[Math.floor(column / columns)] ??= []).push(run);
  });
  return pages;
}

const COURIER = '<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>';

/** It has no glyphs and no table of its characters, as is usual for the fonts that every reader in Japan has. */
export const japaneseFont = (encoding) => `<</Type/Font/Subtype/Type0/BaseFont/HeiseiMin-W3/Encoding/${encoding}
/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/HeiseiMin-W3/FontDescriptor<</FontName/HeiseiMin-W3/Flags 6>>
/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>>>]>>`;

export const PASSWORD = `/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<${'ab'.repeat(32)}>/U<${'cd'.repeat(32)}>>>/ID[<00><00>]`;

const drawn = ({ text, left, y, size }) =>
  `BT/F ${size} Tf ${left} ${842 - y} Td<${Buffer.from(text, 'latin1').toString('hex')}>Tj ET`;

/** A page is its runs, or the operators that draw it. */
export function pdfOf(pages, { title = '', font = COURIER, trailer = '' } = {}) {
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, i) => `${4 + 2 * i} 0 R`).join(' ')}]>>`,
    `<</Title(${title})>>`,
    ...pages.flatMap((page, i) => {
      const stream = deflateSync(Array.isArray(page) ? page.map(drawn).join('\n') : page, { level: 1 });
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F ${font}>>>>/Contents ${5 + 2 * i} 0 R>>`,
        `<</Filter/FlateDecode/Length ${stream.length}>>\nstream\n${stream.toString('latin1')}\nendstream`,
      ];
    }),
  ];
  let [file, table] = ['%PDF-1.7\n', `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`];
  objects.forEach((object, i) => {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${i + 1} 0 obj\n${object}\nendobj\n`;
  });
  const end = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R/Info 3 0 R${trailer}>>\nstartxref\n${file.length}\n%%EOF`;
  return Buffer.from(file + table + end, 'latin1');
}

export const pdfWith = (paragraphs, options) => pdfOf(typeset(paragraphs), options);

export const SCANNED = pdfOf(['q 595 0 0 842 0 0 cm BI/W 1/H 1/BPC 8/CS/G ID x EI Q']);

export const wordRun = (text) =>
  `<w:r><w:t xml:space="preserve">${text.replace(/[&<]/g, (sign) => `&#${sign.charCodeAt(0)};`)}</w:t></w:r>`;
export const wordParagraph = (text) => `<w:p>${wordRun(text)}</w:p>`;

/** `parts` are those beside the body, such as `footnotes`. */
export function docxOf(body, parts = {}) {
  const part = ([name, xml]) => [
    `word/${name}.xml`,
    strToU8(`<w:${name} xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">${xml}</w:${name}>`),
  ];
  const entries = Object.entries({ document: `<w:body>${body}</w:body>`, ...parts }).map(part);
  return Buffer.from(zipSync(Object.fromEntries(entries), { level: 1 }));
}

export const docxWith = (paragraphs) => docxOf(paragraphs.map(wordParagraph).join(''));

const compound = (stream) =>
  Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.alloc(504), Buffer.from(stream, 'utf16le')]);

export const [OLD_DOC, LOCKED_DOCX] = ['WordDocument', 'EncryptedPackage'].map(compound);

export const markdownWith = (paragraphs) =>
  `---\ntitle: Hill Notes\ntags: [fruit, village, autumn]\n---\n\n${paragraphs
    .map((text) => text.replace(/\w{7,}/g, '[$&](https://links.example/a/long/way/to/$&)'))
    .join('\n\n')}\n`;
