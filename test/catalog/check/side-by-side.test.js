import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SideBySide } from '../../../src/contract/evidence.js';
import { DEFAULT, startService } from '../../support/service.js';
import { sized } from '../../support/soak.js';
import { ORCHARD, article, paragraph, words } from '../../support/texts.js';

const ROUTE = `${DEFAULT}/side-by-side`;
const at = (id, text) => ({ id, url: `https://shop.example/${id}`, text, lang: 'en' });
const textsOf = (side, kind) => side[kind].map(({ start, end }) => side.text.slice(start, end));

async function setUp(pages = []) {
  const service = await startService();
  if (pages.length > 0) await service.store(pages);
  await service.settled();
  const sides = async (a, b, query = '') => SideBySide.parse(await service.call('POST', `${ROUTE}?${query}`, { a, b }));
  return { ...service, sides };
}

test('each side has the shared passage and the changed word at its own offsets', async () => {
  const [text, word] = [paragraph(1), words(1, 60)[30]];
  const edited = text.replace(word, 'changed');
  const { a, b } = await (await setUp()).sides({ text: `😀 ${paragraph(2)}\n${text}` }, { html: `<p>${edited}</p>` });
  expect([textsOf(a, 'shared'), textsOf(a, 'changed')]).toEqual([[text], [word]]);
  expect([textsOf(b, 'shared'), textsOf(b, 'changed')]).toEqual([[edited], ['changed']]);
});

test('a stored page is named by its id or any spelling of its URL, and a sent one is not stored', async () => {
  const { sides, call } = await setUp([{ ...at('7', article(1)), views: 3 }]);
  for (const name of ['7', 7, 'HTTPS://Shop.example:443/7#top']) {
    expect(await sides(name, at('draft', article(1)))).toMatchObject({
      a: { id: '7', url: 'https://shop.example/7', views: 3 },
      b: { id: null, url: 'https://shop.example/draft' },
      comparison: { relation: 'exact' },
    });
  }
  expect((await call('GET', DEFAULT)).pages).toBe(1);
});

test('the site’s template is marked in stored and sent pages, and is not shared', async () => {
  const { sides } = await setUp([1, 2, 3, 4, 5].map((seed) => at(`p${seed}`, article(seed, 'terms'))));
  const { a, b, comparison } = await sides('p1', at('draft', article('terms', 9)));
  for (const side of [a, b])
    expect([textsOf(side, 'template'), side.shared]).toEqual([[words('terms', 60).join(' ')], []]);
  expect(comparison.similarity).toBe(0);
});

test('the collection’s rule judges, unless the query has another', async () => {
  const { sides, call } = await setUp([at('a', article(1, 2)), at('b', article(1, 3))]);
  const isDuplicate = async (query) => (await sides('a', 'b', query)).comparison.duplicate;
  expect([await isDuplicate(), await isDuplicate('threshold=0.4')]).toEqual([false, true]);
  await call('PUT', DEFAULT, { settings: { threshold: 0.4 } });
  expect([await isDuplicate(), await isDuplicate('threshold=0.9')]).toEqual([true, false]);
});

test('marks are in order and within the text, and swapping the pages swaps them', async () => {
  const { sides } = await setUp();
  const chinese = Array.from({ length: 70 }, (_, i) => String.fromCharCode(0x4e00 + i)).join('');
  const part = fc.constantFrom(...ORCHARD, ORCHARD[0].replace('pears', 'plums'), chinese, '😀', 'ﬁn İ', ' ', '\n', '.');
  const page = fc.array(part, { maxLength: 8 }).map((parts) => ({ text: `Notes ${parts.join('')}` }));
  await fc.assert(
    fc.asyncProperty(page, page, async (first, second) => {
      const { a, b } = await sides(first, second);
      for (const side of [a, b]) {
        for (const kind of ['shared', 'changed', 'template', 'segmentPlaces']) {
          const edges = [0, ...side[kind].flatMap(({ start, end }) => [start, end]), side.text.length];
          expect(edges).toEqual(edges.toSorted((x, y) => x - y));
          expect(textsOf(side, kind).filter((text) => text === '' || !text.isWellFormed())).toEqual([]);
        }
        expect(side.segmentPlaces).toHaveLength(side.segments.length);
      }
      expect(await sides(second, first)).toMatchObject({ a: b, b: a });
    }),
    { numRuns: sized(12, 40) },
  );
});

test('a check key may compare two sent texts, and learns nothing of a stored page', async () => {
  const { call, send } = await setUp([at('secret', article(1))]);
  const { key } = await call('POST', '/v1/keys', { name: 'editor', access: { default: 'check' } });
  const ask = (a, b) => send('POST', ROUTE, { a, b }, { authorization: `Bearer ${key}` });
  const sent = at('secret', article(2));
  expect(await ask(sent, sent)).toMatchObject({ status: 200, body: { a: { text: article(2) } } });
  const refusals = [await ask('secret', sent), await ask(sent, sent.url), await ask(7, sent), await ask('none', sent)];
  expect(refusals.map(({ body }) => body)).toEqual(Array(4).fill({ ...refusals[0].body, code: 'forbidden' }));
});

test.each([
  [{ a: 'typo', b: { text: 'a' } }, 'page_not_found', 'typo'],
  [{ a: { text: 'a' } }, 'invalid_request', 'b: must be a page'],
  [{ a: { title: 'No text' }, b: { text: 'a' } }, 'invalid_request', 'html'],
  [{ a: { text: 'a', url: 'ftp://a' }, b: { text: 'a' } }, 'invalid_request', 'a.url'],
  [{ a: { text: '%PDF-1.7\n\0\0\0\u0001\u0002' }, b: { text: 'a' } }, 'not_text', 'binary'],
])('%j is refused', async (body, code, cause) => {
  expect((await (await setUp()).send('POST', ROUTE, body)).body).toMatchObject({
    code,
    detail: expect.stringContaining(cause),
  });
});
