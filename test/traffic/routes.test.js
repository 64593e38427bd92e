import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { TrafficResult } from '../../src/contract/traffic.js';
import { DEFAULT } from '../support/service.js';
import { paragraph } from '../support/texts.js';
import { SITE, logLine, logOf, serviceWith } from './support.js';

const METRICS = 'Clicks,Impressions,CTR,Position';
const EXPORT = `Top pages,${METRICS}\n${SITE}/a,5,50,10%,1.5\n${SITE}/b,1,50,2%,3\n`;
const bytes = (text) => Buffer.from(text, 'latin1');

const UNUSABLE = [
  ['is empty', '\n \n'],
  ['the Queries', `Top queries,${METRICS}\nshoes,5,50,10%,1\nexample.com/a,1,5,20%,2\nboots,1,4,25%,3`],
  ['the Dates', `Date,${METRICS}\n2026-05-01,5,50,10%,1`],
  ['header but no rows', `Top pages,${METRICS}\n`],
  ['no column of impressions', `Top pages,Clicks,Position\n${SITE}/a,5,7`],
  ['no clicks and impressions', `${SITE}/a\n${SITE}/b`],
  ['may be thousands', `Top pages;Clicks;Impressions\n${SITE}/a;1,000;2,000`],
  ['the whole ZIP or workbook', 'Filter,Value\nSearch type,Web\nDate,Last 3 months'],
  ['workbook that is cut short or damaged', bytes(`PK\x03\x04${'\x01'.repeat(3_000_000)}`)],
  ['such as .xls', bytes('\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1')],
  ['other than gzip', bytes('BZh91AY&SY')],
  ['cut short or damaged', gzipSync(EXPORT).subarray(0, 14)],
  ['HTML or XML', '<!DOCTYPE html>\n<title>Sign in</title>'],
  ['is JSON', '{\n"rows": []\n}'],
  ['error log', '2026/01/01 00:00:00 [error] 7#7: *1 open() failed, request: "GET /a HTTP/1.1"\n'],
  ['error log', '[Thu Jan 01 00:00:00.123456 2026] [core:error] [pid 7] AH00126: Invalid URI\n'],
  [
    'line 3 has no valid "sc-status"',
    '#Version: 1.0\n#Fields: date time cs-method cs-uri-stem\n2026-01-01 00:00:00 GET /a\n',
  ],
  ['without its #Fields line', '2026-01-01 00:00:00 192.0.2.1 GET /a - 443 200\n'],
  ['--data-binary', '#Version: 1.0#Fields: date time cs-method2026-01-01 00:00:00 GET'],
  ['unknown format', '2026-01-01 GET /a 200 512\n'],
  ['--data-binary', EXPORT.replaceAll('\n', '')],
  ['--data-binary', logOf([{}, {}]).replaceAll('\n', '')],
];

test('an unusable file is refused with its cause, and changes nothing', async () => {
  const { upload, post, send, searched } = await serviceWith(['/a']);
  await upload(EXPORT);
  const before = await searched();
  for (const [cause, file] of UNUSABLE)
    expect.soft(await post(file)).toMatchObject({ status: 422, body: { detail: expect.stringContaining(cause) } });
  expect(await searched()).toEqual(before);
  expect((await send('POST', '/v1/collections/new/traffic', 'rubbish')).status).toBe(422);
  expect((await send('GET', '/v1/collections/new')).status).toBe(404);
});

test.each(['text/csv', 'text/plain', 'application/gzip', 'application/x-www-form-urlencoded'])(
  'the content tells the kind, also under the type %s',
  async (type) => {
    const { upload } = await serviceWith(['/a']);
    expect(TrafficResult.strict().parse(await upload(EXPORT, '', type))).toMatchObject({ kind: 'export', matched: 1 });
    expect(await upload(gzipSync(logLine()), '', type)).toMatchObject({ kind: 'log', matched: 1 });
  },
);

test('a body with Content-Encoding: gzip is read', async () => {
  const { call } = await serviceWith(['/a']);
  const result = await call('POST', `${DEFAULT}/traffic`, gzipSync(EXPORT), { 'content-encoding': 'gzip' });
  expect(result).toMatchObject({ matched: 1, unmatched: 1 });
});

test('exports and logs keep their own figures, and after clearing a log counts anew', async () => {
  const { upload, stored, send } = await serviceWith(['/a']);
  for (const file of [logLine(), EXPORT, logLine({ second: 1 })]) await upload(file);
  expect(await stored('views', 'clicks')).toEqual({ '/a': [2, 5], '/b': [0, 1] });
  expect((await send('DELETE', `${DEFAULT}/traffic`)).status).toBe(204);
  await upload(logLine());
  expect(await stored('views', 'clicks')).toEqual({ '/a': [1, null] });
});

