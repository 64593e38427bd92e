import { expect, test } from 'vitest';
import { DEFAULT } from '../support/service.js';
import { paragraph } from '../support/texts.js';
import { canonical, startAdviser } from './support.js';

const MB = 1024 * 1024;
const ballast = (megabytes) => `<script>${'é'.repeat((megabytes * MB) / 2)}</script>`;
const text = (seed) => `<main><p>${paragraph(seed)}</p></main>`;
const LINK = '<footer><a href="/b">More</a></footer>';

test.each([true, false])('what lies past 2 MB is told, and outlasts the original; keepHtml is %s', async (keepHtml) => {
  const adviser = await startAdviser();
  await adviser.call('PUT', DEFAULT, { settings: { keepHtml } });
  const harmless = text(1) + LINK + ballast(2);
  await adviser.put({
    '/harmless': harmless,
    '/links-1': text(2) + ballast(2) + LINK,
    '/links-2': text(3) + ballast(2) + LINK,
    '/all': ballast(2) + canonical('/all') + text(4) + LINK,
    '/small': ballast(1.5) + text(5),
  });
  const cutsOf = (items) => items.map(({ urls, cut }) => [urls.map((url) => url.split('/').at(-1)).sort(), cut]).sort();
  const expected = [
    [['all'], ['text', 'canonical', 'links']],
    [['harmless'], []],
    [['links-1', 'links-2'], ['links']],
  ];
  const found = await adviser.findings('over-2mb');
  expect(cutsOf(found)).toEqual(expected);
  expect(found.at(-1)).toMatchObject({
    bytes: Buffer.byteLength(harmless),
    advice: expect.stringContaining('none of them is lost'),
  });

  await adviser.call('PUT', DEFAULT, { settings: { keywordCount: 5 } });
  await adviser.settled();
  const file = await adviser.call('GET', `${DEFAULT}/export`);
  await adviser.call('POST', '/v1/collections/copy/import', file, { 'content-type': 'application/x-ndjson' });
  expect(cutsOf((await adviser.call('GET', '/v1/collections/copy/findings?kind=over-2mb')).items)).toEqual(expected);
});

test('a page over 15 MB has that finding alone', async () => {
  const adviser = await startAdviser();
  await adviser.put({ '/huge': text(1) + ballast(15) });
  expect((await adviser.report()).counts).toMatchObject({ 'over-2mb': 0, 'over-15mb': 1 });
  expect((await adviser.findings('over-15mb'))[0].advice).toContain('first 2 MB');
});
