import { expect, test } from 'vitest';
import { article } from '../../support/texts.js';
import { post, prepareDatabase, startSite } from './site.js';

prepareDatabase();

const TIDES = article(1, 2, 3, 4);
const OTHER = article(5, 6, 7, 8);
const SOURCE = 'https://site.example/posts/tides';

test('a copy is refused although it has the address of its original', async () => {
  const { payload, posts } = await startSite();
  await posts.create(post('tides', TIDES));
  await expect(
    payload.create({ collection: 'pages', data: { slug: 'posts/tides', hero: { intro: TIDES } } }),
  ).rejects.toThrow('100% of this is already on /posts/tides.');

  await posts.create(post(null, OTHER));
  expect((await posts.create(post(null, OTHER))).pageprint).toMatchObject({ decision: 'block' });
});

test("a locale cannot copy another document's locale that has its address", async () => {
  const collections = { guides: { url: () => '/guides' } };
  const { payload } = await startSite({ plugin: { collections } });
  const create = (locale) =>
    payload.create({ collection: 'guides', locale, data: { body: TIDES, _status: 'published' } });
  const { id } = await create('en');
  const untranslated = await payload.update({ collection: 'guides', id, locale: 'de', data: { body: TIDES } });
  expect(untranslated.pageprint.decision).toBe('allow');
  expect((await create('de')).pageprint.decision).toBe('block');
});

test.each([
  ['a scan', 'site', {}],
  ['an import', 'site', { id: 'wp-12' }],
  ['a sister', 'sister', { id: 'posts:7' }],
])('what %s stored at its address is the document itself', async (_, collection, fields) => {
  const { posts, admin } = await startSite({ plugin: { also: ['sister'] } });
  await admin.putCollection('sister');
  await admin.addPage(collection, { ...fields, url: SOURCE, text: TIDES });
  expect((await posts.create(post('tides', TIDES))).pageprint.decision).toBe('allow');
});
