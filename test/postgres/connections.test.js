import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { closeSession, openSession } from '../../src/auth/sessions.js';
import { open, times } from '../store/support.js';
import { query } from '../support/postgres-server.js';
import { newDatabase } from '../support/postgres.js';
import { startService } from '../support/service.js';

const UNAVAILABLE = { code: 'store_unavailable' };
const names = (store) => store.read(async (reader) => (await reader.collections('', 9)).map(({ name }) => name));

/** Stands between a store and its server, and can drop all that passes without a word. */
async function relayTo(url) {
  const sockets = [];
  let isDropping = false;
  const server = createServer((near) => {
    const far = connect(new URL(url).port, '127.0.0.1');
    for (const socket of [near, far]) sockets.push(socket.on('error', () => {}));
    if (!isDropping) near.pipe(far).pipe(near);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return {
    url: Object.assign(new URL(url), { port: server.address().port }).href,
    drop({ newOnesToo }) {
      isDropping = newOnesToo;
      for (const socket of sockets) socket.unpipe();
    },
    mend: () => (isDropping = false),
  };
}

test('writes to different collections run side by side', async () => {
  const { store } = await open();
  const create = (name) => store.writeTo(name, (writer) => writer.createCollection(name));
  await store.writeTo('outer', () => create('inner'));
  expect(await names(store)).toEqual(['inner']);
});

test('a write whose connection is ended is undone, and the next gets another', async () => {
  const { store, file, create } = await open();
  const write = store.write(async (writer) => {
    await writer.createCollection('lost');
    await query(
      file,
      'SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()',
    );
  });
  await expect(write).rejects.toMatchObject(UNAVAILABLE);
  await create('kept');
  expect(await names(store)).toEqual(['kept']);
});

test('a replica that freezes in a write loses its lock, and its write', async () => {
  const frozen = await open(undefined, { standstillMs: 200 });
  const { store, create } = await open(frozen.file);
  const write = frozen.store.write(async (writer) => {
    await writer.createCollection('lost');
    await create('kept');
  });
  await expect(write).rejects.toMatchObject({ ...UNAVAILABLE, message: expect.stringContaining('stood still') });
  expect(await names(store)).toEqual(['kept']);
});

test.each([true, false])(
  'a connection that falls silent is given up (new ones are silent too: %s)',
  async (newOnesToo) => {
    const relay = await relayTo(await newDatabase());
    const { store, create } = await open(relay.url, { silenceMs: 200 });
    await create('one');
    await names(store);
    relay.drop({ newOnesToo });
    await expect(names(store)).rejects.toMatchObject({
      ...UNAVAILABLE,
      message: expect.stringContaining('stopped answering'),
    });
    relay.mend();
    expect(await names(store)).toEqual(['one']);
  },
);

test('a statement that only takes long is waited for', async () => {
  const holder = await open();
  const { create } = await open(holder.file, { silenceMs: 500 });
  await create('first');
  const { waiting } = await holder.store.write(async () => ({ waiting: create('second'), slept: await sleep(3000) }));
  expect(await waiting).toBe(2);
});

test('a reader that is kept past its transaction is refused', async () => {
  const { store } = await open();
  const kept = await store.read(async (reader) => reader);
  await expect(kept.collection('one')).rejects.toThrow('The transaction has ended.');
});

test('more readers than connections take turns', async () => {
  const { store, create } = await open();
  await create('one');
  expect(await Promise.all(times(100, () => names(store)))).toEqual(times(100, () => ['one']));
});

test('keys and sign-ins wait for no write to a collection', async () => {
  const { catalog, call } = await startService({ keys: ['owner'], lockPatienceMs: 1000 });
  const owner = { authorization: 'Bearer owner' };
  await catalog.store.writeTo('default', async () => {
    const { id } = await call('POST', '/v1/keys', { name: 'cms', access: { '*': 'check' } }, owner);
    await closeSession(catalog, await openSession(catalog, 'owner'));
    expect((await call('DELETE', `/v1/keys/${id}`, undefined, owner)).revokedAt).not.toBeNull();
  });
});
