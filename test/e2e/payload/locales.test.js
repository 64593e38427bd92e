import { expect, test } from 'vitest';
import { richText } from '../../payload/nodes.js';
import { article } from '../../support/texts.js';
import { post, prepareDatabase, refusalOf, startSite } from './site.js';

prepareDatabase();

const TIDES = article(1, 2, 3, 4);
const OTHER = article(5, 6, 7, 8);
const GERMAN = { locale: 'de' };

async function start() {
  const site = await startSite();
  await site.posts.create(post('tides', TIDES));
  return site;
}

test('text that the locales share is checked in whichever locale it is written', async () => {
  const { posts, index } = await start();
  expect((await posts.create(post('copy', TIDES), GERMAN))._status).toBe('draft');
  const other = await posts.create(post('other', OTHER), GERMAN);
  for (const how of [GERMAN, { ...GERMAN, publishSpecificLocale: 'de' }]) {
    const error = await refusalOf(posts.update(other, { content: richText(TIDES), _status: 'published' }, how));
    expect(error.data).toMatchObject({ savedAsDraft: true, sources: [{ id: 'posts:1' }] });
  }
  const edited = article(5, 6, 7, 8, 9);
  expect((await posts.update(other, post('other', edited), GERMAN)).pageprint.decision).toBe('allow');
  expect(await index()).toEqual({ 'posts:1': TIDES, 'posts:3': edited });
});

test('shared text is checked and indexed while the default locale is a draft', async () => {
  const { payload, index } = await start();
  const create = (credit) =>
    payload.create({ collection: 'stories', ...GERMAN, data: { body: 'Hallo.', credit, _status: 'published' } });
  expect((await create(TIDES))._status).toBe('draft');
  await create(OTHER);
  expect(await index()).toEqual({ 'posts:1': TIDES, 'stories:2:de': `Hallo.\n${OTHER}` });
});

test('a restored version is checked in the locales that it publishes, and no others', async () => {
  const { payload, posts } = await startSite();
  const collection = 'stories';
  const versionOf = async (data) => {
    const { id } = await payload.create({ collection, locale: 'all', data });
    const { docs } = await payload.findVersions({ collection, where: { parent: { equals: id } } });
    for (const locale of ['en', 'de']) await payload.update({ collection, id, locale, data: { _status: 'draft' } });
    return docs[0].id;
  };
  const body = { en: OTHER, de: TIDES };
  const english = await versionOf({ body, _status: { en: 'published', de: 'draft' } });
  const german = await versionOf({ body, _status: { en: 'draft', de: 'published' } });
  await posts.create(post('tides', TIDES));
  expect((await payload.restoreVersion({ collection, id: english })).pageprint.decision).toBe('allow');
  await expect(payload.restoreVersion({ collection, id: german })).rejects.toThrow('In the locale "de"');
});
