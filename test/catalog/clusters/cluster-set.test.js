import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ClusterCache } from '../../../src/catalog/clusters/clustering.js';
import { scopeOf } from '../../../src/catalog/clusters/scope.js';
import { existingCollection } from '../../../src/catalog/collections.js';
import { LinkGraphCache } from '../../../src/catalog/importance/link-graph.js';
import { changePages } from '../../../src/catalog/ingest/commit.js';
import { prepareInBulk } from '../../../src/catalog/ingest/prepare.js';
import { submissionOf } from '../../../src/catalog/ingest/submission.js';
import { DEFAULT, startService } from '../../support/service.js';
import { sized } from '../../support/soak.js';
import { article } from '../../support/texts.js';

const PAGES = 14;
const urlOf = (page) => `https://site-${page}.example/`;

const page = fc.nat(PAGES - 1);
// Neighbouring texts are duplicates, so that one page can join two clusters, or split one.
const stored = fc.record({ page, text: fc.nat(11), views: fc.constantFrom(0, 100, 900), canonical: fc.option(page) });
const change = fc.oneof(
  { weight: 6, arbitrary: fc.record({ store: stored }) },
  { weight: 2, arbitrary: fc.record({ remove: page }) },
  { weight: 1, arbitrary: fc.record({ cluster: fc.nat(), accepted: fc.boolean(), pin: fc.nat() }) },
);

test('mended clusters equal those that are found anew, and come without reading all pairs', async () => {
  const statements = [];
  const { call, send, catalog } = await startService({ trace: (statement) => statements.push(statement) });
  const list = () => call('GET', `${DEFAULT}/clusters`);
  const rankingBy = (cache) =>
    catalog.store.read(async (reader) => cache.of(reader, await scopeOf(reader, 'default', {})));

  async function apply({ store, remove, cluster, accepted, pin }) {
    if (remove !== undefined) return send('DELETE', `${DEFAULT}/pages/p${remove}`);
    if (store !== undefined) {
      const { page, text, views, canonical } = store;
      const sent = { id: `p${page}`, url: urlOf(page), text: article(text, text + 1, text + 2, text + 3), views };
      const [incoming] = await prepareInBulk(catalog, 'default', [submissionOf(sent)]);
      // Only HTML names a canonical, but its links would have every cluster ranked anew in so small a collection.
      incoming.analysis.canonical = canonical === null ? null : urlOf(canonical);
      return changePages(catalog, 'default', existingCollection, (pages) => pages.submit(incoming));
    }
    const { items } = await list();
    if (items.length === 0) return undefined;
    const { id, pages } = items[cluster % items.length];
    return call('PUT', `${DEFAULT}/clusters/${id}`, { accepted, primary: pages[pin % pages.length].id });
  }

  await list();
  const resolvers = new Set();
  for (const changes of fc.sample(fc.array(change, { minLength: 1, maxLength: 3 }), {
    numRuns: sized(80, 250),
    unbiased: true,
  })) {
    for (const one of changes) await apply(one);
    statements.length = 0;
    const mended = await rankingBy(catalog.clusters);
    expect(statements.join()).not.toMatch(/similarity"? >=/);
    expect(mended).toEqual(await rankingBy(new ClusterCache(new LinkGraphCache(), catalog.texts)));
    expect(statements.join()).toMatch(/similarity"? >=/);
    for (const { resolvedBy = [] } of mended.clusters) resolvers.add(resolvedBy.join());
  }
  expect([...resolvers].sort()).toEqual(['', 'accepted', 'canonical']);
});

test("a listing shows another process's write, and a new title", async () => {
  const { call, store, file } = await startService();
  const other = await startService({ file });
  const titles = async () =>
    (await call('GET', `${DEFAULT}/clusters`)).items.map(({ pages }) => pages.map(({ title }) => title));
  const copy = (id, title) => ({ id, title, text: article(1) });
  await store([copy('a', 'A'), copy('b', 'B')]);
  expect(await titles()).toEqual([['A', 'B']]);
  await other.store([copy('b', 'New'), copy('c', 'C')]);
  expect(await titles()).toEqual([['A', 'New', 'C']]);
});

test('many clusters that change at once stay in order', async () => {
  const { call, store, list } = await startService();
  const copies = (name, count) => Array.from({ length: count }, (_, i) => ({ id: `${name}${i}`, text: article(i) }));
  await store([...copies('a', 300), ...copies('b', 300)]);
  expect((await call('GET', `${DEFAULT}/clusters`)).total).toBe(300);
  await store(copies('c', 150));
  const clusters = await list(`${DEFAULT}/clusters`, 70);
  expect(clusters).toHaveLength(300);
  expect(clusters).toEqual(clusters.toSorted((a, b) => b.size - a.size || (a.id < b.id ? -1 : 1)));
  expect(clusters.filter(({ size }) => size === 3)).toHaveLength(150);
});
