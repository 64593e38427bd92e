import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { newPage, open, times } from '../support.js';

test('a write is invisible until it ends, and gone if it fails', async () => {
  const { store } = await open();
  const find = () => store.read((reader) => reader.collection('new'));
  const failing = store.write(async (writer) => {
    await writer.createCollection('new');
    throw new Error(`seen meanwhile: ${await find()}`);
  });
  await expect(failing).rejects.toThrow('seen meanwhile: undefined');
  expect(await find()).toBeUndefined();
});

test('a change that the database refuses fails the write, even as its last', async () => {
  const { store, create } = await open();
  const [one] = [await create('one'), await create('two')];
  const write = store.write(async (writer) => {
    await writer.setSettings(one, { threshold: 0.9 });
    await writer.renameCollection(one, 'two');
  });
  await expect(write).rejects.toThrow(/unique/i);
  expect(await store.read((reader) => reader.collection('one'))).toMatchObject({ settings: {} });
  expect(await create('three')).toBeGreaterThan(one);
});

test('closing does not wait for a write, and undoes it', async () => {
  const { store, file } = await open();
  const write = store.write(async (writer) => {
    await writer.createCollection('new');
    await store.close();
  });
  await expect(write).rejects.toThrow(/not open|stopping/);
  expect(await (await open(file)).store.read((reader) => reader.collection('new'))).toBeUndefined();
});

test('writes to a collection run alone, through any process and however they name it', async () => {
  const first = await open();
  const stores = [first.store, (await open(first.file)).store];
  const key = await first.create('one');
  const count = async (writer) => {
    const { keywordCount = 0 } = (await writer.collection('one')).settings;
    await sleep(2);
    await writer.setSettings(key, { keywordCount: keywordCount + 1 });
  };
  const ways = [
    (store) => store.write(count),
    (store) => store.writeTo('one', count),
    (store) => store.writeTo(['one', 'other'], count),
    (store) => store.writeTo(['other', 'one'], count),
  ];
  await Promise.all(times(10, () => stores.flatMap((store) => ways.map((way) => way(store)))).flat());
  expect((await first.store.read((reader) => reader.collection('one'))).settings).toEqual({ keywordCount: 80 });
});

test('a write that waits too long for another process says so, and so do those behind it', async () => {
  const first = await open();
  const { store } = await open(first.file, { lockPatienceMs: 100 });
  const create = () => store.writeTo('one', (writer) => writer.createCollection('one'));
  const outcomes = await first.store.writeTo('one', () => Promise.allSettled(times(3, create)));
  const refusal = { code: 'store_unavailable', message: expect.stringContaining('is locked by another process') };
  expect(outcomes).toMatchObject(times(3, () => ({ reason: refusal })));
  expect(await create()).toMatchObject({ name: 'one' });
});

test("a writer sees its own changes in the collection's count, revision and log", async () => {
  const { store, create } = await open();
  const [one, two] = [await create('one'), await create('two')];
  const stateOf = async (reader, since) => ({
    ...(await reader.collection('one')),
    changed: await reader.changedPages(one, since),
  });
  const before = await store.read((reader) => reader.lastChange(one));
  const { keys, within } = await store.write(async (writer) => {
    const insert = async (collection, id) => (await writer.insertPage(collection, newPage(id, [1]))).row;
    const rows = [await insert(one, 'a'), await insert(two, 'a'), await insert(one, 'b')];
    await writer.deletePage(one, rows[0]);
    return { keys: [rows[0].key, rows[2].key], within: await stateOf(writer, before) };
  });
  expect(within).toMatchObject({ pages: 1, revision: 3, changed: keys });
  expect(await store.read((reader) => stateOf(reader, before))).toEqual(within);

  const after = await store.read((reader) => reader.lastChange(one));
  expect((await store.read((reader) => stateOf(reader, after))).changed).toEqual([]);
  await store.write(({ traffic }) => traffic.clear(one));
  expect(await store.read((reader) => stateOf(reader, after))).toMatchObject({ revision: 4, changed: undefined });
});
