import { describe, expect, test, vi } from 'vitest';
import { reworded, sentencesOf, startEndpoint, startWithMeaning, story } from '../../support/meaning.js';
import { DEFAULT, startService } from '../../support/service.js';

const SITE = 'https://news.example';
const page = (id, text = story(id), more) => ({ id, url: `${SITE}/${id}`, text, lang: 'en', ...more });
const PAGES = [page('bees'), page('tides'), page('owls')];

const checker =
  ({ call }, route = 'check') =>
  (draft) =>
    call('POST', `${DEFAULT}/${route}`, typeof draft === 'string' ? { text: draft, lang: 'en' } : draft);
const idsOf = ({ rewrites }) => rewrites.map(({ id }) => id);

describe('a check', () => {
  test('gives each reworded sentence with its source, apart from the copied ones', async () => {
    const [bees, own] = [sentencesOf('bees'), sentencesOf('own', 2)];
    const text = [...bees.slice(0, 2), ...bees.slice(2).map(reworded), ...own].join(' ');
    const answer = await checker(await startWithMeaning(PAGES))(text);
    expect(answer).toMatchObject({ verdict: 'overlap', originality: 0.8, matches: [{ id: 'bees', coverage: 0.2 }] });
    expect(answer.rewrites).toMatchObject([{ id: 'bees', url: `${SITE}/bees`, coverage: 0.8, translated: false }]);
    expect(answer).not.toHaveProperty('rewritesGap');
    const shown = answer.rewrites[0].passages.map(({ start, end, matchStart, matchEnd, excerpt, matchExcerpt }) => [
      ...[text.slice(start, end), excerpt],
      ...[story('bees').slice(matchStart, matchEnd), matchExcerpt],
    ]);
    expect(shown).toEqual(bees.slice(2).map((one) => [reworded(one), reworded(one), one, one]));
  });

  test('finds a rewrite of the end of a book', async () => {
    const book = sentencesOf('book', 6000);
    const check = checker(await startWithMeaning([page('book', book.join(' '))]));
    expect(idsOf(await check(reworded(book.slice(-12).join(' '))))).toEqual(['book']);
  });

  test('names each source of a stitched rewrite, and none for a copy, one sentence or a text of its own', async () => {
    const check = checker(await startWithMeaning(PAGES));
    expect(idsOf(await check(reworded(`${story('owls', 4)} ${story('tides', 6)}`)))).toEqual(['tides', 'owls']);
    for (const text of [story('bees'), `${reworded(story('bees', 1))} ${story('own', 1)}`, story('own'), 'Hello'])
      expect(idsOf(await check(text))).toEqual([]);
  });

  test("leaves out the page's own versions and translations, and the site's template", async () => {
    const named = `<link rel="alternate" hreflang="de" href="${SITE}/de/owls">`;
    const products = Array.from({ length: 6 }, (_, i) => page(`p${i}`, `${story(i, 12)}\n${story('terms', 5)}`));
    const owls = { id: 'owls', url: `${SITE}/owls`, lang: 'en', html: `<head>${named}</head><p>${story('owls')}</p>` };
    const service = await startWithMeaning([...PAGES.slice(0, 2), owls, ...products]);
    const german = (id, more) => checker(service)({ text: reworded(story(id)), lang: 'de', ...more });
    expect((await german('bees')).rewrites).toMatchObject([{ id: 'bees', translated: true }]);
    const html = `<head><link rel="alternate" hreflang="en" href="${SITE}/bees"></head><p>${reworded(story('bees'))}</p>`;
    for (const more of [
      { id: 'bees' },
      { translations: ['bees'] },
      { translations: [`${SITE}/bees`] },
      { text: null, html },
    ])
      expect(idsOf(await german('bees', more)), JSON.stringify(more)).toEqual([]);
    expect(idsOf(await german('owls', { url: `${SITE}/de/owls` }))).toEqual([]);
    expect(idsOf(await checker(service)(reworded(story('terms', 5))))).toEqual([]);
  });

  test('follows pages that are stored, replaced and deleted, and also checks a stored one', async () => {
    const service = await startWithMeaning(PAGES);
    const { call, catalog } = service;
    const check = async (id) => idsOf(await checker(service)(reworded(story(id))));
    for (let version = 0; version < 10; version += 1) {
      await call('POST', `${DEFAULT}/pages`, page('bees', `${story('bees')} ${story(version, 1)}`));
      await catalog.embedder.finish();
      expect(await check('bees')).toEqual(['bees']);
    }
    expect(idsOf(await call('POST', `${DEFAULT}/pages`, page('again', reworded(story('owls')))))).toEqual(['owls']);
    await service.settled();
    expect(idsOf(await call('GET', `${DEFAULT}/pages/owls/matches`))).toEqual(['again']);
    await call('DELETE', `${DEFAULT}/pages/tides`);
    expect(await check('tides')).toEqual([]);
    expect(await call('GET', DEFAULT)).toMatchObject({ pages: 3, rederiving: null });
  });

  test("gives a source's sentences only to a key that may read them", async () => {
    const { call, send } = await startWithMeaning(PAGES);
    const sentenceFor = async (role, headers) => {
      const { key } = await call('POST', '/v1/keys', { name: role, access: { '*': role } }, headers);
      const own = { authorization: `Bearer ${key}` };
      return [
        (await send('POST', `${DEFAULT}/check`, { text: reworded(story('bees')) }, own)).body.rewrites[0].passages[0],
        own,
      ];
    };
    const [whole, admin] = await sentenceFor('admin');
    const { matchExcerpt, ...others } = whole;
    expect(matchExcerpt).toBe(sentencesOf('bees')[0]);
    expect((await sentenceFor('check', admin))[0]).toEqual(others);
  });

  test('with the setting off, has no rewrites and sends nothing', async () => {
    const endpoint = await startEndpoint();
    const service = await startService();
    await service.store(PAGES);
    await service.catalog.embedder.finish();
    expect(await checker(service)(reworded(story('bees')))).not.toHaveProperty('rewrites');
    expect(endpoint.texts).toEqual([]);
  });
});

