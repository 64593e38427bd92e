import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SITE, numbered, read } from './reading.js';

const A = `${SITE}/a`;
const B = `${SITE}/b`;
const X = `${SITE}/x`;

describe('a list gives its pages and no fault', () => {
  test.each([
    ['CR', `${A}\r${B}\r`],
    ['CRLF, empty rows and the mark of DOS', `\r\n${A}\r\n\r\n \r\n${B}\r\n\x1a`],
    ['comments', `# pages, all "new\n${A} # first\n#${X}\n${B}`],
    ['spaces of all kinds', ` ${A}\u00a0\n\t\u200b${B}\t`],
    ['a title and a header', `Pages of the shop, March\n\nURL\n${A}\n${B}`],
    ['a title with a comma', `Pages, March\n${A}\n${B}`],
    ['quotes and brackets', `<${A}>\n"${B}"`],
    ['bullets', `- ${A}\n2. ${B}`],
    ['spaces between addresses', `${A}  ${B}`],
    ['dates after a space', `${A} 2026-01-01 daily\n${B} 2026-01-02T10:00Z`],
    ['paths', '/a\n//example.com/b'],
    ['a delimiter after each', `${A},\n${B},\n,`],
    ...[',', ';', '\t', '|'].flatMap((d) => [
      [`${JSON.stringify(d)} and a header`, `Clicks${d}Page${d}CTR\n1${d}${A}${d}2\n${d}${d}\n3${d}${B}${d}4`],
      [`${JSON.stringify(d)} and no header`, `${A}${d}Red hats\n${B}${d}Caps`],
    ]),
    ['a header in another language', `Sivu,Klikit\n${A},1\n${B},2`],
    ['decimal commas', `Seite;Klicks, alle\n${A};1,5\n${B};2,5`],
    ["Excel's first line", `sep=;\n${A};x\n${B};y`],
    ['a title that has an address', `Site,${X}\n,\nTitle,URL\nHats,${A}\nCaps,${B}`],
    ['a repeated header', `URL,n\n${A},1\nURL,n\n${B},2`],
    ['numbers under "#"', `#,URL\n#1,${A}\n# 2,${X}\n3,${B}`],
    ['spaces around quotes', `"Title" , "URL"\n"Hats, red" , "${A}"\n"Caps" , "${B}"`],
    ['line ends in a cell', `Note,URL\n"see\n${X}\n\n""this"", too",${A}\nnone,${B}`],
    ['stray quotes', `URL,Title\n${A},"Hats\n${B},"Caps`],
    ['each row in one cell', `"Title,""URL"",n"\n"Hats,${A},1"\n"""Caps, red"",${B},2"`],
    ['a long comment under the title', `Pages\n${'# note\n'.repeat(500)}${A}\n${B}`],
    ['inches', `Title,URL\n12" records,${A}\n7" records,${B}`],
    ['markup in a cell', `URL,Source\n${A},"<html> x"\n${B},<urlset>`],
    ['formulas', `URL,n\n"=HYPERLINK(""${A}"",""Hats"")",1\n${B},2`],
    ['a crawler export', `"Internal - All"\n"Canonical Link Element 1","Address"\n"${X}","${A}"\n"${X}","${B}"`],
    ['a Search Console export', `Top pages,Clicks,Impressions,CTR,Position\n${A},1,"1,200",2%,3.1\n${B},0,1,0%,9`],
    ['paths beside images', `Image,Page path\n${X}.png,/a\n${X}.png,/b`],
    ['a column of domains', `example.com,${A}\nexample.com,${B}`],
  ])('with %s', async (_, file) => {
    expect(await read(file)).toEqual({ pages: ['/a', '/b'], faults: [] });
  });
});

