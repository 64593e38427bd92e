import { once } from 'node:events';
import { copyFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { catchUp, indexExisting, testConnection } from '../../../integrations/payload/site/start.js';
import { startService } from '../../support/service.js';
import { article } from '../../support/texts.js';
import { ADMIN_KEY, newDatabase, post, prepareDatabase, startSite } from './site.js';

prepareDatabase();

const TIDES = article(1, 2, 3, 4);
const OTHER = article(5, 6, 7, 8);
const THIRD = article(9, 10, 11, 12);
const SOURCE = 'https://site.example/posts/tides';

/** A site that never retries by itself, behind a proxy that fails the requests whose body `proxy.fails` picks. */
async function start() {
  const service = await startService({ keys: [ADMIN_KEY] });
  const proxy = { fails: () => false, status: 502 };
  const server = createServer(async (request, response) => {
    const body = String(await buffer(request));
    if (proxy.fails(body)) return response.writeHead(proxy.status).end();
    const { authorization, 'content-type': type = 'text/plain' } = request.headers;
    const headers = { authorization, 'content-type': type };
    const answer = await fetch(service.url + request.url, { method: request.method, headers, body: body || undefined });
    response.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') ?? type });
    return response.end(await answer.text());
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  const site = await startSite({ service, plugin: { url, retryMs: 3_600_000 } });

  async function duringOutage(work) {
    proxy.fails = () => true;
    const result = await work();
    await catchUp(site.payload);
    proxy.fails = () => false;
    return result;
  }
  return { ...site, proxy, duringOutage };
}

test('what went out unchecked is judged later, oldest first, and its document is not written to', async () => {
  const { payload, posts, duringOutage, rest, addUser } = await start();
  const replaced = await posts.create(post('replaced', OTHER));
  const [original, copy, replacement, skipped] = await duringOutage(async () => {
    const docs = [
      await posts.create(post('tides', TIDES)),
      await posts.create(post('copy', TIDES)),
      await posts.create(post('replacement', OTHER)),
      await posts.create(post('skipped', TIDES), { context: { skipPageprintCheck: true } }),
    ];
    await posts.delete(replaced);
    return docs;
  });
  const draft = await posts.update(copy, post('copy', THIRD, 'draft'), { draft: true, autosave: true });
  expect(await catchUp(payload)).toEqual({ waiting: 0 });

  for (const doc of [original, replacement])
    expect((await posts.live(doc)).pageprint).toMatchObject({ decision: 'allow', message: null });
  expect((await posts.live(skipped)).pageprint.decision).toBe('unchecked');
  const pageprint = { decision: 'warn', message: expect.stringContaining(SOURCE), sources: [{ url: SOURCE }] };
  expect(await posts.live(copy)).toMatchObject({ ...post('copy', TIDES), updatedAt: copy.updatedAt, pageprint });
  const path = `/posts/${copy.id}?draft=true`;
  expect((await rest('GET', path, { user: await addUser('editor') })).body).toMatchObject({
    ...post('copy', THIRD, 'draft'),
    updatedAt: draft.updatedAt,
    pageprint,
  });
  expect((await rest('GET', path)).body.pageprint).toBeUndefined();

  await duringOutage(() => posts.update(copy, { _status: 'published' }));
  expect((await posts.live(copy)).pageprint.decision).toBe('unchecked');
  await catchUp(payload);
  expect((await posts.live(copy)).pageprint.decision).toBe('allow');
});

test.each([
  ['deleted', (posts, doc) => posts.delete(doc)],
  ['unpublished', (posts, doc) => posts.update(doc, { _status: 'draft' })],
  ['rewritten', (posts, doc) => posts.update(doc, post('tides', OTHER))],
])('a document that was %s during an outage does not block its replacement', async (_, change) => {
  const { posts, duringOutage } = await start();
  const original = await posts.create(post('tides', TIDES));
  await duringOutage(() => change(posts, original));
  expect((await posts.create(post('replacement', TIDES))).pageprint.decision).toBe('allow');
});

test('the first check after an outage meets what was published during it', async () => {
  const { posts, duringOutage } = await start();
  await duringOutage(() => posts.create(post('tides', TIDES)));
  expect((await posts.create(post('copy', TIDES))).pageprint.decision).toBe('block');
});

test('a page that was published since is not called the original', async () => {
  const { payload, posts, admin, duringOutage } = await start();
  const original = await duringOutage(() => posts.create(post('tides', TIDES)));
  await admin.addPage('site', { id: 'copy', text: TIDES, publishedAt: new Date() });
  await catchUp(payload);
  expect((await posts.live(original)).pageprint.message).toContain('This was published first');
});

test('of two copies that are published at once, one gets a warning', async () => {
  const { payload, posts } = await startSite();
  for (const slug of ['a', 'b']) await posts.create(post(slug, TIDES, 'draft'), { draft: true });
  const { docs } = await payload.update({ collection: 'posts', where: {}, data: { _status: 'published' } });
  await catchUp(payload);
  const live = await Promise.all(docs.map((doc) => posts.live(doc)));
  expect(live.map(({ pageprint }) => pageprint.decision).sort()).toEqual(['allow', 'warn']);
});

test("a copy of the site checks documents, and leaves the live site's pages alone until it is said to have moved", async () => {
  const live = await startSite();
  const older = await live.posts.create(post('tides', TIDES));
  const file = newDatabase();
  copyFileSync(live.file, file);
  for (const [slug, text] of Object.entries({ third: THIRD, other: OTHER })) await live.posts.create(post(slug, text));
  const pages = await live.index();

  const { payload, posts } = await startSite({ service: live.service, file, serverURL: 'https://staging.example' });
  expect((await posts.create(post('copy', OTHER))).pageprint.decision).toBe('block');
  await posts.delete(older);
  for (const task of [indexExisting, testConnection]) await expect(task(payload)).rejects.toThrow('may be a copy');
  expect([await catchUp(payload), await live.index()]).toEqual([{ waiting: 1 }, pages]);

  await indexExisting(payload, { moved: true });
  expect(await live.index()).toEqual({});
});

test('a document that breaks the service holds up no other', async () => {
  const { payload, posts, proxy, index } = await start();
  Object.assign(proxy, { status: 500, fails: (body) => body.includes('/posts/tides') });
  await posts.create(post('tides', TIDES));
  await posts.create(post('other', OTHER));
  expect(await catchUp(payload)).toEqual({ waiting: 1 });
  expect(await index()).toEqual({ 'posts:2': OTHER });
});

const deleteUnseen = (payload, { id }) => payload.db.deleteOne({ collection: 'posts', where: { id: { equals: id } } });

test("a document that was deleted behind the plugin's back does not block its replacement", async () => {
  const { payload, posts, index } = await startSite();
  const original = await posts.create(post('tides', TIDES));
  await posts.create(post('other', OTHER));
  await deleteUnseen(payload, original);
  expect((await posts.create(post('replacement', TIDES))).pageprint.decision).toBe('allow');
  expect(await index()).toEqual({ 'posts:2': OTHER, 'posts:3': TIDES });
});

test("indexing removes this site's pages that are no longer published, and no others", async () => {
  const { payload, posts, admin, index } = await startSite();
  expect(await indexExisting(payload)).toEqual({ stored: 0, removed: 0, errors: [] });
  const deleted = await posts.create(post('deleted', TIDES));
  const { id } = await posts.create(post('unpublished', OTHER));
  await posts.create(post('kept', THIRD));
  await deleteUnseen(payload, deleted);
  await payload.db.updateOne({ collection: 'posts', id, data: { _status: 'draft' } });
  const foreign = { 'https://site.example/scanned': article(20), 'wp-1': article(21) };
  const pages = { ...foreign, 'posts:3:de': article(22), 'posts:3:fr': article(23) };
  await admin.addBatch(
    'site',
    Object.entries(pages).map(([name, text]) => ({ id: name, text })),
  );

  expect(await indexExisting(payload)).toEqual({ stored: 1, removed: 4, errors: [] });
  expect(await index()).toEqual({ ...foreign, 'posts:3': THIRD });
});

test.each(['sister', 'forbidden'])("the site's own pages are checked although %j cannot be", async (sister) => {
  const { payload, posts } = await startSite({ plugin: { also: [sister] } });
  await expect(testConnection(payload)).rejects.toThrow(sister);
  expect((await posts.create(post('tides', TIDES))).pageprint).toMatchObject({
    decision: 'warn',
    message: expect.stringContaining('sister sites'),
  });
  expect((await posts.create(post('copy', TIDES))).pageprint.decision).toBe('block');
});
