import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ThreadPool } from '../../src/workers/thread-pool.js';
import { Thread } from '../../src/workers/thread.js';
import { serve } from '../support/program.js';
import { DEFAULT, temporaryFolder } from '../support/service.js';
import { pageOf, startListedSite } from '../support/site.js';
import { article } from '../support/texts.js';

describe('a pool of threads', () => {
  function poolWith(options) {
    const thread = new Thread({ entry: new URL('./failing-tasks.js', import.meta.url), ...options });
    onTestFinished(() => thread.close());
    const pool = new ThreadPool([thread]);
    return { pool, run: (task, input) => pool.call((remote) => remote[task](input)) };
  }

  test('goes on with its queue after its only thread has crashed', async () => {
    const { run } = poolWith();
    const results = await Promise.allSettled([run('echo', 1), run('exit'), run('echo', 2), run('echo', 3)]);
    expect(results.map(({ value, status }) => value ?? status)).toEqual([1, 'rejected', 2, 3]);
  });

  test('outlives a thread that dies between tasks', async () => {
    const { run, pool } = poolWith();
    await run('dieLater');
    await vi.waitFor(() => expect(pool.load.threads).toBe(0), { timeout: 60_000 });
    expect(await run('echo', 1)).toBe(1);
  });

  test('ends a task that would never end, and frees its place', async () => {
    const { run, pool } = poolWith({ longestCallMs: 500 });
    await expect(run('spin')).rejects.toMatchObject({ code: 'too_costly' });
    expect(pool.load).toEqual({ threads: 0, running: 0, waiting: 0 });
  });
});

test('a page that exhausts its thread costs only itself, in a request, a batch and a scan', async () => {
  const db = join(temporaryFolder(), 'pages.db');
  const { send, call, store, scan } = await serve(['--db', db, '--allow-host', '127.0.0.1'], {
    env: { NODE_OPTIONS: '--max-old-space-size=120' },
  });
  const costly = '<p>a</p><p>b</p>'.repeat(700_000);
  await store([{ id: 'a', text: article(1) }]);
  let refusal;
  void send('POST', `${DEFAULT}/pages`, { html: costly }).then((answer) => (refusal = answer));
  while (refusal === undefined)
    expect((await call('POST', `${DEFAULT}/check`, { text: article(1) })).verdict).toBe('duplicate');
  expect([refusal.status, refusal.body.code]).toEqual([422, 'too_costly']);

  const lines = [{ id: 'b', text: article(2) }, { html: costly }, {}, { id: 'c', text: article(3) }];
  const batch = await send('POST', `${DEFAULT}/pages/batch`, lines.map((line) => JSON.stringify(line)).join('\n'), {
    'content-type': 'application/x-ndjson',
  });
  expect(batch.body).toMatchObject({
    created: 2,
    failed: 2,
    errors: [
      { line: 2, code: 'too_costly' },
      { line: 3, code: 'invalid_request' },
    ],
  });

  const site = await startListedSite({ '/costly': costly, '/plain': pageOf(1) });
  expect(await scan({ url: site.sitemap })).toMatchObject({
    status: 'done',
    outcomes: { '/costly': 'failed', '/plain': 'stored' },
  });

  // Large bodies are read in the pool whose thread died, and refused as small ones are.
  const padding = `<!--${' '.repeat(3_000_000)}-->`;
  const large = { html: `${padding}<p>${article(1)}` };
  expect((await call('POST', `${DEFAULT}/check`, large)).verdict).toBe('duplicate');
  expect((await send('POST', '/v1/compare', { a: large })).body).toMatchObject({ code: 'invalid_request' });
  expect((await send('POST', `${DEFAULT}/check`, JSON.stringify(large).slice(0, -1))).body.code).toBe('malformed_json');
});
