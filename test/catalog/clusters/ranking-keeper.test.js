import { expect, test, vi } from 'vitest';
import { RankingKeeper } from '../../../src/catalog/clusters/ranking-keeper.js';
import { execute, valueOf } from '../../support/database.js';
import { DEFAULT, startService } from '../../support/service.js';
import { article } from '../../support/texts.js';

const copy = (id, seed, fields) => ({ id, url: `https://a.example/${id}`, text: article(seed), ...fields });
const PAGES = [copy('a', 1), copy('a2', 1, { views: 5 }), copy('b', 2), copy('b2', 2), copy('b3', 2), copy('c', 3)];
const ALL_PAIRS = /similarity"? >=/;

const savedIn = (file) => valueOf(file, 'SELECT count(*) FROM rankings');
const save = ({ catalog }) => new RankingKeeper(catalog, { leastPages: 2 }).stop();

async function withSaved(pages = PAGES) {
  const service = await startService();
  await service.store(pages);
  await save(service);
  return service;
}

/** The list that a new process gives, and whether it read all pairs for it. */
async function afterStart({ file }, query = '') {
  const statements = [];
  const { call, stop } = await startService({ file, trace: (statement) => statements.push(statement) });
  const list = await call('GET', `${DEFAULT}/clusters${query}`);
  await stop();
  vi.restoreAllMocks();
  return { list, isAnew: ALL_PAIRS.test(statements.join()) };
}

const listOf = ({ call }, query = '') => call('GET', `${DEFAULT}/clusters${query}`);

test('a new process lists the saved clusters, and mends them where pages were added', async () => {
  const service = await withSaved();
  expect(await afterStart(service)).toEqual({ list: await listOf(service), isAnew: false });
  await service.store([copy('c2', 3), copy('a3', 1, { views: 9 })]);
  await service.call('PUT', `${DEFAULT}/clusters/${(await listOf(service)).items[0].id}`, { accepted: true });
  expect(await listOf(service)).toMatchObject({ total: 3, resolvedClusters: 1 });
  expect(await afterStart(service)).toEqual({ list: await listOf(service), isAnew: false });
});

test('clusters that rest on links hold for their revision alone', async () => {
  const linking = (id, seed) => ({ ...copy(id), text: undefined, html: `<a href="/b">b</a><p>${article(seed)}</p>` });
  const service = await withSaved([linking('a', 1), linking('b', 1)]);
  expect(await afterStart(service)).toEqual({ list: await listOf(service), isAnew: false });
  await service.store([linking('c', 1)]);
  expect(await afterStart(service)).toEqual({ list: await listOf(service), isAnew: true });
});

test('they are not used under another rule, or when they are damaged', async () => {
  const service = await withSaved();
  const query = '?threshold=0.3';
  expect(await afterStart(service, query)).toEqual({ list: await listOf(service, query), isAnew: true });
  await execute(service.file, 'UPDATE rankings SET packed = substr(packed, 1, 20)');
  expect(await afterStart(service)).toEqual({ list: await listOf(service), isAnew: true });
});

test.each([
  ['a page', ({ call }) => call('DELETE', `${DEFAULT}/pages/b`)],
  ['the collection', ({ call }) => call('DELETE', DEFAULT)],
  ["a page's address", ({ store }) => store([{ ...copy('b', 2), url: 'https://a.example/new' }])],
  ["a page's views", ({ store }) => store([copy('a2', 1)])],
])('nothing stays in them of %s that has gone', async (_, change) => {
  const service = await withSaved();
  expect(await savedIn(service.file)).toBe(1);
  await change(service);
  expect(await savedIn(service.file)).toBe(0);
});

test('a running service saves them for a large collection that is left alone, and for no other', async () => {
  const { catalog, store, file } = await startService();
  await store(PAGES);
  await store(PAGES.slice(0, 2), '/v1/collections/small');
  const [keeper, errors] = [new RankingKeeper(catalog, { leastPages: 3, intervalMs: 0 }), []];
  keeper.start((error) => errors.push(error));
  await vi.waitFor(async () => expect(await savedIn(file)).toBe(1), 60_000);
  await keeper.stop();
  expect([await savedIn(file), errors]).toEqual([1, []]);
});
