import { expect, test } from 'vitest';
import { DEFAULT } from '../support/service.js';
import { startListedSite } from '../support/site.js';
import { canonical, html, startAdviser, storing } from './support.js';

const urlsOf = ({ items }) => items.map(({ urls }) => urls);

test('findings follow the rule of the query, and the next call is by the collection’s again', async () => {
  const { report } = await storing({ '/a': html([1, 2]), '/b': html([1, 3]) });
  const totals = [];
  for (const query of ['', 'threshold=0.4', '', 'threshold=0.4&method=keywordSet'])
    totals.push((await report(`kind=duplicate&${query}`)).total);
  expect(totals).toEqual([0, 1, 0, 0]);
});

test('an offset passes over findings of the kind asked for, and a cursor goes on from there', async () => {
  const stubs = Object.fromEntries(['One', 'Two', 'Six', 'Ten'].map((word) => [`/${word}`, html([word])]));
  const { call } = await storing({ ...stubs, '/a': html([1]), '/a/': html([1]) });
  const thin = (query) => call('GET', `${DEFAULT}/findings?kind=thin&${query}`);
  const [{ items }, second] = [await thin(''), await thin('offset=1&limit=1')];
  expect(second).toMatchObject({ items: [items[1]], total: 4 });
  expect((await thin(`cursor=${second.next}`)).items).toEqual(items.slice(2));
  expect(await thin('offset=4')).toMatchObject({ items: [], next: null, total: 4 });
});

test('the findings of a scan name no page outside it, as a copy, a source or a fault', async () => {
  const site = await startListedSite({
    '/a': html([1], { links: ['/a-copy', '/b', '/mix'] }),
    '/a-copy': html([1], { links: ['/a'] }),
    '/b': html([2]),
    '/mix': html([3, 4, 5]),
  });
  const adviser = await startAdviser(site.origin);
  const dated = (text) => ({ html: html(text), publishedAt: '2020-01-01' });
  await adviser.put({
    'https://other.example/one': html([1]),
    'https://other.example/two': html([2]),
    'https://other.example/first': dated([3, 13, 23]),
    'https://other.example/second': dated([4, 14, 24]),
    'https://other.example/stub': html(['Soon.']),
    'https://other.example/lost': html([6], { head: canonical('/unread') }),
  });
  const { id } = await adviser.scan({ url: site.sitemap });
  await adviser.settled();
  expect((await adviser.report()).counts).toMatchObject({ duplicate: 3, stitched: 1, thin: 1 });
  const scanned = await adviser.report(`scan=${id}`);
  expect(urlsOf(scanned)).toEqual([['/a', '/a-copy']]);
  expect(JSON.stringify(scanned)).not.toContain('other.example');
  expect(await adviser.call('GET', `${DEFAULT}/findings?scan=${id}&format=csv`)).not.toContain('other.example');
});

test('the findings of an unknown scan are not found', async () => {
  expect((await (await startAdviser()).send('GET', `${DEFAULT}/findings?scan=none`)).body.code).toBe('scan_not_found');
});
