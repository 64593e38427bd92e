import { expect, test } from 'vitest';
import { DEFAULT } from '../support/service.js';
import { SITE, html, startAdviser, storing } from './support.js';

const pair = (path, seed, options) => ({ [path]: html([seed], options), [`${path}-copy`]: html([seed], options) });

test('findings are ranked by link rank, and by traffic once there is some', async () => {
  const adviser = await storing({ ...pair('/a', 1), ...pair('/b', 2), '/c': html([3], { links: ['/b'] }) });
  const order = async () => (await adviser.urls()).map(([first]) => first);
  expect(await order()).toEqual(['/b', '/a']);
  await adviser.log({ '/a': { views: 70 }, '/a-copy': { views: 30 }, '/b': { views: 5 } });
  expect(await order()).toEqual(['/a', '/b']);
  expect((await adviser.findings()).map(({ views }) => views)).toEqual([100, 5]);
});

test('paging gives each finding once, though one is fixed on the way', async () => {
  const adviser = await storing(
    Object.assign({ '/stub': html(['Soon.']) }, ...[1, 2, 3, 4, 5].map((seed) => pair(`/p${seed}`, seed))),
  );
  const all = (await adviser.call('GET', `${DEFAULT}/findings`)).items;
  expect(await adviser.list(`${DEFAULT}/findings`, 2)).toEqual(all);
  expect(await adviser.report('kind=thin')).toMatchObject({ total: 1, counts: { duplicate: 5, thin: 1, orphan: 0 } });
  const { next } = await adviser.call('GET', `${DEFAULT}/findings?limit=2`);
  await adviser.put({ [all[0].urls[1]]: html([9]) });
  const rest = await adviser.call('GET', `${DEFAULT}/findings?cursor=${next}`);
  expect(rest.items.map(({ id }) => id)).toEqual(all.slice(2).map(({ id }) => id));
});

test('the exports have every finding, and a spreadsheet runs none of their text', async () => {
  const adviser = await startAdviser();
  await adviser.store(['=1+1', '@sum;x'].map((id) => ({ id, html: html([1]) })));
  const { items } = await adviser.call('GET', `${DEFAULT}/findings`);
  expect(await adviser.call('GET', `${DEFAULT}/findings?format=ndjson`)).toBe(
    `${JSON.stringify({ ...items[0], omittedPairs: undefined })}\n`,
  );
  const rows = (await adviser.call('GET', `${DEFAULT}/findings?format=csv`)).split('\r\n');
  expect(rows.map((row) => row.split(',').slice(1, 6).join())).toEqual([
    'kind,url,role,cause,cure',
    "duplicate,'=1+1,keep,copy,rewrite",
    'duplicate,"\'@sum;x",fix,copy,rewrite',
    '',
  ]);
  expect(await adviser.call('GET', `${DEFAULT}/findings?format=ndjson&kind=thin`)).toBe('');
});

test('a finding lists 1,000 of its pages, and the exports have them all', async () => {
  const adviser = await startAdviser();
  await adviser.store(
    Array.from({ length: 1003 }, (_, i) => ({ url: `${SITE}/p${i}`, text: html([1]).replace(/<.*?>/g, '') })),
  );
  const [{ urls, omittedUrls, pairs, omittedPairs }] = await adviser.findings();
  expect([urls.length, omittedUrls, pairs.length, omittedPairs]).toEqual([1000, 3, 1000, 2]);
  expect((await adviser.call('GET', `${DEFAULT}/findings?format=csv`)).match(/,fix,/g)).toHaveLength(1002);
  expect(await adviser.call('GET', `${DEFAULT}/redirects?format=_redirects&cures=all`)).toContain(
    '1002 written, 0 left out',
  );
});

test('calls share one audit until the pages or the settings change', async () => {
  let audits = 0;
  const adviser = await startAdviser(SITE, {
    trace: (sql) => (audits += Number(/^select[^]*from "overlap/i.test(sql))),
  });
  await adviser.put({ '/a': html([1, 2, 3, 4]), '/b': html([1, 2, 3, 4, 5]) });
  const reports = await Promise.all([1, 2, 3, 4, 5, 6].map(() => adviser.report()));
  expect([audits, ...reports.map(({ total }) => total)]).toEqual([1, 1, 1, 1, 1, 1, 1]);
  await adviser.call('PUT', DEFAULT, { settings: { threshold: 0.99 } });
  expect(await adviser.findings()).toEqual([]);
});

test.each([
  [`${DEFAULT}/findings?kind=slow`, 422, 'kind'],
  [`${DEFAULT}/findings?cursor=x`, 422, 'cursor'],
  [`${DEFAULT}/redirects`, 422, 'format'],
  [`${DEFAULT}/redirects?format=nginx&cures=some`, 422, 'cures'],
  ['/v1/collections/typo/findings', 404, 'typo'],
  ['/v1/collections/typo/redirects?format=nginx', 404, 'typo'],
])('%s is refused', async (path, status, cause) => {
  expect(await (await startAdviser()).send('GET', path)).toMatchObject({
    status,
    body: { detail: expect.stringContaining(cause) },
  });
});
