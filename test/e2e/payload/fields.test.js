import { expect, test } from 'vitest';
import { block, element, link, list, state, table, text } from '../../payload/nodes.js';
import { article, paragraph } from '../../support/texts.js';
import { post, prepareDatabase, refusalOf, startSite } from './site.js';

prepareDatabase();

const TIDES = article(1, 2, 3, 4);
const OTHER = article(5, 6, 7, 8);
const THIRD = article(9, 10, 11, 12);

test('a copy is found in lists, links, tables and blocks', async () => {
  const { posts } = await startSite();
  await posts.create(post('tides', TIDES));
  const content = state(
    list([list([text(paragraph(1))])]),
    element('paragraph', [link(text(paragraph(2)))]),
    table([[text(paragraph(3))]]),
    block({ words: paragraph(4) }),
  );
  const copy = await posts.create({ ...post('copy', ''), content });
  expect(copy.pageprint).toMatchObject({ decision: 'block', sources: [{ share: 1 }] });
});

test('without drafts, every save is checked, with the fields that it leaves out', async () => {
  const { payload, posts, index } = await startSite();
  const collection = 'pages';
  const data = {
    title: 'About us',
    slug: 'about',
    hero: { intro: paragraph(1) },
    layout: [{ blockType: 'quote', blockName: 'For editors', words: paragraph(2) }],
    help: { faq: [{ answer: paragraph(3) }, { answer: OTHER }] },
    notes: 'Not for readers.',
  };
  const page = await payload.create({ collection, data });
  expect(await index()).toEqual({ 'pages:1': `${article(1, 2, 3)}\n${OTHER}` });

  const error = await refusalOf(payload.create({ collection, data: { ...data, slug: 'copy' } }));
  expect(error).toMatchObject({ message: expect.stringMatching(/^Not saved/), data: { savedAsDraft: false } });
  expect((await payload.count({ collection })).totalDocs).toBe(1);

  await posts.create(post('tides', TIDES), { context: { skipPageprintCheck: true } });
  const partial = { help: { faq: [{ id: page.help.faq[0].id }, { answer: paragraph(4) }] } };
  const { data: refusal } = await refusalOf(payload.update({ collection, id: page.id, data: partial }));
  expect(refusal.sources).toMatchObject([{ id: 'posts:1', share: 1 }]);
  expect(await payload.findByID({ collection, id: page.id })).toEqual(page);

  await payload.update({ collection, id: page.id, data: { ...partial, isPrivate: true } });
  expect(await index()).toEqual({ 'posts:1': TIDES });
});

async function startLocalised(collection) {
  const site = await startSite();
  await site.posts.create(post('tides', TIDES));
  const data = { slug: 'sea', body: OTHER, credit: 'By us.', _status: 'published' };
  const { id } = await site.payload.create({ collection, data });
  const update = (locale, change, more) => site.payload.update({ collection, id, locale, data: change, ...more });
  return { ...site, id, update };
}

test('each locale is a page, and is checked whenever it would go live', async () => {
  const { payload, admin, index, id, update } = await startLocalised('guides');
  const english = { 'posts:1': TIDES, 'guides:1': `${OTHER}\nBy us.` };
  expect(await index()).toEqual(english);

  await update('de', { body: TIDES }, { draft: true });
  expect((await refusalOf(update('en', { _status: 'published' }))).message).toContain('In the locale "de"');
  await update('en', { _status: 'published' }, { publishSpecificLocale: 'en' });
  expect(await index()).toEqual(english);

  const untranslated = await update('de', { body: OTHER, _status: 'published' });
  expect(untranslated.pageprint.decision).toBe('allow');
  await update('de', { body: THIRD });
  expect(await index()).toEqual({ ...english, 'guides:1:de': THIRD });
  expect(await admin.getPage('site', 'guides:1:de')).toMatchObject({
    lang: 'de',
    url: 'https://site.example/de/guides/sea',
  });

  const atOnce = { slug: 'both', body: { en: article(50, 51), de: TIDES }, _status: 'published' };
  expect((await payload.create({ collection: 'guides', locale: 'all', data: atOnce }))._status).toBe('draft');
  await payload.delete({ collection: 'guides', id });
  expect(await index()).toEqual({ 'posts:1': TIDES });
});

test('a warning is kept when one locale alone is published', async () => {
  const { update } = await startLocalised('guides');
  const data = { body: article(1, 2, 20, 21, 22), _status: 'published' };
  expect((await update('de', data, { publishSpecificLocale: 'de' })).pageprint.decision).toBe('warn');
});

test('with a status for each locale, one is published and withdrawn alone', async () => {
  const { payload, index, update } = await startLocalised('stories');
  const english = { 'posts:1': TIDES, 'stories:1': `${OTHER}\nBy us.` };
  expect((await refusalOf(update('de', { body: TIDES, _status: 'published' }))).data.savedAsDraft).toBe(true);
  expect((await update('en', { _status: 'published' })).pageprint.decision).toBe('allow');
  await refusalOf(update('en', {}, { publishAllLocales: true }));
  expect(await index()).toEqual(english);

  await update('de', { body: THIRD, _status: 'published' });
  expect(await index()).toEqual({ ...english, 'stories:1:de': THIRD });
  await update('de', { _status: 'draft' });
  expect(await index()).toEqual(english);

  const data = { slug: 'copy', body: TIDES };
  expect((await payload.create({ collection: 'stories', data, publishAllLocales: true }))._status).toBe('draft');
  expect(await index()).toEqual(english);
});
