import { expect, test } from 'vitest';
import { writableCollection } from '../../../src/catalog/collections.js';
import { changePages } from '../../../src/catalog/ingest/commit.js';
import { prepareInBulk } from '../../../src/catalog/ingest/prepare.js';
import { execute } from '../../support/database.js';
import { DEFAULT, startService } from '../../support/service.js';
import { article } from '../../support/texts.js';

const SITE = 'https://site.example/';
const NOINDEX = '<meta name="robots" content="noindex">';
const canonical = (path) => `<link rel="canonical" href="/${path}">`;
const VERSIONS = ['en-us', 'en-gb'].map((lang) => `<link rel="alternate" hreflang="${lang}" href="/${lang}">`).join('');

const page = (id, topic, head = '') => ({
  id,
  url: SITE + id,
  html: `<html><head>${head}</head><body><p>${article(`${topic}1`, `${topic}2`)}</p></body></html>`,
});

const verdicts = ({ items }) =>
  Object.fromEntries(items.map(({ primary, resolved, resolvedBy }) => [primary, resolved && resolvedBy]));

test('clusters are marked, and lists and exports filtered', async () => {
  const { store, call, send, clusters, list } = await startService();
  await store([
    ...[page('a', 'a'), { ...page('a2', 'a'), title: '=1\n+1' }],
    ...[page('b', 'b', canonical('b-long')), page('b-long', 'b')],
    ...[page('c', 'c', NOINDEX), page('c-long', 'c')],
    ...[page('en-us', 'd', VERSIONS), page('en-gb', 'd', VERSIONS), page('d', 'd', canonical('en-us'))],
    ...[page('e', 'e', canonical('elsewhere')), page('e2', 'e', canonical('elsewhere'))],
    ...[page('f', 'f', canonical('c')), page('f2', 'f', canonical('c'))],
  ]);
  expect(verdicts(await call('GET', `${DEFAULT}/clusters`))).toEqual({
    a: false,
    'b-long': ['canonical'],
    'c-long': ['noindex'],
    'en-us': ['canonical', 'hreflang'],
    e: ['canonical'],
    f: false,
  });
  expect(await list(`${DEFAULT}/clusters`, 2)).toHaveLength(6);
  const first = await call('GET', `${DEFAULT}/clusters?resolved=false&limit=1`);
  const second = await call('GET', `${DEFAULT}/clusters?resolved=false&limit=1&cursor=${first.next}`);
  expect(second).toMatchObject({ total: 2, resolvedClusters: 4, next: null });
  expect({ ...verdicts(first), ...verdicts(second) }).toEqual({ a: false, f: false });
  expect((await clusters('resolved=false')).flat()).toEqual(['a', 'a2', 'f', 'f2']);
  const csv = await call('GET', `${DEFAULT}/clusters?format=csv`);
  expect(csv).toContain(`,b,${SITE}b,false,1,true,${SITE}b-long,false,\r\n`);
  expect(csv).toContain(`,false,,false,"'=1\n+1"\r\n`);
  expect((await send('GET', `${DEFAULT}/clusters?resolved=maybe`)).status).toBe(422);
});

test.each([
  [canonical('en-us'), ['canonical']],
  [NOINDEX, ['noindex']],
  [VERSIONS, ['hreflang']],
])('adding only %s is an update, and resolves the cluster', async (head, resolvedBy) => {
  const { store, call } = await startService();
  const resolvers = async () => (await call('GET', `${DEFAULT}/clusters`)).items[0].resolvedBy;
  await store([page('en-us', 'a', VERSIONS), page('en-gb', 'a')]);
  expect(await resolvers()).toEqual([]);
  expect(await store([page('en-gb', 'a', head)])).toMatchObject({ updated: 1 });
  expect(await resolvers()).toEqual(resolvedBy);
  expect(await store([page('en-gb', 'a', head)])).toMatchObject({ unchanged: 1 });
});

test('an analysis resolves links against the URL that was sent', async () => {
  const { call } = await startService();
  const analysis = await call('POST', '/v1/analyze', page('a', 'a', canonical('b')));
  expect(analysis).toMatchObject({ canonical: `${SITE}b`, noindex: false, hreflang: [] });
});

test.each([true, false])('tags and headers survive reindexing, with keepHtml %s', async (keepHtml) => {
  const { catalog, call, settled } = await startService();
  await call('PUT', DEFAULT, { settings: { keepHtml } });
  const { id, url, html } = page('a', 'a', VERSIONS);
  const headers = { link: ['</b>; rel=canonical'], robotsTag: ['noindex'] };
  const submission = { id, url, publishedAt: null, views: null, source: { content: html, format: 'html', headers } };
  const [prepared] = await prepareInBulk(catalog, 'default', [submission]);
  await changePages(catalog, 'default', writableCollection, (pages) => pages.store(prepared));
  await call('PUT', DEFAULT, { settings: { keepHtml, keywordCount: 3 } });
  await settled();
  const stored = await call('GET', `${DEFAULT}/pages/a`);
  expect(stored.keywords).toHaveLength(3);
  expect(stored).toMatchObject({
    canonical: `${SITE}b`,
    noindex: true,
    hreflang: ['en-us', 'en-gb'].map((lang) => ({ lang, url: SITE + lang })),
  });
});

test('pages of an earlier version gain them from their HTML', async () => {
  const { store, stop, file } = await startService();
  await store([page('a', 'a', canonical('b')), page('b', 'a')]);
  await stop();
  await execute(file, "UPDATE collections SET method_version = 2; UPDATE pages SET canonical = NULL, digest = 'old'");
  const { call, settled } = await startService({ file });
  await settled();
  expect(verdicts(await call('GET', `${DEFAULT}/clusters`))).toEqual({ b: ['canonical'] });
});
