// What the plain records give back after each kind of change.
import { expect, test } from 'vitest';
import { siteKey, siteOf } from '../../../src/core/template/site.js';
import { URLS, hashOf, newPage, open } from '../support.js';

async function withCollections() {
  const { store, create } = await open();
  return { store, one: await create('one'), other: await create('other') };
}

test("a key's digest is found by its id, and a session until it is deleted or has expired", async () => {
  const { store } = await open();
  const key = {
    ...{ id: 'k', name: 'cms', access: { '*': 'check' }, rateLimit: 10 },
    ...{ createdAt: '2030-01-01T00:00:00.000Z', revokedAt: null },
  };
  const sessions = ['expired', 'closed', 'open'].map((digest, i) => ({
    digest,
    holder: 'k',
    expiresAt: 2e12 + 10 * i,
  }));
  const found = () => store.read(({ keys }) => Promise.all(sessions.map(({ digest }) => keys.session(digest))));
  await store.write(async ({ keys }) => {
    await keys.create(key, 'digest');
    for (const session of sessions) await keys.createSession(session);
  });
  expect(await store.read(async ({ keys }) => [await keys.digestOf('k'), await keys.digestOf('none')])).toEqual([
    'digest',
    undefined,
  ]);
  expect(await found()).toEqual(sessions);
  await store.write(async ({ keys }) => {
    await keys.deleteSessionsBefore(2e12 + 5);
    await keys.deleteSession('closed');
  });
  expect(await found()).toEqual([undefined, undefined, sessions[2]]);
});

test("a webhook's deliveries are dropped, failed and pruned, and those of another stay", async () => {
  const { store, one: collection } = await withCollections();
  await store.write(async ({ webhooks }) => {
    const hookOf = (id) => ({ collection, id, url: URLS[0], events: [], secret: 's', active: true, createdAt: 0 });
    for (const id of ['a', 'b']) await webhooks.create(hookOf(id));
    const [a, b] = (await webhooks.of(collection)).map(({ key }) => key);
    const pending = { type: 'scan.finished', status: 'pending', attempts: 0, detail: null, body: '{}', dueAt: 5 };
    for (const [i, hook] of [a, a, a, a, b].entries())
      await webhooks.enqueue({ ...pending, hook, id: `d${i}`, createdAt: hook === a ? i : 0 });
    const deliveries = (hook) => webhooks.deliveries(hook, Number.MAX_SAFE_INTEGER, 9);

    await webhooks.drop((await deliveries(a))[0].key);
    await webhooks.failPending(a, 'gone');
    const failed = { status: 'failed', detail: 'gone', body: '', dueAt: null };
    expect(await deliveries(a)).toMatchObject(['d2', 'd1', 'd0'].map((id) => ({ id, ...failed })));

    await webhooks.deleteEndedBefore(2, 1);
    expect([(await deliveries(a)).length, await webhooks.hasEndedBefore(2)]).toEqual([2, true]);
    await webhooks.deleteEndedBefore(2, 9);
    expect([await deliveries(a), await deliveries(b)]).toMatchObject([[{ id: 'd2' }], [{ id: 'd4', ...pending }]]);
  });
});

test("a sitemap's alternates are replaced, and go when their URL is unlisted", async () => {
  const { store, one } = await withCollections();
  const alternates = [{ lang: 'de', url: URLS[1] }];
  await store.write(async ({ sites }) => {
    await sites.list(one, URLS, 'map');
    for (const url of URLS) await sites.setAlternates(one, url, [{ lang: 'fr', url }]);
    await sites.setAlternates(one, URLS[0], alternates);
    await sites.setAlternates(one, URLS[1], []);
    expect(await sites.listedAlternates(one, '', 9)).toEqual([{ url: URLS[0], alternates }]);
    await sites.unlist(one, URLS[0]);
    expect(await sites.listedAlternates(one, '', 9)).toEqual([]);
  });
});

test("a URL's traffic is that of its own collection", async () => {
  const { store, one, other } = await withCollections();
  const logged = { url: URLS[0], views: 3, crawls: 2, variantCrawls: 1 };
  await store.write(({ traffic }) => traffic.addLogged(one, [logged]));
  await store.read(async ({ traffic }) => {
    expect(await traffic.of(one, URLS[0])).toEqual({ ...logged, clicks: null, impressions: null });
    expect([await traffic.of(one, URLS[1]), await traffic.of(other, URLS[0])]).toEqual([undefined, undefined]);
  });
});

test('a write sees the commonest repeats of the pages that it has just stored, of one site or of all', async () => {
  const { store, one, other } = await withCollections();
  await store.write(async (writer) => {
    for (const [sentence, count, url] of [
      [1, 6, URLS[0]],
      [2, 9, URLS[0]],
      [3, 7, URLS[1]],
    ])
      for (let i = 0; i < count; i += 1) await writer.insertPage(one, newPage(`${sentence} ${i}`, [sentence], url));
    const counts = async (...sought) => (await writer.commonestRepeats(...sought)).map(({ pages }) => pages);
    expect(await counts(one, undefined, 2)).toEqual([9, 7]);
    expect(await counts(one, siteKey(siteOf(URLS[0])), 9)).toEqual([9, 6]);
    expect(await counts(other, undefined, 9)).toEqual([]);
  });
});

test('a fingerprint that shares its key with no common one hides no page', async () => {
  const { store, one } = await withCollections();
  await store.write((writer) => writer.insertPage(one, newPage('a', [1])));
  expect(await store.read((reader) => reader.mayHide(one, { kind: 'shingle', hash: hashOf(1) }))).toBe(false);
});
