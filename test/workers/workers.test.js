import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { preparePages } from '../../src/catalog/ingest/prepare.js';
import { closeCatalog, openCatalog } from '../../src/catalog/open.js';
import { DEFAULT_SETTINGS } from '../../src/contract/settings.js';
import { analyze } from '../../src/core/match/analyze.js';
import { exportFindings } from '../../src/findings/findings.js';
import { openSqliteStore } from '../../src/store/sqlite/sqlite-store.js';
import { catalogWithWorkers } from '../../src/workers/workers.js';
import { run, serve } from '../support/program.js';
import { DEFAULT, WORKER, startService, temporaryFolder } from '../support/service.js';
import { article } from '../support/texts.js';

const seeds = Array.from({ length: 1000 }, (_, i) => i);
const long = { id: 'long', text: article(...seeds) };

test('threads give the same answers as one thread, for a very long page too', async () => {
  const withThreads = await serve(['--db', join(temporaryFolder(), 'pages.db')]);
  const without = await startService({ workers: false });
  async function expectSame(status, ...request) {
    const [theirs, ours] = await Promise.all([withThreads.send(...request), without.send(...request)]);
    expect([theirs.status, theirs.headers.get('location')]).toEqual([status, ours.headers.get('location')]);
    expect(JSON.stringify(theirs.body) === JSON.stringify(ours.body)).toBe(true);
    return theirs.body;
  }
  const excerpt = { id: 'excerpt', text: article(7, 8) };

  await expectSame(404, 'POST', '/v1/collections/none/check', long);
  await expectSame(201, 'POST', `${DEFAULT}/pages`, { id: 'short', text: article(3) });
  expect(await expectSame(201, 'POST', `${DEFAULT}/pages`, long)).toMatchObject({ matches: [{ id: 'short' }] });
  await expectSame(200, 'POST', `${DEFAULT}/pages`, long);
  expect(await expectSame(200, 'POST', `${DEFAULT}/check`, excerpt)).toMatchObject({ matches: [{ id: 'long' }] });
  await expectSame(200, 'POST', `${DEFAULT}/prepublish`, { ...long, id: 'draft' });
  await expectSame(201, 'POST', `${DEFAULT}/pages`, { ...long, id: 'copy' });
  expect(await withThreads.clusters()).toEqual([['copy', 'long']]);
  for (const id of ['long', 'copy']) await expectSame(204, 'DELETE', `${DEFAULT}/pages/${id}`);
  expect(await expectSame(200, 'POST', `${DEFAULT}/check`, excerpt)).toMatchObject({ matches: [] });
  expect(await withThreads.clusters()).toEqual([]);
});

test('a command that begins on its own thread goes on with threads', async () => {
  const db = ['--db', join(temporaryFolder(), 'pages.db')];
  const short = seeds.slice(0, 500).map((seed) => ({ id: `${seed}`, text: article(-1 - seed) }));
  const large = { id: 'large', text: `${article(1)}${' '.repeat(2 * 1024 * 1024)}${article(2)}` };
  const pages = [...short, large, { id: 'copy', text: short[0].text }, { id: 'small', text: article(1, 2) }];
  const input = pages.map((page) => JSON.stringify(page)).join('\n');
  expect(JSON.parse((await run(['add', '-', '--json', ...db], { input })).stdout)).toMatchObject({ created: 503 });
  const { items } = JSON.parse((await run(['clusters', '--json', ...db])).stdout);
  expect(items.map(({ pages }) => pages.map(({ id }) => id).sort()).sort()).toEqual([
    ['0', 'copy'],
    ['large', 'small'],
  ]);
});

test('the main thread answers while a batch stores a very long page', async () => {
  const file = join(temporaryFolder(), 'pages.db');
  const service = await serve(['--db', file]);
  await service.store([{ id: 'short', text: article(-1) }]);
  const db = new Database(file, { timeout: 0 });
  onTestFinished(() => db.close());
  const isWriting = () => {
    try {
      return !db.exec('BEGIN IMMEDIATE; ROLLBACK');
    } catch {
      return true;
    }
  };
  let [isStored, answeredInWrite] = [false, 0];
  const text = article(...Array.from({ length: 10_000 }, (_, i) => i));
  const stored = service.store([{ id: 'long', text }]).finally(() => (isStored = true));
  while (!isStored) {
    const wasWriting = isWriting();
    expect((await service.call('POST', `${DEFAULT}/check`, { text: article(-1) })).verdict).toBe('duplicate');
    if (wasWriting && isWriting()) answeredInWrite += 1;
  }
  expect([(await stored).created, answeredInWrite > 0]).toEqual([1, true]);
});

test("a thread uses the main thread's filters, and is sent only those of the shards that changed", async () => {
  const { store, file } = await startService({ entriesPerRun: 1 });
  const [main, thread] = [await openSqliteStore(file), await openSqliteStore(file)];
  onTestFinished(() => Promise.all([main.close(), thread.close()]));
  const pages = seeds.slice(0, 70).map((seed) => ({ id: `${seed}`, text: article(seed) }));
  await store(pages);
  const all = main.index.since(0);
  expect(all.runs).toHaveLength(all.version);
  expect(all.runs.every(({ filter }) => filter.buffer instanceof SharedArrayBuffer)).toBe(true);
  expect(main.index.since(all.version)).toBeUndefined();
  expect(main.index.since(all.version - 1).runs.map(({ key }) => key)).toEqual([all.version, all.version - 64]);

  const { shingles } = analyze({ content: pages[0].text, format: 'text' }, DEFAULT_SETTINGS);
  const hits = async () => (await thread.read((reader) => reader.pagesWithShingles(1, shingles))).hits;
  expect(await hits()).toHaveLength(shingles.length);
  thread.index.adopt(structuredClone(all));
  expect(await hits()).toHaveLength(shingles.length);
  for (const { filter } of all.runs) filter.fill(0);
  expect(await hits()).toEqual([]);
});

test('a thread that has slept through many versions of the index is ended, and starts again', async () => {
  const file = join(temporaryFolder(), 'pages.db');
  const { store } = await openCatalog(await openSqliteStore(file));
  const catalog = catalogWithWorkers(store, file, { serves: true, entry: WORKER });
  onTestFinished(() => closeCatalog(catalog));
  async function quickThreadsAfter(pool, version) {
    vi.spyOn(store.index, 'since').mockReturnValue({ version, runs: [] });
    await catalog.workers.analyse(pool, preparePages, 'default', []);
    return catalog.workers.load().quick.threads;
  }
  // The first call may find the kept thread still starting.
  await quickThreadsAfter('quick', 1);
  await quickThreadsAfter('quick', 1);
  expect(await quickThreadsAfter('bulk', 1000)).toBeGreaterThan(0);
  expect(await quickThreadsAfter('bulk', 2000)).toBe(0);
  expect(await quickThreadsAfter('quick', 2000)).toBe(1);
});

test('such a thread stays while its export is being read', async () => {
  const file = join(temporaryFolder(), 'pages.db');
  const { store } = await openCatalog(await openSqliteStore(file));
  const catalog = catalogWithWorkers(store, file, { serves: true, entry: WORKER });
  onTestFinished(() => closeCatalog(catalog));
  const since = vi.spyOn(store.index, 'since').mockReturnValue({ version: 1, runs: [] });
  const rows = await catalog.workers.report(exportFindings, 'default', { format: 'csv' });
  since.mockReturnValue({ version: 2000, runs: [] });
  await catalog.workers.analyse('bulk', preparePages, 'default', []);
  await sleep(500);
  expect(await rows.next()).toEqual({ done: false, value: [] });
});
