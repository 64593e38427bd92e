import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { csvOf, locked, packed, workbookOf, zipOf } from './downloads.js';
import { SITE, logLine, serviceWith } from './support.js';

const PATHS = ['/', '/a,b?x=1&y=2', '/café', '/zero'];
const FIGURES = [
  [1204, 1234567],
  [37, 2000],
  [5, 80],
  [0, 3],
];
const METRICS = ['Klicks', 'Impressionen', 'CTR', 'Position'];

const rowOf = (name, [clicks, impressions]) => [name, clicks, impressions, { rate: clicks / impressions }, 3.125];
const tableOf = (header, names, figures = FIGURES) => [header, ...figures.map((pair, i) => rowOf(names[i], pair))];
const PAGES = tableOf(
  ['Die häufigsten Seiten', ...METRICS],
  PATHS.map((path) => SITE + path),
);

const OTHERS = {
  Diagramm: tableOf(['Datum', ...METRICS], ['2026-05-01', '2026-05-02', '2026-05-03', '2026-05-04']),
  Suchanfragen: tableOf(['Häufigste Suchanfragen', ...METRICS], ['hüte', `${SITE}/zero`, 'schals', '1, 2, 3']),
  Geräte: tableOf(['Gerät', ...METRICS], ['Mobil', 'Computer'], FIGURES.slice(2)),
  'Darstellung in der Suche': [['Darstellung in der Suche', ...METRICS]],
  Filter: [
    ['Filter', 'Wert'],
    ['Suchtyp', 'Web'],
    ['Seite', `+${SITE}/`],
  ],
};
const downloadOf = (pages) => ({ Diagramm: [], Suchanfragen: [], Seiten: pages, ...OTHERS });
const DOWNLOAD = downloadOf(PAGES);

const inFolder = (prefix) =>
  Object.fromEntries(Object.entries(DOWNLOAD).map(([name, rows]) => [`${prefix}${name}.csv`, csvOf(rows)]));
const APPLE_DOUBLE = `\0\x05\x16\x07\0\x02\0\0Mac OS X        \0\x02${SITE}/,1,2`;

const FORMS = {
  'the ZIP': zipOf(DOWNLOAD),
  'the workbook': workbookOf(DOWNLOAD),
  'the ZIP, gzipped': gzipSync(zipOf(DOWNLOAD)),
  'its folder, packed by macOS': packed({
    'Leistung/': '',
    '__MACOSX/Leistung/._Seiten.csv': APPLE_DOUBLE,
    ...inFolder('Leistung/'),
  }),
  'its folder, packed by Windows': packed(inFolder('Leistung\\')),
  'its folder, with an entry for the root': packed({ '/': '', ...inFolder('') }),
  'the ZIP in a ZIP': packed({ 'Leistung.zip': zipOf(DOWNLOAD) }),
  'the workbook in a ZIP': packed({ 'Leistung.xlsx': workbookOf(DOWNLOAD) }),
  'a table in UTF-16': packed({ 'Seiten.txt': Buffer.from(`\ufeff${csvOf(PAGES)}`, 'utf16le') }),
  'the workbook, saved by LibreOffice': readFileSync(new URL('../fixtures/search-console.xlsx', import.meta.url)),
  'a sheet with a title and a margin': workbookOf({
    Bericht: [['Mai\n2026'], [], ...PAGES.map((row) => [null, ...row])],
  }),
  'a sheet with each row in one cell': workbookOf({
    Seiten: csvOf(PAGES)
      .trim()
      .split('\n')
      .map((line) => [line]),
  }),
  'a sheet with its numbers as text': workbookOf({
    Seiten: PAGES.map((row) => row.slice(0, 3).map((cell) => cell.toLocaleString('de'))),
  }),
};

/** The answer and what is stored, in an empty collection's traffic. */
async function outcomeOf({ clear, upload, searched }, file) {
  await clear();
  return { result: await upload(file), stored: await searched() };
}

test.each(Object.keys(FORMS))('%s gives what the table of pages gives alone', async (form) => {
  const service = await serviceWith(PATHS);
  const alone = await outcomeOf(service, csvOf(PAGES));
  expect(alone.result).toMatchObject({ matched: 4, totals: { clicks: 1246 }, warnings: [] });
  expect(await outcomeOf(service, FORMS[form])).toEqual(alone);
});

const HEADERS = [
  PAGES[0],
  ['上位のページ', 'クリック数', '表示回数', 'CTR', '掲載順位'],
  ['Lapas', 'Aa', 'Bb', 'Cc', 'Dd'],
];

const compared = ([[name, ...metrics], ...rows]) => [
  [name, ...metrics.flatMap((metric) => [`maijs ${metric}`, `marts ${metric}`])],
  ...rows.map(([url, ...cells]) => [url, ...cells.flatMap((cell, i) => [cell, rowOf('', [2, 8])[i + 1]])]),
];