test('an import creates its collection, and clearing does not', async () => {
  const { send } = await serviceWith([]);
  expect((await send('DELETE', '/v1/collections/new/traffic')).status).toBe(404);
  const { body } = await send('POST', '/v1/collections/new/traffic', logLine());
  expect(body).toMatchObject({ unmatched: 1, warnings: [expect.stringContaining('has no URLs')] });
  expect((await send('GET', '/v1/collections/new')).status).toBe(200);
});

test.each(['', 'a b', 'example.com/blog', 'ftp://example.com'])('site=%s is refused', async (site) => {
  const { post } = await serviceWith([]);
  const { status, body } = await post(logLine(), `?site=${encodeURIComponent(site)}`);
  expect({ status, detail: body.detail }).toEqual({ status: 422, detail: expect.stringMatching(/^site: /) });
});

test('errors are listed up to 100, and all are counted', async () => {
  const { upload } = await serviceWith(['/a']);
  const { errors, failed } = await upload(logLine() + 'rubbish\n'.repeat(500));
  expect([errors.length, failed]).toEqual([100, 500]);
});

test('a path finds its page whether its accents are composed or apart, and its own form first', async () => {
  const [joined, apart] = ['%C3%A9', 'e%CC%81'];
  const { upload, stored } = await serviceWith([`/a${joined}`, `/b${apart}`, `/c${joined}`, `/c${apart}`]);
  const paths = [`/a${apart}`, `/b${joined}?utm_source=mail`, `/c${apart}`];
  await upload(logOf([...paths, '/ae\u0301'].map((path) => ({ path }))));
  await upload(`Top pages,Clicks,Impressions\n${paths.map((path) => `${SITE}${path},3,9\n`).join('')}`);
  expect(await stored('views', 'clicks')).toEqual({
    [`/a${joined}`]: [2, 3],
    [`/b${apart}`]: [1, 3],
    [`/c${apart}`]: [1, 3],
  });
});

test.each([`${SITE}/`, 'sc-domain:example.com'])("a bulk export of %s credits each row's own page", async (site) => {
  const { upload, post, searched } = await serviceWith(['/', '/a', '/b']);
  const header = 'data_date,site_url,url,query,is_anonymized_query,is_anonymized_discover,country,search_type,device';
  const row = (url, query, figures) => `2026-05-01,${site},${url},${query},${!query},${!url},usa,WEB,MOBILE,${figures}`;
  const rows = [
    row(`${SITE}/a`, 'hats', '50,5,70'),
    row(`${SITE}/a`, '', '10,1,12'),
    row(`${SITE}/b`, `${SITE}/typed`, '7,2,3'),
    row('', '', '9,9,0'),
  ];
  const { errors } = await upload([`${header},impressions,clicks,sum_position`, ...rows].join('\n'));
  expect([errors, await searched()]).toEqual([[], { '/a': [6, 60], '/b': [2, 7] }]);
  const bySite = `data_date,site_url,query,impressions,clicks,sum_top_position\n2026-05-01,${site},hats,50,5,70`;
  expect((await post(bySite)).body.detail).toContain('searchdata_url_impression');
});

test('the pages that an export of 1,000 rows lacks have unknown clicks, and not none', async () => {
  const { store, upload, call } = await serviceWith([]);
  await store(['/a', '/a-long-address'].map((path) => ({ url: SITE + path, text: paragraph(1) })));
  const rows = Array.from({ length: 999 }, (_, i) => `${SITE}/${i},${2000 - i},10000`);
  const { warnings } = await upload(
    ['Top pages,Clicks,Impressions', ...rows, `${SITE}/a-long-address,40,900`].join('\n'),
  );
  expect(warnings).toEqual([expect.stringContaining('1,000 rows')]);
  await upload(`Top pages,Clicks,Impressions\n${SITE}/folder/page,0,10`);
  const copy = '/v1/collections/copy';
  await call('POST', `${copy}/import`, await call('GET', `${DEFAULT}/export`), {
    'content-type': 'application/x-ndjson',
  });
  expect((await call('GET', `${copy}/clusters`)).items[0].primaryBy).not.toBe('traffic');
  expect((await call('GET', `${DEFAULT}/clusters`)).items[0].primaryBy).not.toBe('traffic');
  expect((await call('GET', `${DEFAULT}/urls`)).items.find(({ url }) => url === `${SITE}/a`)).toMatchObject({
    clicks: null,
    viewsAtMost: 40,
  });
});
