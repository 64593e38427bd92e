import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { countOf } from '../../src/traffic/export/numbers.js';
import { SITE, pagesAt, serviceWith } from './support.js';

const PATHS = ['/', '/a,b', '/café', '/zero'];
const FIGURES = { '/': [1204, 1234567], '/a,b': [37, 2000], '/caf%C3%A9': [5, 80], '/zero': [0, 3] };
const ENGLISH = ['Top pages', 'Clicks', 'Impressions', 'CTR', 'Position'];
const HEAD = `${ENGLISH}\n`;

function rowsIn(locale, figures = Object.values(FIGURES), paths = PATHS) {
  const format = (value, options) => new Intl.NumberFormat(locale, options).format(value);
  return figures.map(([clicks, impressions], i) => [
    SITE + paths[i],
    format(clicks),
    format(impressions),
    format(clicks / impressions, { style: 'percent', maximumFractionDigits: 2 }),
    format(1.25 + 3 * i),
  ]);
}

const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
const csv = (rows, delimiter = ',') =>
  rows.map((row) => row.map((cell) => (cell.includes(delimiter) ? quoted(cell) : cell)).join(delimiter)).join('\n');

const PLAIN = [ENGLISH, ...rowsIn('en').map((row) => row.map((cell, i) => (i > 0 ? cell.replaceAll(',', '') : cell)))];
const CLEAN = csv(PLAIN);
const GERMAN = csv([['Die häufigsten Seiten', 'Klicks', 'Impressionen', 'CTR', 'Position'], ...rowsIn('de')], ';');
const compared = (header) =>
  csv([
    header,
    ...PLAIN.slice(1).map(([url, ...cells]) => [
      url,
      ...cells.flatMap((cell, i) => [cell, ['2', '8', '25%', '4.5'][i]]),
    ]),
  ]);
const inPeriods = (metrics, periods) => metrics.flatMap((metric) => periods.map((period) => `${period} ${metric}`));

const SAVED = {
  clean: CLEAN,
  'with a byte order mark and CRLF': `\ufeff${CLEAN.replaceAll('\n', '\r\n')}\r\n`,
  'with CR alone': CLEAN.replaceAll('\n', '\r'),
  'by a German Excel, in Windows-1252': Buffer.from(GERMAN.replaceAll('\xa0', ' '), 'latin1'),
  'as Unicode text': Buffer.from(`\ufeff${csv(PLAIN, '\t')}`, 'utf16le'),
  'in UTF-16BE without a mark': Buffer.from(CLEAN, 'utf16le').swap16(),
  'with sep=': `sep=;\n${GERMAN}`,
  'with titles, blank rows and a total': `Report, May 2026;;;;\n${SITE}/;;;;\n;;;;\n${GERMAN}\n;;;;\nGesamt;1.246;1.236.650;;`,
  'without a header': csv(PLAIN.slice(1)),
  'with each row in one cell': CLEAN.split('\n').map(quoted).join('\n'),
  'after Excel read it as Windows-1252': CLEAN.replace('é', 'Ã©'),
  'with decomposed accents': CLEAN.normalize('NFD'),
  'with its columns moved': csv(PLAIN.map((row) => row.toReversed())),
  'with its columns moved, under unknown names': csv([
    ['a', 'b', 'c', 'd', 'e'],
    ...PLAIN.slice(1).map((row) => row.toReversed()),
  ]),
  'with row numbers': csv(PLAIN.map((row, i) => [i === 0 ? '' : String(i), ...row])),
  'with two decimals on every count': CLEAN.replace(/,(\d+),(\d+),/g, ',$1.00,$2.00,'),
  'with three decimals on every count': CLEAN.replace(/,(\d+),(\d+),/g, ',$1.000,$2.000,'),
  gzipped: gzipSync(CLEAN),
  'as a comparison': compared(['Top pages', ...inPeriods(ENGLISH.slice(1), ['Last 3 months', 'Previous 3 months'])]),
  'as a comparison in an unknown language': compared([
    'Lapas',
    ...inPeriods(['Aa', 'Bb', 'Cc', 'Dd'], ['maijs', 'marts']),
  ]),
};

test.each(Object.keys(SAVED))('an export saved %s gives the same figures', async (way) => {
  const { upload, searched } = await serviceWith(PATHS);
  expect(await upload(SAVED[way])).toMatchObject({ kind: 'export', matched: 4, unmatched: 0, errors: [] });
  expect(await searched()).toEqual(FIGURES);
});

const HEADERS = {
  en: ENGLISH,
  fr: ['Pages les plus populaires', 'Clics', 'Impressions', 'CTR', 'Position'],
  ja: ['上位のページ', 'クリック数', '表示回数', 'CTR', '掲載順位'],
  ru: ['Самые популярные страницы', 'Клики', 'Показы', 'CTR', 'Позиция'],
  unknown: ['Aaa', 'Bbb', 'Ccc', 'Ddd', 'Eee'],
};
const LOCALES = 'en en-IN de de-CH fr es pt-BR pl ru sv tr ja he ar-EG fa bn mr my'.split(' ');

