import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { catchUp, indexExisting, testConnection } from '../../../integrations/payload/site/start.js';
import { serve } from '../../support/program.js';
import { temporaryFolder } from '../../support/service.js';
import { article } from '../../support/texts.js';
import { ADMIN_KEY, PATIENTLY, post, prepareDatabase, refusalOf, startSite } from './site.js';

prepareDatabase();

const TIDES = article(1, 2, 3, 4);
const OTHER = article(5, 6, 7, 8);

test('publishing works with the service stopped, and the index catches up by itself', async () => {
  const db = ['--db', join(temporaryFolder(), 'pages.db')];
  const env = { PAGEPRINT_API_KEY: ADMIN_KEY };
  const service = await serve(db, { env });
  const { payload, posts, index, admin } = await startSite({ service, plugin: { retryMs: 200 } });
  const original = await posts.create(post('tides', TIDES));
  service.child.kill('SIGTERM');
  await service.ended;

  const other = await posts.create(post('other', OTHER));
  expect(other).toMatchObject({
    _status: 'published',
    pageprint: { decision: 'unchecked', message: expect.stringContaining('cannot be reached') },
  });
  await posts.update(other, { slug: 'moved' });
  await posts.delete(original);
  expect(await catchUp(payload)).toEqual({ waiting: 3 });

  await serve([...db, '--port', new URL(service.url).port], { env });
  await expect.poll(index, PATIENTLY).toEqual({ 'posts:2': OTHER });
  expect((await admin.getPage('site', 'posts:2')).url).toBe('https://site.example/posts/moved');
  expect(await catchUp(payload)).toEqual({ waiting: 0 });
});

test('a refused key stops no one, and the queue outlives a restart with a new key', async () => {
  const { payload, posts, admin, key, service, file, logged } = await startSite();
  await testConnection(payload);
  await admin.revokeKey(key.id);
  await expect(testConnection(payload)).rejects.toMatchObject({ code: 'unauthorized' });
  expect(await posts.create(post('tides', TIDES))).toMatchObject({
    _status: 'published',
    pageprint: { message: expect.stringContaining("refused this site's key") },
  });
  expect(logged.join()).toContain('could not be checked');
  expect(logged.join()).not.toContain(key.key);
  await payload.destroy();

  const { index } = await startSite({ service, file });
  await expect.poll(index, PATIENTLY).toEqual({ 'posts:1': TIDES });
});

test('a service that never answers is given up on, and once for a whole bulk update', async () => {
  let checks = 0;
  const silent = createServer(({ url }) => (checks += Number(url.includes('prepublish')))).listen(0, '127.0.0.1');
  await once(silent, 'listening');
  onTestFinished(() => silent.close().closeAllConnections());
  // Counted as the documents are saved, because the queue asks about them again afterwards.
  let checksAtSave;
  const { payload, posts } = await startSite({
    postHooks: { afterChange: [() => void (checksAtSave = checks)] },
    plugin: { url: `http://127.0.0.1:${silent.address().port}`, timeoutMs: 300 },
  });
  for (const seed of [1, 2, 3]) await posts.create(post(`p${seed}`, article(seed), 'draft'), { draft: true });
  const { docs } = await payload.update({ collection: 'posts', where: {}, data: { _status: 'published' } });
  expect(docs.map(({ _status, pageprint }) => [_status, pageprint.message])).toEqual(
    Array(3).fill(['published', expect.stringContaining('did not answer in time')]),
  );
  expect(checksAtSave).toBeLessThanOrEqual(1);
});

test('a site that chose to block keeps the text as a draft, and can still withdraw a post', async () => {
  const { posts, service } = await startSite({ plugin: { whenUnavailable: 'block' } });
  const original = await posts.create(post('tides', TIDES));
  await service.stop();
  expect((await posts.update(original, { title: 'Same text' }))._status).toBe('published');
  expect((await refusalOf(posts.update(original, post('tides', OTHER)))).message).toContain('could not be checked');
  expect(await posts.latest(original)).toMatchObject(post('tides', OTHER, 'draft'));
  expect(await posts.live(original)).toMatchObject({ ...post('tides', TIDES), title: 'Same text' });
  await posts.update(original, { _status: 'draft' });
  expect((await posts.live(original))._status).toBe('draft');
});

test('existing documents are indexed as readers see them', async () => {
  const { payload, posts, index } = await startSite();
  const insert = (data) => payload.db.create({ collection: 'posts', data });
  const expected = {};
  for (let seed = 1; seed <= 105; seed++) {
    const { id } = await insert(post(`p${seed}`, article(seed)));
    if (seed > 100) expected[`posts:${id}`] = article(seed);
  }
  await insert(post('draft', article(200), 'draft'));
  await insert({ ...post('trashed', article(201)), deletedAt: new Date().toISOString() });
  await posts.update({ id: 105 }, post('p105', article(202), 'draft'), { draft: true });

  expect(await indexExisting(payload)).toEqual({ stored: 105, removed: 0, errors: [] });
  expect(await index()).toMatchObject(expected);
  expect((await posts.create(post('copy', article(99)))).pageprint.decision).toBe('block');
});
