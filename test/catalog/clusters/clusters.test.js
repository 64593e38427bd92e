import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/contract/settings.js';
import { comparable } from '../../../src/core/match/comparable.js';
import { compare } from '../../../src/core/match/compare.js';
import { METHODS } from '../../../src/core/match/methods.js';
import { MOST_PAGES_IF_RARE } from '../../../src/store/fingerprints.js';
import { DEFAULT, groupsByAllPairs, sortedGroups, startService } from '../../support/service.js';
import { sized } from '../../support/soak.js';
import { analysisOf, article, paragraph } from '../../support/texts.js';

const page = (id, ...seeds) => ({ id, text: article(...seeds), lang: 'en' });

test('after any stores, updates and deletes, clusters are those of comparing all pairs', async () => {
  const { call, send, clusters } = await startService();
  const step = fc.record({
    id: fc.constantFrom(...'abcdefgh'),
    url: fc.option(fc.constantFrom('https://a.example/1', 'https://a.example/2'), { freq: 2 }),
    seeds: fc.option(fc.array(fc.nat(4), { maxLength: 4 })),
  });
  const rules = [
    ...METHODS.map((method) => ({ method })),
    { threshold: 0.2 },
    { threshold: 0.9 },
    { method: 'segments', minSegments: 1 },
  ];
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 20, size: 'max' }), async (steps) => {
      await call('DELETE', DEFAULT);
      const model = new Map();
      for (const { id, url, seeds } of steps) {
        if (seeds === null) {
          expect((await send('DELETE', `${DEFAULT}/pages/${id}`)).status).toBe(model.delete(id) ? 204 : 404);
        } else {
          await call('POST', `${DEFAULT}/pages`, { ...page(id, ...seeds), url });
          model.set(id, { id, url, text: comparable(analysisOf(article(...seeds))) });
        }
      }
      for (const rule of rules) {
        const isDuplicate = (a, b) =>
          (a.url === null || a.url !== b.url) &&
          compare(a.text, b.text, { ...DEFAULT_SETTINGS, ...rule }).comparison.duplicate;
        const expected = groupsByAllPairs([...model.values()], isDuplicate).map((group) => group.map(({ id }) => id));
        expect(await clusters(new URLSearchParams(rule).toString())).toEqual(sortedGroups(expected));
      }
    }),
    { numRuns: sized(8, 25) },
  );
});

test('a chain is one cluster, shows as a chain, and splits when its link is deleted', async () => {
  const { store, call, clusters } = await startService();
  await store([page('a', 1, 2, 3), page('b', 2, 3, 4), page('c', 3, 4, 5), page('d', 4, 5, 6), page('e', 5, 6, 7)]);
  const [cluster] = (await call('GET', `${DEFAULT}/clusters`)).items;
  expect([cluster.primary, cluster.size, cluster.pages.map(({ similarity }) => similarity)]).toEqual([
    'a',
    5,
    [1, 0.6666, 0.3333, 0, 0],
  ]);
  await call('DELETE', `${DEFAULT}/pages/c`);
  expect(await clusters()).toEqual([
    ['a', 'b'],
    ['d', 'e'],
  ]);
});

test('the order of arrival changes nothing, not even the ids', async () => {
  const { store, call } = await startService();
  const pages = Array.from({ length: 30 }, (_, i) => ({
    ...page(`p${i}`, i % 4, (i % 4) + 10, 20 + i),
    url: `https://site${i}.example/`,
  }));
  await store(pages);
  await store(pages.toReversed(), '/v1/collections/reversed');
  const listed = await call('GET', `${DEFAULT}/clusters`);
  expect(listed.items.map(({ size }) => size)).toEqual([8, 8, 7, 7]);
  expect(await call('GET', '/v1/collections/reversed/clusters')).toEqual(listed);
});

test("a collection's settings are the default, and new views choose a new primary", async () => {
  const { store, call, clusters } = await startService();
  await store([page('a', 1, 2, 3), page('b', 1, 2, 4)]);
  await call('PUT', DEFAULT, { settings: { threshold: 0.9 } });
  expect([await clusters(), await clusters('threshold=0.6')]).toEqual([[], [['a', 'b']]]);
  await store([{ ...page('b', 1, 2, 4), views: 10 }]);
  expect((await call('GET', `${DEFAULT}/clusters?threshold=0.6`)).items[0].primary).toBe('b');
});

test('a new keyword count applies to the stored pages', async () => {
  const { store, call, clusters, settled } = await startService();
  await store([
    { id: 'a', text: 'pear pear pear plum plum fig', lang: 'en' },
    { id: 'b', text: 'pear pear pear plum plum date', lang: 'en' },
  ]);
  expect(await clusters('method=keywordSet')).toEqual([]);
  await call('PUT', DEFAULT, { settings: { keywordCount: 2 } });
  await settled();
  expect(await clusters('method=keywordSet')).toEqual([['a', 'b']]);
  const check = await call('POST', `${DEFAULT}/check?method=keywordOrder`, {
    text: 'pear pear pear plum plum lime',
    lang: 'en',
  });
  expect([check.page.keywords.length, check.matches.map(({ id }) => id)]).toEqual([2, ['a', 'b']]);
});