test('any figures are read back, in any language, number format and delimiter', async () => {
  const { upload, searched, clear } = await serviceWith(PATHS);
  const impressions = fc.oneof(
    fc.integer({ min: 1, max: 9e8 }),
    fc.integer({ min: 1, max: 999 }).map((n) => n * 1000),
  );
  const pair = impressions.chain((shown) => fc.tuple(fc.nat(shown), fc.constant(shown)));
  await fc.assert(
    fc.asyncProperty(
      fc.array(pair, { minLength: 1, maxLength: 4 }),
      fc.constantFrom(...LOCALES),
      fc.constantFrom(...Object.values(HEADERS)),
      fc.constantFrom(',', ';', '\t'),
      async (figures, locale, header, delimiter) => {
        await clear();
        expect((await upload(csv([header, ...rowsIn(locale, figures)], delimiter))).errors).toEqual([]);
        expect(Object.values(await searched())).toEqual(figures);
      },
    ),
  );
});

test.each(['1.5', '-3', '1,23', '12.34.56', '1.2K', '5%', '#####', '9'.repeat(20)])('%s is no count', (cell) => {
  expect(countOf(cell)).toBeUndefined();
});

test('a damaged export is imported or refused, and never fails the service', async () => {
  const { post } = await serviceWith(PATHS);
  const piece = fc.oneof(
    fc.constantFrom('', '"', ',', ';', '\n', '%', '\0', '//', '1e99'),
    fc.string({ unit: 'binary' }),
  );
  const edits = fc.array(fc.tuple(fc.nat(CLEAN.length), fc.nat(60), piece), { maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(edits, async (some) => {
      const file = some.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), CLEAN);
      expect([200, 422]).toContain((await post(file)).status);
    }),
  );
});

test('rows that differ by a fragment or by tracking add up, and other parameters name other pages', async () => {
  const { upload, searched } = await serviceWith(['/a', '/a?page=2']);
  const rows = ['/a,10,100', '/a#part,2,20', '/a?utm_source=x,1,10', '/a?page=2&gclid=1,4,40'];
  await upload(HEAD + rows.map((row) => SITE + row).join('\n'));
  expect(await searched()).toEqual({ '/a': [13, 130], '/a?page=2': [4, 40] });
});

test('a row goes to another spelling of its URL only if its own is unknown', async () => {
  const { upload, searched } = await serviceWith(['/a', '/a/', '/b/']);
  await upload(`${HEAD}${SITE}/a,1,10\n${SITE}/a/,2,20\nhttp://www.example.com/b,3,30`);
  expect(await searched()).toEqual({ '/a': [1, 10], '/a/': [2, 20], '/b/': [3, 30] });
});

test('a later export replaces the figures of the URLs that it names', async () => {
  const { upload, searched } = await serviceWith(PATHS);
  await upload(CLEAN);
  await upload(CLEAN);
  await upload(`${HEAD}${SITE}/zero,7,70,10%,2`);
  expect(await searched()).toEqual({ ...FIGURES, '/zero': [7, 70] });
});

test('an unmatched row is kept under the URL that its page later has', async () => {
  const { upload, searched, store, list } = await serviceWith([]);
  const result = await upload(`${HEAD}https://EXAMPLE.com/café?utm_id=1#top,7,70,10%,2`);
  expect(result).toMatchObject({ matched: 0, unmatched: 1, unmatchedSamples: [`${SITE}/caf%C3%A9`] });
  await store(pagesAt(['/café']));
  const [{ url }] = await list('/v1/collections/default/pages', 10);
  expect(await searched()).toEqual({ [url.replace(SITE, '')]: [7, 70] });
});

test('a bad row costs only itself, and its error names the line and the value', async () => {
  const { upload, searched } = await serviceWith(PATHS);
  const bad = [
    `${SITE}/x,1.2K,9000,1%,1`,
    `${SITE}/x,y,1,2,50%,1`,
    'ftp://example.com/,1,2,50%,1',
    `${SITE}/????,1,2,50%,1`,
  ];
  const { errors, matched, failed } = await upload([CLEAN, ...bad].join('\n'));
  expect({ matched, failed }).toEqual({ matched: 4, failed: 4 });
  expect(errors).toEqual([
    { line: 6, code: 'invalid_number', detail: expect.stringContaining('"1.2K" as its clicks') },
    { line: 7, code: 'unreadable_line', detail: expect.stringContaining('more cells than the header') },
    { line: 8, code: 'invalid_url', detail: expect.stringContaining('ftp://example.com/') },
    { line: 9, code: 'invalid_url', detail: expect.stringContaining('CSV UTF-8') },
  ]);
  expect(await searched()).toEqual(FIGURES);
});

test('a first row with a broken URL is an error, and is not taken for a total', async () => {
  const { upload } = await serviceWith(PATHS);
  const { errors } = await upload(CLEAN.replace(`${SITE}/,`, 'htps:/example.com/,'));
  expect(errors).toMatchObject([{ line: 2, code: 'invalid_url' }]);
});

test('counts that contradict their CTR, and columns that are a guess, bring a warning', async () => {
  const { upload } = await serviceWith(PATHS);
  expect((await upload(CLEAN)).warnings).toEqual([]);
  // A spreadsheet with another decimal mark makes 2 of "2.000".
  expect((await upload(CLEAN.replace(',2000,', ',2,'))).warnings).toEqual([expect.stringMatching(/Line 3 .* CTR/)]);
  expect((await upload(`${SITE}/,3,40`)).warnings).toEqual([expect.stringContaining('Column 2 was read as clicks')]);
});

test('a count that a spreadsheet has rounded to an exponent brings a warning', async () => {
  const { upload } = await serviceWith(PATHS);
  const warningsOn = async (count) => (await upload(CLEAN.replace('1234567', count))).warnings;
  expect(await warningsOn('1.23E+06')).toEqual([expect.stringContaining('may be rounded')]);
  expect(await warningsOn('1.234567E+06')).toEqual([]);
});
