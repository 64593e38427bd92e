import { expect, test } from 'vitest';
import { catchUp } from '../../../integrations/payload/site/start.js';
import { article } from '../../support/texts.js';
import { post, prepareDatabase, startSite } from './site.js';

prepareDatabase();

const TIDES = article(1, 2, 3, 4);
const OTHER = article(5, 6, 7, 8);

const withStatusFromContext = {
  beforeChange: [({ data, context }) => ({ ...data, _status: context.status ?? data._status })],
};

test("the index follows what Payload does with a status that the site's hook changed", async () => {
  const { posts, index } = await startSite({ postHooks: withStatusFromContext });
  const turned = (status) => ({ draft: true, context: { status } });
  const original = await posts.create(post('tides', TIDES, 'draft'), turned('published'));
  expect(await index()).toEqual({ 'posts:1': TIDES });

  const other = await posts.create(post('other', OTHER));
  await posts.update(other, post('other', TIDES, 'draft'), turned('published'));
  expect(await posts.live(other)).toMatchObject(post('other', OTHER));

  await posts.update(original, { _status: 'published' }, turned('draft'));
  expect((await posts.live(original))._status).toBe('draft');
  expect(await index()).toEqual({ 'posts:2': OTHER });
});

test('writes that share a request are told apart', async () => {
  const { posts, index } = await startSite();
  await posts.create(post('tides', TIDES));
  const [first, second] = [await posts.create(post('first', OTHER)), await posts.create(post('second', article(9)))];
  const req = {};
  const outcomes = await Promise.allSettled([
    posts.update(first, { _status: 'draft' }, { req }),
    posts.update(second, post('second', TIDES, 'draft'), { req, draft: true }),
  ]);
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'fulfilled']);
  expect(await index()).toEqual({ 'posts:1': TIDES, 'posts:3': article(9) });
});

test('an `isPublic` that throws stops neither an edit nor a deletion in a transaction', async () => {
  const collections = { posts: { isPublic: ({ doc }) => doc.title.length > 0 } };
  const { payload, posts } = await startSite({ transactions: true, plugin: { collections } });
  const insert = (slug) => payload.db.create({ collection: 'posts', data: { ...post(slug, TIDES), title: null } });
  const [first, second] = [await insert('first'), await insert('second')];
  expect((await posts.update(first, { title: 'Tides' }))._status).toBe('published');
  await catchUp(payload);
  await posts.delete(second);
  expect(await catchUp(payload)).toEqual({ waiting: 0 });
});