describe('embedding', () => {
  test('goes on after a restart, and starts anew with another model', async () => {
    const first = await startWithMeaning(PAGES);
    await first.stop();
    const service = await startService({ file: first.file, background: false });
    const [{ call, catalog }, check] = [service, () => checker(service)(reworded(story('bees')))];
    await service.store([page('late')]);
    expect(await check()).toMatchObject({ rewrites: [{ id: 'bees' }], rewritesGap: expect.stringContaining('1 page') });
    first.endpoint.texts.length = 0;
    await catalog.embedder.finish();
    expect(first.endpoint.texts).toEqual(sentencesOf('late'));

    vi.stubEnv('PAGEPRINT_MEANING_MODEL', 'second');
    expect((await call('GET', DEFAULT)).rederiving).toEqual({ done: 0, total: 4 });
    expect(await check()).not.toHaveProperty('rewrites');
    await catalog.embedder.finish();
    expect(idsOf(await check())).toEqual(['bees']);
  });

  test('that fails is a stated gap and a warning, and loses no page', async () => {
    const service = await startWithMeaning(PAGES, { settings: { onRewrite: 'block' } });
    service.endpoint.status = 503;
    const stored = await service.call('POST', `${DEFAULT}/publish`, page('again', reworded(story('bees'))));
    expect(stored).toMatchObject({ decision: 'warn', message: expect.stringContaining('could not be looked for') });
    expect(stored.rewritesGap).toMatch(/^The embeddings endpoint http:\S+ failed: it answered 503\.$/);
    expect(stored).not.toHaveProperty('rewrites');
    await vi.waitFor(
      async () =>
        expect((await service.call('GET', DEFAULT)).rederiving).toEqual({
          done: 3,
          total: 4,
          detail: stored.rewritesGap,
        }),
      20_000,
    );
    service.endpoint.status = undefined;
    await service.settled();
    expect(idsOf(await service.call('GET', `${DEFAULT}/pages/bees/matches`))).toEqual(['again']);
  });
});