describe('delimiters in addresses', () => {
  test.each([
    [['/a,b', '/c', '/d;e', '/f|g']],
    [['/a,b', '/c,d,e']],
    [['/a?ids=1,2', '/b?ids=3,4']],
    [['/a;jsessionid=1', '/b;jsessionid=2']],
    [['/@52.1,4.3', '/@48.2,2.1']],
  ])('%j stay whole', async (paths) => {
    expect(await read(paths.map((path) => SITE + path).join('\n'))).toEqual({ pages: paths, faults: [] });
  });

  test('words after every comma stay, with a fault that names the option', async () => {
    const file = `${A},red\n${B},blue`;
    expect(await read(file)).toEqual({ pages: ['/a,red', '/b,blue'], faults: [expect.stringContaining('--column 1')] });
    expect(await read(file, { column: '1' })).toEqual({ pages: ['/a', '/b'], faults: [] });
  });

  test('numbers after every comma are a column, with a fault that names the header', async () => {
    const file = `${A},10\n${B},20`;
    expect(await read(file)).toEqual({ pages: ['/a', '/b'], faults: [expect.stringContaining('first line "URL"')] });
    expect(await read(`URL\n${file}`)).toEqual({ pages: ['/a,10', '/b,20'], faults: [] });
  });

  test('a row that is wider than its header is named', async () => {
    const { faults } = await read(`URL,n\n${A},1\n${B},c,2`);
    expect(faults).toEqual([expect.stringMatching(/^line 3: has more cells than the header/)]);
  });
});

describe('several columns of addresses', () => {
  const file = `Old,New\n${A},${X}\n${B},${X}2`;

  test('the first is read, with a fault that names the option', async () => {
    expect(await read(file)).toEqual({
      pages: ['/a', '/b'],
      faults: ['has 2 columns of URLs, and "Old" was read; --column chooses another'],
    });
  });

  test.each(['new', '2'])('column %j is read when asked for', async (column) => {
    expect(await read(file, { column })).toEqual({ pages: ['/x', '/x2'], faults: [] });
  });

  test.each(['Newer', '3', '0'])('column %j is refused with the names there are', async (column) => {
    await expect(read(file, { column })).rejects.toThrow(/--column.*its columns are "Old", "New"$/);
  });
});

test('lines that are no address are named', async () => {
  expect(
    await read(`\n${A}\nwww.example.com/b\nsee above\nmailto:a@example.com\n/c\n${'x'.repeat(300_000)}`, {}),
  ).toEqual({
    pages: ['/a'],
    faults: expect.arrayContaining([
      'line 3: "www.example.com/b" has no scheme; put https:// before it',
      'line 4: "see above" is not an http or https URL',
      'line 5: "mailto:a@example.com" is not an http or https URL',
      'line 6: "/c" is relative; write it in full, or give --base-url',
      'line 7: is too long; give one address a line',
    ]),
  });
});

test('a list with no scheme at all says so', async () => {
  expect(await read('example.com/a')).toEqual({ pages: [], faults: [expect.stringContaining('put https://')] });
});

test('a row without an address is named', async () => {
  expect(await read(`Title,URL\nDraft,\nHats,${A}`)).toEqual({
    pages: ['/a'],
    faults: ['line 2: has no address in column 2'],
  });
});

test('a long list keeps its line numbers, and has no limit on its URLs', async () => {
  const paths = numbered(50_001);
  expect(await read(`${paths.join('\r\n')}\r\nend`)).toEqual({
    pages: paths,
    faults: ['line 50002: "end" is not an http or https URL'],
  });
});

test('a table gives back the addresses that were written to it', async () => {
  const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units) });
  const note = textOf('a', ' ', ',', ';', '"', '\n', '\t', '|', 'é');
  const row = fc.tuple(note, textOf('a', ',', ';', '|'), note);
  const delimiters = fc.constantFrom(',', ';', '\t', '|');
  await fc.assert(
    fc.asyncProperty(fc.array(row, { minLength: 1 }), delimiters, fc.boolean(), async (rows, delimiter, quoted) => {
      const records = rows.map(([before, path, after]) => [before, `${SITE}/${path}`, after]);
      const file = stringify([['Note', 'URL', 'Title'], ...records], { delimiter, quoted });
      expect(await read(file)).toEqual({ pages: rows.map(([, path]) => `/${path}`), faults: [] });
    }),
    { numRuns: 60 },
  );
});

test('a badly quoted cell leaves the other cells of its row whole', async () => {
  const file = `Title,URL,Note\n"a, b","${SITE}/a,b","q" r\nc,${SITE}/c,d\n`;
  expect(await read(file)).toEqual({ pages: ['/a,b', '/c'], faults: [] });
});
