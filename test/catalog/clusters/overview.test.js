import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Overview } from '../../../src/contract/evidence.js';
import { DEFAULT, startService } from '../../support/service.js';
import { pageOf, startListedSite } from '../../support/site.js';
import { sized } from '../../support/soak.js';
import { article } from '../../support/texts.js';

const at = (id, ...seeds) => ({ id, url: `https://shop.example/${id}`, text: article(...seeds), lang: 'en' });
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const bandsOf = ({ similarity }) =>
  Object.fromEntries(similarity.filter(({ pages }) => pages > 0).map(({ from, pages }) => [from, pages]));

/** Two are the same, two share half of their text, and one stands alone. A paragraph has 60 words. */
const PAGES = [at('a', 1, 2), at('a2', 1, 2), at('b', 3, 4), at('b2', 3, 5), at('c', 6)];

async function setUp(pages = []) {
  const service = await startService();
  if (pages.length > 0) await service.store(pages);
  async function overview(query = '', collection = DEFAULT) {
    await service.settled(collection);
    return Overview.parse(await service.call('GET', `${collection}/overview?${query}`));
  }
  return { ...service, overview };
}

test('an empty collection has every band, and nothing in any', async () => {
  const { pages, words, similarity } = await (await setUp()).overview();
  expect([pages.total, words.total]).toEqual([0, 0]);
  expect(similarity).toEqual([0, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1].map((from) => ({ from, pages: 0 })));
});

test('a primary’s words are unique, and its copy’s are duplicated', async () => {
  expect(await (await setUp(PAGES)).overview()).toMatchObject({
    pages: { total: 5, unique: 3, duplicates: 1 },
    words: { total: 540, unique: 420, duplicated: 120, template: 0 },
    clusters: { total: 1, resolved: 0 },
  });
});

test('another rule changes the counts, but neither the histogram nor the collection', async () => {
  const { overview } = await setUp(PAGES);
  const [usual, loose] = [await overview(), await overview('threshold=0.4')];
  expect(loose).toMatchObject({ pages: { unique: 1, duplicates: 2 }, words: { duplicated: 240 } });
  expect([bandsOf(usual), bandsOf(loose)]).toEqual(Array(2).fill({ 0: 1, 0.5: 2, 1: 2 }));
  expect((await overview('method=keywordSet&threshold=0.4')).pages.duplicates).toBe(1);
  expect(await overview()).toEqual(usual);
});

test('the figures follow a deletion and an acceptance', async () => {
  const { overview, call } = await setUp(PAGES);
  await overview();
  await call('DELETE', `${DEFAULT}/pages/c`);
  expect((await overview()).pages.total).toBe(4);
  const [{ id }] = (await call('GET', `${DEFAULT}/clusters`)).items;
  await call('PUT', `${DEFAULT}/clusters/${id}`, { accepted: true });
  expect((await overview()).clusters).toEqual({ total: 1, resolved: 1 });
});

test('template is counted apart, until it is ruled to be content', async () => {
  const { overview, call } = await setUp([1, 2, 3, 4, 5].map((seed) => at(`p${seed}`, seed, 'terms')));
  expect((await overview()).words).toEqual({ total: 600, unique: 300, duplicated: 0, template: 300 });
  const [{ id }] = (await call('GET', `${DEFAULT}/template`)).items;
  await call('PUT', `${DEFAULT}/template/${id}`, { template: false });
  expect((await overview()).words).toEqual({ total: 600, unique: 600, duplicated: 0, template: 0 });
});

test('with a scan, a copy outside it makes no page a duplicate or similar', async () => {
  const site = await startListedSite({ '/a': pageOf('a'), '/a2': pageOf('a'), '/b': pageOf('b') });
  const { overview, scan } = await setUp([{ url: 'https://other.example/b', html: pageOf('b') }]);
  const { id } = await scan({ url: site.sitemap });
  const [all, scanned] = [await overview(), await overview(`scan=${id}`)];
  expect([all.pages, bandsOf(all)]).toEqual([{ total: 4, unique: 0, duplicates: 2 }, { 1: 4 }]);
  expect([scanned.pages, bandsOf(scanned)]).toEqual([
    { total: 3, unique: 1, duplicates: 1 },
    { 0: 1, 1: 2 },
  ]);
  expect(scanned.words.total).toBe(360);
});

test('pages and words add up, and agree with the lists', async () => {
  const { overview, store, call } = await setUp();
  const texts = fc.array(fc.uniqueArray(fc.nat(6), { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 12 });
  let count = 0;
  await fc.assert(
    fc.asyncProperty(texts, fc.constantFrom(0.2, 0.5, 0.8, 1), async (all, threshold) => {
      const collection = `/v1/collections/c${(count += 1)}`;
      await store(
        all.map((seeds, i) => at(`p${i}`, ...seeds)),
        collection,
      );
      const { pages, words, clusters, similarity } = await overview(`threshold=${threshold}`, collection);
      const { items } = await call('GET', `${collection}/clusters?threshold=${threshold}`);
      const clustered = sum(items.map(({ size }) => size));
      expect(pages).toEqual({
        total: all.length,
        unique: all.length - clustered,
        duplicates: clustered - items.length,
      });
      expect(clusters.total).toBe(items.length);
      expect([words.total, words.unique + words.duplicated + words.template]).toEqual(
        Array(2).fill(all.flat().length * 60),
      );
      expect(sum(similarity.map((band) => band.pages))).toBe(all.length);
      expect(sum(similarity.map((band) => (band.from >= threshold ? band.pages : 0)))).toBe(clustered);
    }),
    { numRuns: sized(6, 20) },
  );
});

test.each([
  [`${DEFAULT}/overview?threshold=0.1`, 'invalid_request'],
  [`${DEFAULT}/overview?scan=none`, 'scan_not_found'],
  ['/v1/collections/typo/overview', 'collection_not_found'],
])('%s is refused', async (path, code) => {
  expect((await (await setUp()).send('GET', path)).body.code).toBe(code);
});
