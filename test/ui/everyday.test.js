// What goes wrong in everyday use: stale links, ended sign-ins, and forms that are sent again.
import { expect, test } from 'vitest';
import { portions } from '../../src/ui/wording.js';
import { DEFAULT, startService } from '../support/service.js';
import { pageOf, startListedSite } from '../support/site.js';
import { article } from '../support/texts.js';
import { attributesOf, elementsOf, signedIn, visitorOf } from '../support/visitor.js';

const OWNER_KEY = 'owner-secret';
const DRAFT = 'A draft of <b>many</b> hours.';

async function setUp(pages = [article(1), article(1)]) {
  const service = await startService();
  await service.store(pages.map((text, i) => ({ id: `page-${i}`, text })));
  return { ...service, visitor: visitorOf(service.url) };
}

async function holding(rest) {
  const { url, call } = await startService({ keys: [OWNER_KEY] });
  const { key } = await call('POST', '/v1/keys', { name: 'k', ...rest }, { authorization: `Bearer ${OWNER_KEY}` });
  return signedIn(url, key);
}

const fieldsOf = (html) =>
  Object.fromEntries(elementsOf(html, '<input>').map(({ attribs }) => [attribs.name, attribs]));

test('a draft is given back when its visitor is signed out, over the rate limit, or in no collection', async () => {
  const [limited, usual] = await Promise.all(
    [1, 600].map((rateLimit) => holding({ access: { '*': 'check' }, rateLimit })),
  );
  const send = (visitor, collection) => visitor.post(`/c/${collection}/check`, 'check', { text: DRAFT });
  const pages = [await send(limited, 'default'), await send(usual, 'typo')];
  usual.cookie = '';
  pages.push(await send(usual, 'default'));
  expect(pages.map(({ status, text }) => [status, text.includes(DRAFT)])).toEqual(
    [429, 404, 403].map((n) => [n, true]),
  );
});

test('a draft is given back when its source is gone', async () => {
  const { visitor } = await setUp();
  const { status, text } = await visitor.post('/c/default/compare', 'draft', { text: DRAFT, source: 'gone' });
  expect([status, text]).toEqual([404, expect.stringContaining(DRAFT)]);
});

test('the chosen format stays chosen for the next check', async () => {
  const { html } = await (await setUp()).visitor.post('/c/default/check', 'check', { text: DRAFT, format: 'text' });
  expect(elementsOf(html, 'selected').map(({ attribs }) => attribs.value)).toEqual(['text']);
});

test('a key over its rate limit can still sign out', async () => {
  const visitor = await holding({ access: { '*': 'check' }, rateLimit: 1 });
  expect([(await visitor.get('/')).status, (await visitor.get('/sign-in')).status]).toEqual([429, 200]);
  await visitor.post('/sign-in', 'sign-out');
  expect(visitor.cookie).toBe('');
});

test('a key that may only check is led to the view that it may see', async () => {
  const { status, html } = await (await holding({ access: { '*': 'check' } })).get('/c/default');
  expect([status, attributesOf(html, 'href').at(-1)]).toEqual([403, '../c/default/check']);
});

test.each([
  ['/c/default/clusters?page=9&sort=address', '/c/default/clusters?sort=address'],
  ['/c/default/findings?page=2', '/c/default/findings'],
  ['/c/default/?threshold=0.5', '/c/default?threshold=0.5'],
])('%s leads to %s', async (asked, to) => {
  expect((await (await setUp()).visitor.read(asked)).to).toBe(to);
});

test.each(['threshold=0.1', 'resolved=x'])('a link with %s offers the view without it', async (query) => {
  const { status, text, html } = await (await setUp()).visitor.read(`/c/default/clusters?${query}&search=a`);
  expect([status, text]).toEqual([422, expect.stringContaining('This link is not valid')]);
  expect(attributesOf(html, 'href').at(-1)).toBe('../../c/default/clusters?search=a');
});

test('a cluster that is no more leads to those that are', async () => {
  const { status, html } = await (await setUp()).visitor.read('/c/default/clusters/0123456789abcdef');
  expect([status, attributesOf(html, 'href').at(-1)]).toEqual([404, '../../../c/default/clusters']);
});

test('the range of a large cluster says which pages it covers', async () => {
  const { text } = await (await setUp(Array(101).fill(article(1)))).visitor.read('/c/default/clusters');
  expect(text).toContain('100% in the first 100');
});

test('the histogram has a band from the threshold', async () => {
  const { call } = await setUp([article(1, 2, 3), article(1, 2, 4)]);
  const { similarity } = await call('GET', `${DEFAULT}/overview?threshold=0.65`);
  expect(similarity.slice(5, 8)).toEqual([0.6, 0.65, 0.7].map((from) => ({ from, pages: from === 0.65 ? 2 : 0 })));
});

test('a scan that was cut short is named in the overview and the report, and is repeated with its options', async () => {
  const site = await startListedSite({ '/a': pageOf(1), '/b': pageOf(2), '/c': pageOf(3) });
  const { visitor, scan } = await setUp();
  const { id } = await scan({ url: site.origin, maxPages: 2, concurrency: 1 });
  for (const path of ['', '/exports/report.html'])
    expect((await visitor.read(`/c/default${path}`)).text).toContain('The last scan was limited to 2 pages');
  const { maxPages, concurrency } = fieldsOf((await visitor.get(`/c/default/scans?like=${id}`)).html);
  expect([maxPages.value, concurrency.value]).toEqual(['2', '1']);
  await scan({ url: site.origin, maxPages: 3 });
  expect((await visitor.read('/c/default')).text).not.toContain('may be missing');
});

test('the form of a watch holds its options, and none of its secrets', async () => {
  const [{ visitor, call }, site] = [await setUp(), await startListedSite({})];
  const options = { concurrency: 1, ignoreRobots: true, userAgent: 'audit', headers: { 'x-pass': 'a-secret' } };
  await call('PUT', `${DEFAULT}/watch`, { url: site.origin, ...options });
  const { html } = await visitor.read('/c/default/watch');
  expect(fieldsOf(html)).toMatchObject({
    concurrency: { value: '1' },
    ignoreRobots: { checked: '' },
    userAgent: { value: 'audit' },
  });
  expect(html).not.toContain('a-secret');
});

test('a selector on trial says how much it changes', async () => {
  const { visitor, store } = await setUp();
  await store([{ id: 'page', html: pageOf(1) }]);
  const tried = async (selector) => (await visitor.read(`/c/default/page?id=page&selector=${selector}`)).text;
  expect(await tried('.nothing')).toContain('changes nothing on this page');
  expect(await tried('main+p')).toContain('changes 2 blocks');
});

test('the robots.txt tester names the address that it cannot use', async () => {
  const { text } = await (await setUp()).visitor.post('/robots', 'test', { robots: '', url: '/fine\nnot an address' });
  expect(text).toContain('“not an address”');
});

test.each([
  [
    [1, 1, 1],
    ['34%', '33%', '33%'],
  ],
  [
    [285, 675, 40],
    ['29%', '67%', '4%'],
  ],
  [
    [0, 0, 0],
    ['0%', '0%', '0%'],
  ],
])('the parts %j add up as %j', (parts, shares) => expect(portions(parts)).toEqual(shares));
