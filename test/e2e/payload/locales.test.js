import { expect, test } from 'vitest';
import { richText } from '../../payload/nodes.js';
import { reworded, sentencesOf, startEndpoint, story } from '../../support/meaning.js';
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

async function startWithMeaning(settings) {
  const endpoint = await startEndpoint();
  const site = await startSite();
  await site.admin.putCollection('site', { meaning: true, ...settings });
  async function publish(body, { id, locale = 'en' } = {}) {
    const write = { collection: 'guides', locale, data: { body, _status: 'published' } };
    const doc = await (id === undefined ? site.payload.create(write) : site.payload.update({ ...write, id }));
    await site.service.catalog.embedder.finish();
    return doc;
  }
  return { ...site, endpoint, publish };
}

test("a rewrite is refused with its sentences, unless its source is the document's other locale or is gone", async () => {
  const { payload, publish } = await startWithMeaning({ onRewrite: 'block' });
  const { id } = await publish(story('bees'));
  const rewrite = reworded(story('bees'));
  const { pageprint } = await publish(rewrite);
  expect(pageprint).toMatchObject({ decision: 'block', sources: [{ id: 'guides:1' }] });
  for (const one of sentencesOf('bees', 2))
    expect(pageprint.message).toContain(`\n“${reworded(one)}” says the same as “${one}”`);

  await publish(rewrite, { id, ...GERMAN });
  expect((await payload.findByID({ collection: 'guides', id })).pageprint.decision).toBe('allow');

  const gone = await publish(story('owls'));
  await payload.db.deleteOne({ collection: 'guides', where: { id: { equals: gone.id } } });
  expect((await publish(reworded(story('owls')))).pageprint.decision).toBe('allow');
});

test('text shared with its own locale hides neither a rewrite nor a model that fails', async () => {
  const { payload, endpoint, publish } = await startWithMeaning();
  await publish(story('bees'));
  const { id } = await publish(story('owls'));
  const { pageprint } = await publish(`${story('owls', 3)} ${reworded(story('bees'))}`, { id, ...GERMAN });
  expect(pageprint).toMatchObject({ decision: 'warn', message: expect.stringContaining('reads as a translation') });
  endpoint.status = 503;
  const unsure = await payload.update({
    collection: 'guides',
    id,
    ...GERMAN,
    data: { body: story('owls', 9), _status: 'published' },
    publishSpecificLocale: 'de',
  });
  expect(unsure.pageprint).toMatchObject({
    decision: 'warn',
    message: expect.stringContaining('could not be looked for'),
  });
});
