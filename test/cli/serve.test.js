import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { run, serve } from '../support/program.js';
import { DEFAULT, startService, temporaryFolder } from '../support/service.js';
import { article } from '../support/texts.js';

const newFile = () => join(temporaryFolder(), 'pages.db');

test('an acknowledged write survives a kill', async () => {
  const db = newFile();
  const first = await serve(['--db', db]);
  expect(first.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  await first.store([{ id: 'a', text: article(1) }]);
  await first.call('POST', `${DEFAULT}/pages`, { id: 'b', text: article(1) });
  first.child.kill('SIGKILL');
  await first.ended;
  expect(await (await serve([], { env: { PAGEPRINT_DB: db, PAGEPRINT_HOST: '' } })).clusters()).toEqual([['a', 'b']]);
});

test('SIGTERM lets a request under way finish, then closes the database', async () => {
  const db = newFile();
  const { child, ended, batch, call, url } = await serve(['--db', db]);
  const { readable, writable } = new TransformStream();
  const body = writable.getWriter();
  const result = batch(readable);
  await body.write(Buffer.from('{"text":"early"}\n'.repeat(300)));
  const patience = { timeout: 30_000 };
  await vi.waitFor(async () => expect((await call('GET', DEFAULT)).pages).toBeGreaterThan(0), patience);
  child.kill('SIGTERM');
  await vi.waitFor(() => expect(fetch(`${url}/healthz`)).rejects.toThrow(), patience);
  await body.write(Buffer.from('{"text":"late"}'));
  await body.close();
  expect((await result).stored).toBe(301);
  const { code, stdout } = await ended;
  expect([code, JSON.parse(stdout.trim().split('\n').at(-1)).msg, existsSync(`${db}-wal`)]).toEqual([
    0,
    'stopped',
    false,
  ]);
});

test('a running service sees what a command adds to its file', async () => {
  const db = newFile();
  const { store, clusters, call } = await serve(['--db', db]);
  await store([{ id: 'a', text: article(1) }]);
  expect(await clusters()).toEqual([]);
  await run(['add', '-', '--id', 'b', '--db', db], { input: article(1) });
  expect(await clusters()).toEqual([['a', 'b']]);
  expect((await call('POST', '/v1/compare', { a: { text: article(1) }, b: { text: article(1) } })).duplicate).toBe(
    true,
  );
});

test('it will not start on a public address without a key', async () => {
  const db = newFile();
  expect(await run(['serve', '--host', '0.0.0.0', '--db', db], { env: { PAGEPRINT_API_KEY: ' , ' } })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('PAGEPRINT_API_KEY'),
  });
  expect(existsSync(db)).toBe(false);
});

test('it says when its port is taken', async () => {
  const { port } = new URL((await startService()).url);
  expect(await run(['serve', '--port', port, '--db', newFile()])).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('the port is in use'),
  });
});