describe('a model', () => {
  test('that refuses one page embeds all the others, and checks go on', async () => {
    const service = await startWithMeaning(PAGES.slice(0, 1), { background: true });
    service.endpoint.refused = sentencesOf('odd')[0];
    await service.store([page('a'), page('odd'), page('z')]);
    const waiting = { done: 3, total: 4, detail: expect.stringContaining('422') };
    await vi.waitFor(async () => expect((await service.call('GET', DEFAULT)).rederiving).toEqual(waiting), 60_000);
    expect(idsOf(await checker(service)(reworded(story('z'))))).toEqual(['z']);
  });

  test('that is another under the same name is not compared with what the first gave', async () => {
    const first = await startWithMeaning(PAGES);
    await first.stop();
    first.endpoint.model = 'another';
    const answer = await checker(await startService({ file: first.file }))(reworded(story('bees')));
    expect([answer.rewrites, answer.rewritesGap]).toEqual([undefined, expect.stringContaining('no longer the model')]);
  });
});

test("neither a site's one x-default nor a post's many translations hide its source", async () => {
  const head = `<head><link rel="alternate" hreflang="x-default" href="${SITE}/"></head>`;
  const draft = `${reworded(story('bees'))} ${story('own', 2)}`;
  const translations = Array.from({ length: 9 }, (_, i) =>
    page(`t${i}`, reworded(draft), { url: `https://t${i}.example/` }),
  );
  const service = await startWithMeaning([
    page('bees', null, { html: `${head}<p>${story('bees')}</p>` }),
    ...translations,
  ]);
  const check = (more) => checker(service)(page('draft', null, { html: `${head}<p>${draft}</p>`, ...more }));
  expect(idsOf(await check({ translations: translations.map(({ id }) => id) }))).toEqual(['bees']);
  for (const { id } of translations) await service.call('DELETE', `${DEFAULT}/pages/${id}`);
  expect(idsOf(await check())).toEqual(['bees']);
});

describe('the policy', () => {
  const draft = page('draft', reworded(story('bees')));

  test.each([
    [{}, 'warn'],
    [{ onRewrite: 'block' }, 'block'],
    [{ onRewrite: 'block', warnOnly: true }, 'warn'],
    [{ onRewrite: 'allow' }, 'allow'],
  ])('with %j says %s to a rewrite, and names its source', async (settings, decision) => {
    const judge = checker(await startWithMeaning(PAGES, { settings }), 'prepublish');
    expect(await judge(draft)).toMatchObject({
      ...{ decision, verdict: 'unique', message: 'This reads as a rewrite: 100% says what /bees says.' },
      sources: [{ collection: 'default', id: 'bees', share: 1 }],
    });
    expect((await judge(page('draft', `${reworded(story('bees', 6))} ${story('own', 24)}`))).decision).toBe('allow');
  });

  test('only warns of a draft of under 15 words', async () => {
    const text = sentencesOf('short', 2)
      .map((one) => `${one.split(' ', 7).join(' ')}.`)
      .join(' ');
    const service = await startWithMeaning([page('short', text)], { settings: { onRewrite: 'block' } });
    expect((await checker(service, 'prepublish')(reworded(text))).decision).toBe('warn');
  });

  test('judges what an edit brings into an older post, and tells a post that was out first so', async () => {
    const [older, newer] = [
      page('old', story('old'), { publishedAt: '2026-01-01' }),
      { ...PAGES[0], publishedAt: '2026-01-03' },
    ];
    const service = await startWithMeaning([older, newer], { settings: { onRewrite: 'block' } });
    expect((await checker(service, 'prepublish')({ ...older, text: draft.text })).decision).toBe('block');
    expect(await checker(service, 'publish?since=2026-01-02')(draft)).toMatchObject({
      decision: 'warn',
      message: 'This was published first. Later pages reword it: 100% says what /bees says.',
    });
  });

  test('lets the original be edited once its rewrite is out, and looks in other collections too', async () => {
    const dated = (one, day) => ({ ...one, publishedAt: `2026-01-0${day}` });
    const service = await startWithMeaning([dated(PAGES[0], 1), dated(draft, 2)], { settings: { onRewrite: 'block' } });
    const judge = checker(service, 'prepublish');
    expect([(await judge(PAGES[0])).decision, (await judge(draft)).decision]).toEqual(['allow', 'block']);
    await service.call('PUT', '/v1/collections/other', { settings: { meaning: true } });
    const elsewhere = { text: reworded(story('bees')), translations: ['bees'] };
    expect(
      (await service.call('POST', '/v1/collections/other/prepublish?also=default', elsewhere)).sources,
    ).toMatchObject([
      { collection: 'default', id: 'draft' },
      { collection: 'default', id: 'bees' },
    ]);
  });
});
