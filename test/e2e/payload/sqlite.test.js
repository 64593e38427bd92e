import { expect, test } from 'vitest';
import { catchUp } from '../../../integrations/payload/site/start.js';
import { article } from '../../support/texts.js';
import { PATIENTLY, post, prepareDatabase, startSite } from './site.js';

prepareDatabase();

test('with transactions, saves that follow each other closely are all kept and indexed', async () => {
  const { payload, posts, index, logged } = await startSite({ transactions: true });
  const expected = {};
  for (let seed = 1; seed <= 6; seed++) {
    const { id } = await posts.create(post(`p${seed}`, article(seed)));
    await posts.create(post(`draft${seed}`, article(seed), 'draft'), { draft: true });
    expected[`posts:${id}`] = article(seed);
  }
  expect((await payload.count({ collection: 'posts' })).totalDocs).toBe(12);
  expect(await catchUp(payload)).toEqual({ waiting: 0 });
  expect(await index()).toEqual(expected);
  expect(logged.join()).not.toContain('pageprint:');
});

test("the index is brought up to date during a caller's transaction, and the next save is kept", async () => {
  const { payload, posts, index } = await startSite({ transactions: true });
  const { id } = await payload.db.create({ collection: 'posts', data: post('tides', article(1)) });
  const change = { collection: 'posts', id, before: [] };
  await payload.db.create({ collection: 'pageprint-queue', data: { position: '1', change } });

  const req = { transactionID: await payload.db.beginTransaction() };
  expect((await posts.create(post('copy', article(1)), { req })).pageprint.decision).toBe('block');
  await payload.db.commitTransaction(req.transactionID);
  await expect.poll(async () => (await payload.count({ collection: 'pageprint-queue' })).totalDocs, PATIENTLY).toBe(0);

  await posts.create(post('other', article(2)));
  await catchUp(payload);
  expect(await index()).toEqual({ 'posts:1': article(1), 'posts:3': article(2) });
});