describe('among many near copies', () => {
  const SIZE = 3 * MOST_PAGES_IF_RARE;
  const nearCopies = (name, ...seeds) =>
    Array.from({ length: SIZE }, (_, i) => ({ id: `${name}${i}`, text: `${article(...seeds)} ${i}`, lang: 'en' }));
  const idsOf = (pages) => pages.map(({ id }) => id).sort();
  const interleaved = (...lists) => lists[0].flatMap((_, i) => lists.map((list) => list[i]));

  test('pages stay one cluster when a run of them, or the first, is deleted', async () => {
    const { store, call, clusters } = await startService();
    const pages = nearCopies('p', 1, 2);
    await store(pages);
    const deleted = [...pages.splice(100, 20), ...pages.splice(0, MOST_PAGES_IF_RARE + 5)];
    for (const { id } of deleted) await call('DELETE', `${DEFAULT}/pages/${id}`);
    expect(await clusters()).toEqual([idsOf(pages)]);
  });

  test('large groups that share text stay whole and apart', async () => {
    const { store, clusters } = await startService();
    const groups = [nearCopies('a', 1), nearCopies('b', 1, 2, 3), nearCopies('c', 1, 4, 5)];
    await store(interleaved(...groups));
    expect(await clusters()).toEqual(groups.map(idsOf));
  });

  test('an original holds together the pages that add to it, whenever it arrives and however it is retitled', async () => {
    const { store, clusters, call } = await startService();
    const original = page('original', 1, 2, 3);
    const copies = Array.from({ length: 2 * MOST_PAGES_IF_RARE }, (_, i) => ({
      ...page(`p${i}`, 1, 2, 3, `a${i}`, `b${i}`, `c${i}`),
      url: `https://site${i}.example/`,
    }));
    for (const pages of [
      [original, ...copies],
      [...copies, original, { ...original, title: 'New' }],
    ]) {
      await call('DELETE', DEFAULT);
      await store(pages);
      expect(await clusters()).toEqual([idsOf([original, ...copies])]);
    }
  });

  test('pages at one URL do not hide the others from each other', async () => {
    const { store, clusters } = await startService();
    const pages = Array.from({ length: MOST_PAGES_IF_RARE + 20 }, (_, i) => ({
      ...page(`p${i}`, 1),
      url: i > MOST_PAGES_IF_RARE + 5 ? 'https://a.example/' : null,
    }));
    await store(pages);
    expect(await clusters()).toEqual([idsOf(pages)]);
  });

  test('exact copies find each other', async () => {
    const { store, call, clusters } = await startService();
    const pages = nearCopies('p', 1, 2);
    await store([...pages, { ...pages[90], id: 'copy' }]);
    expect(await clusters('threshold=1')).toEqual([['copy', 'p90']]);
    expect((await call('POST', `${DEFAULT}/check`, { text: pages[5].text })).matches[0]).toMatchObject({
      id: 'p5',
      relation: 'exact',
    });
  });

  test('the answers say what was left out, and a rare source is not', async () => {
    const { store, call } = await startService();
    await store([...nearCopies('p', 1, 2), page('rare', 3, 4)]);
    expect((await call('GET', `${DEFAULT}/clusters`)).sampledPages).toBe(SIZE - MOST_PAGES_IF_RARE);
    const check = await call('POST', `${DEFAULT}/check?limit=5`, { text: `${article(1, 2)} ${paragraph(3, 20)}` });
    expect([check.matches.length, check.originality]).toEqual([5, 0]);
    expect(check.omitted.commonPhrases).toBeGreaterThan(0);
    expect(check.omitted.matches).toBeGreaterThan(0);
  });

  test('a cluster is previewed in the list, and paged on its own route', async () => {
    const { store, call, list } = await startService();
    const pages = nearCopies('p', 1);
    await store(pages);
    const [cluster] = (await call('GET', `${DEFAULT}/clusters`)).items;
    const members = await list(`${DEFAULT}/clusters/${cluster.id}`, 50);
    expect([cluster.size, cluster.pages.length, members[0].primary, idsOf(members)]).toEqual([
      SIZE,
      100,
      true,
      idsOf(pages),
    ]);
  });
});

test('clusters are paged largest first', async () => {
  const { store, list } = await startService();
  await store(
    [2, 4, 2, 3, 2].flatMap((size, seed) => Array.from({ length: size }, (_, i) => page(`${seed}-${i}`, seed))),
  );
  const listed = await list(`${DEFAULT}/clusters`, 2);
  expect([listed.map(({ size }) => size), new Set(listed.map(({ id }) => id)).size]).toEqual([[4, 3, 2, 2, 2], 5]);
});

test('the CSV opens in a spreadsheet with every id as text', async () => {
  const { store, call } = await startService();
  await store(['=1+1', '@a,"é"', 'x;=2+2 too'].map((id) => page(id, 1)));
  const csv = (await call('GET', `${DEFAULT}/clusters?format=csv`)).replace(/^[0-9a-f]{16},/gm, 'C,');
  expect(csv).toBe(
    '\ufeffcluster,id,url,primary,similarity,resolved,canonical,noindex,title\r\nC,\'=1+1,,true,1,false,,false,\r\nC,"\'@a,""é""",,false,1,false,,false,\r\nC,"x;=2+2 too",,false,1,false,,false,\r\n',
  );
});

test.each([' =1+1', '\u00a0+1', '\u200b-1', '\u3000＠A1'])('in CSV, %j is guarded as a formula is', async (id) => {
  const { store, call } = await startService();
  await store([id, 'plain - text'].map((name) => page(name, 1)));
  const csv = await call('GET', `${DEFAULT}/clusters?format=csv`);
  expect([csv.includes(`'${id}`), csv.includes(',plain - text,')]).toEqual([true, true]);
});