test('any figures are read back from both downloads, in any language, and from a comparison', async () => {
  const service = await serviceWith(PATHS);
  const pair = fc
    .oneof(fc.integer({ min: 1, max: 9e8 }), fc.constantFrom(1, 8, 1000))
    .chain((shown) => fc.tuple(fc.nat(shown), fc.constant(shown)));
  await fc.assert(
    fc.asyncProperty(
      fc.array(pair, { minLength: 1, maxLength: 4 }),
      fc.constantFrom(...HEADERS),
      fc.boolean(),
      async (figures, header, isComparison) => {
        const table = tableOf(
          header,
          PATHS.map((path) => SITE + path),
          figures,
        );
        const pages = isComparison ? compared(table) : table;
        const alone = await outcomeOf(service, csvOf(pages));
        expect(Object.values(alone.stored)).toEqual(figures);
        for (const pack of [zipOf, workbookOf])
          expect(await outcomeOf(service, pack(downloadOf(pages)))).toEqual(alone);
      },
    ),
    { numRuns: 40 },
  );
});

test.each([zipOf, workbookOf])('a download of 1,000 pages is known to be cut: %o', async (pack) => {
  const service = await serviceWith(['/0', '/unlisted']);
  const rows = Array.from({ length: 1000 }, (_, i) => rowOf(`${SITE}/${i}`, [1040 - i, 10_000]));
  const alone = await outcomeOf(service, csvOf([PAGES[0], ...rows]));
  expect(alone.result.warnings).toEqual([expect.stringContaining('1,000 rows')]);
  expect(await outcomeOf(service, pack(downloadOf([PAGES[0], ...rows])))).toEqual(alone);
});

test('of several tables with pages, the one with the most URLs is read, and a warning names the others', async () => {
  const { upload } = await serviceWith(PATHS);
  const typed = tableOf(
    OTHERS.Suchanfragen[0],
    FIGURES.map((_, i) => `example.com/${i}`),
  );
  expect(await upload(workbookOf({ Suchanfragen: typed, Beste: PAGES.slice(0, 3), Seiten: PAGES }))).toMatchObject({
    matched: 4,
    warnings: [expect.stringContaining('Only "Seiten" was read, and not "Beste", "Suchanfragen"')],
  });
});

test("a typed fraction is no count, and its error names the sheet's row", async () => {
  const { upload } = await serviceWith(PATHS);
  const { matched, errors } = await upload(
    workbookOf({ Seiten: [['Mai\n2026'], [], ...PAGES, [`${SITE}/x`, 1.234, 5000]] }),
  );
  expect([matched, errors]).toMatchObject([4, [{ line: 8, code: 'invalid_number' }]]);
});

/** With one byte of its first file's entry in the directory changed. */
function altered(zip, offset, value) {
  zip[zip.indexOf('PK\x01\x02') + offset] = value;
  return zip;
}

test('a download that cannot be used is refused with its cause', async () => {
  const { post, searched } = await serviceWith(PATHS);
  const office = (stream) =>
    Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.alloc(40_000), Buffer.from(stream, 'utf16le')]);
  const megabyte = () => packed({ 'a.csv': Buffer.alloc(1024 * 1024) });
  const [checksum, megabytes, sixteenMegabytes] = [16, 26, 27];
  const refused = [
    ['no CSV file or .xlsx sheet has URLs', zipOf(OTHERS)],
    ['no CSV file or .xlsx sheet has URLs', workbookOf(downloadOf([PAGES[0]]))],
    ['no CSV file or .xlsx sheet has URLs', packed({})],
    [
      'Logs must be unpacked',
      packed({
        'a.log': logLine(),
        'b.log': '#Fields: date time cs-method cs-uri-stem sc-status\n2026-01-01\t00:00:00\tGET\t/zero\t200\n',
      }),
    ],
    ['no column of impressions', zipOf(downloadOf(PAGES.map(([url, clicks]) => [url, clicks])))],
    ['locked with a password', locked(zipOf(DOWNLOAD))],
    ['locked with a password', office('EncryptedPackage')],
    ['such as .xls', office('Workbook')],
    ['cut short or damaged', zipOf(DOWNLOAD).subarray(0, 600)],
    ['cut short or damaged', altered(megabyte(), checksum, 0)],
    ['cut short or damaged', altered(megabyte(), megabytes, 0)],
    ['over 64 MiB', altered(megabyte(), sixteenMegabytes, 4)],
    [
      'over 64 MiB',
      packed(
        Object.fromEntries(
          Array(65)
            .fill(megabyte())
            .map((zip, i) => [`${i}.zip`, zip]),
        ),
      ),
    ],
    ['1,000 files', packed(Object.fromEntries(Array.from({ length: 1001 }, (_, i) => [i, ''])))],
    ['million cells', workbookOf({ Far: '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>' })],
    ['million cells', workbookOf({ Far: '<row r="4000000000"/>' })],
  ];
  for (const [cause, file] of refused)
    expect.soft(await post(file)).toMatchObject({ status: 422, body: { detail: expect.stringContaining(cause) } });
  expect(await searched()).toEqual({});
});

test('cells that have only a style do not make a workbook too large', async () => {
  const { upload } = await serviceWith(PATHS);
  const file = workbookOf({ Styled: '<row r="1048576"><c r="XFD1048576" s="1"/></row>', Seiten: PAGES });
  expect(await upload(file)).toMatchObject({ matched: 4 });
});

test('a download with a damaged byte is refused, or gives the right figures', async () => {
  const { post } = await serviceWith(PATHS);
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(FORMS['the ZIP'], FORMS['the workbook']),
      fc.nat(),
      fc.nat(255),
      async (whole, at, byte) => {
        const { status, body } = await post(Buffer.from(whole).fill(byte, at % whole.length, (at % whole.length) + 1));
        expect(status === 422 || body.totals.clicks === 1246).toBe(true);
      },
    ),
  );
});
