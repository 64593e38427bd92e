import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ClusterList } from '../../src/contract/answers.js';
import { DEFAULT, startService } from '../support/service.js';
import { article, paragraph } from '../support/texts.js';

const SITE = 'https://site.example';

async function storing(pages) {
  const service = await startService();
  await service.store(pages);
  await service.settled();
  const get = (list, query) => service.call('GET', `${DEFAULT}/${list}?${new URLSearchParams(query)}`);

  /** Every item, by following `next`. */
  async function paged(list, query) {
    const { items, next } = await get(list, query);
    return next === null ? items : [...items, ...(await paged(list, { ...query, cursor: next }))];
  }
  return { ...service, get, paged };
}

describe('clusters', () => {
  /** The first is the primary, and each other has `extra` words more. */
  const family = (name, size, { extra = 0, views, title }) =>
    Array.from({ length: size }, (_, i) => ({
      id: `${name}${i || ''}`,
      url: `${SITE}/${name}${i || ''}`,
      text: `${article(`${name}1`, `${name}2`)}\n${i > 0 ? paragraph(`${name}-${i}`, extra) : ''}`,
      views: i === 0 ? views : 1,
      title: i === size - 1 ? title : undefined,
    }));
  const PAGES = [
    ...family('apple', 2, { extra: 10, views: 20, title: 'Crème fraîche' }),
    ...family('berry', 4, { extra: 20, views: 50, title: '100% juice' }),
    ...family('cherry', 3, { views: 90, title: 'Black juice' }),
  ];
  const primariesOf = (clusters) => clusters.map(({ primary }) => primary);

  test.each([
    ['size', ['berry', 'cherry', 'apple']],
    ['similarity', ['cherry', 'apple', 'berry']],
    ['traffic', ['cherry', 'berry', 'apple']],
    ['address', ['apple', 'berry', 'cherry']],
  ])('are sorted by %s, by cursor, by offset and in an export', async (sort, order) => {
    const { get, paged } = await storing(PAGES);
    expect(primariesOf(await paged('clusters', { sort, limit: 1 }))).toEqual(order);
    expect(primariesOf(await paged('clusters', { sort }))).toEqual(order);
    for (const offset of [0, 1, 2, 3, 99]) {
      const { items, total } = await get('clusters', { sort, offset });
      expect([primariesOf(items), total]).toEqual([order.slice(offset), 3]);
    }
    const rows = (await get('clusters', { sort, format: 'ndjson' })).trim().split('\n');
    expect(rows.map((row) => JSON.parse(row)).flatMap(({ id, primary }) => (primary ? id : []))).toEqual(order);
  });

  test('have the views of all their pages', async () => {
    const { items } = ClusterList.parse(await (await storing(PAGES)).get('clusters', { sort: 'address' }));
    expect(items.map(({ views }) => views)).toEqual([21, 53, 92]);
  });

  test.each([
    [{ minSize: 3 }, ['berry', 'cherry']],
    [{ minSize: 5 }, []],
    [{ search: 'CREME' }, ['apple']],
    [{ search: '/berry2' }, ['berry']],
    [{ search: 'juice', minSize: 4 }, ['berry']],
    [{ search: 'juice cherry' }, ['cherry']],
    [{ search: 'juice cherry1' }, []],
    [{ search: 'juice', resolved: true }, []],
    [{ search: '%' }, ['berry']],
    [{ search: '_' }, []],
    [{ search: ' ' }, ['berry', 'cherry', 'apple']],
  ])('filtered by %j are %j, in the list, its total and an export', async (query, wanted) => {
    const { get, clusters } = await storing(PAGES);
    const { items, total } = await get('clusters', query);
    expect([primariesOf(items), total]).toEqual([wanted, wanted.length]);
    expect((await clusters(new URLSearchParams(query))).map(([first]) => first)).toEqual(wanted.toSorted());
  });

  test('are found by a new title as soon as it is stored', async () => {
    const { get, store } = await storing(PAGES);
    expect((await get('clusters', { search: 'pie' })).total).toBe(0);
    await store([{ ...PAGES[0], title: 'Apple pie' }]);
    expect((await get('clusters', { search: 'pie' })).total).toBe(1);
  });
});

describe('pages', () => {
  const TITLES = ['100% wool', 'snake_case', "it's", 'a "quote"', 'back\\slash', 'a*b?', '[x] (y)', 'a+b&c=d', 'plain'];
  const PAGES = TITLES.map((title, i) => ({ id: `p${i}`, title, text: paragraph(i) }));
  const idsOf = (pages) => pages.map(({ id }) => id);

  test('are searched for text, in which no character has a meaning', async () => {
    const { paged } = await storing(PAGES);
    const search = fc.string({ unit: fc.constantFrom(...'%_\'"\\*?[]().+&=^$;a\0'), minLength: 1, maxLength: 2 });
    await fc.assert(
      fc.asyncProperty(search, async (text) => {
        const wanted = PAGES.filter(({ title }) => title.includes(text));
        expect(idsOf(await paged('pages', { search: text, limit: 2 }))).toEqual(idsOf(wanted));
      }),
      { numRuns: 100, examples: [['%'], ['_'], ["'"], ['"'], ['\\'], ['a'], ["'or'1'='1"]] },
    );
  });

  test('are searched to the end of a large collection', async () => {
    const pages = Array.from({ length: 2100 }, (_, i) => ({
      id: String(i).padStart(4, '0'),
      title: i % 1000 === 50 ? 'Needle' : 'Hay',
      text: 'Soon.',
    }));
    const { paged } = await storing(pages);
    for (const limit of [1, 10])
      expect(idsOf(await paged('pages', { search: 'needle', limit }))).toEqual(['0050', '1050', '2050']);
  });

  test('are found by any spelling of their URL, and by no part of it', async () => {
    const { paged } = await storing([
      { id: 'post', url: `${SITE}/café`, title: 'Coffee', text: paragraph(1) },
      { id: 'other', url: `${SITE}/café/`, text: paragraph(2) },
    ]);
    const found = async (query) => idsOf(await paged('pages', { ...query, limit: 1 }));
    expect(await found({ url: 'HTTPS://Site.example/caf%c3%a9#top' })).toEqual(['post']);
    expect(await found({ url: `${SITE}/caf` })).toEqual([]);
    expect(await found({ url: `${SITE}/café`, search: 'tea' })).toEqual([]);
    expect(await found({ search: 'café' })).toEqual(['other', 'post']);
  });
});

test.each([
  ['clusters', 'minSize=1'],
  ['clusters', 'sort=age'],
  ['clusters', 'offset=-1'],
  ['findings', 'offset=1.5'],
  ['pages', 'url=example'],
])('%s?%s is refused', async (list, query) => {
  expect(await (await startService()).send('GET', `${DEFAULT}/${list}?${query}`)).toMatchObject({
    status: 422,
    body: { detail: expect.stringContaining(query.split('=')[0]) },
  });
});
