import { describe, expect, test } from 'vitest';
import { DEFAULT, startService } from '../../support/service.js';
import { pageOf, startListedSite } from '../../support/site.js';
import { article, paragraph, paragraphs } from '../../support/texts.js';

const at = (path) => `https://sea.example${path}`;
const TIDES = { id: '1', url: at('/guides/tides'), text: article(1, 2, 3, 4), publishedAt: '2026-01-01' };
const WINDS = { id: '2', url: at('/guides/winds'), text: article(5, 6, 7, 8), publishedAt: '2026-02-01' };

async function setUp(pages = [TIDES, WINDS]) {
  const service = await startService();
  await service.store(pages);
  const judge = (page, query = '') =>
    service.call('POST', `${DEFAULT}/prepublish?${query}`, { id: 'draft', url: at('/new'), ...page });
  const set = (settings) => service.call('PUT', DEFAULT, { settings });
  const ids = async () => (await service.list(`${DEFAULT}/pages`, 100)).map(({ id }) => id);
  return { ...service, judge, set, ids };
}

const DRAFTS = {
  copy: { text: TIDES.text },
  stitched: { text: article(1, 2, 5, 'own', 'more') },
  quoting: { text: article(1, 'a', 'b', 'c', 'd') },
  original: { text: article('own') },
  short: { text: 'Back soon.' },
};

describe('the policy', () => {
  test('blocks a duplicate, warns below 70% originality, allows the rest, and stores nothing', async () => {
    const { judge, ids } = await setUp();
    const answers = await Promise.all(Object.values(DRAFTS).map((draft) => judge(draft)));
    expect(answers.map(({ decision, message }) => [decision, message])).toEqual([
      ['block', 'This is a duplicate. 100% of this is already on /guides/tides.'],
      ['warn', '60% of this is already on other pages: 40% on /guides/tides and 20% on /guides/winds.'],
      ['allow', '20% of this is already on /guides/tides.'],
      ['allow', 'No other page has this text.'],
      ['allow', 'This is too short to compare with other pages.'],
    ]);
    expect(answers[1]).toMatchObject({ verdict: 'overlap', originality: 0.4, page: { id: 'draft' } });
    expect(answers[1].sources).toEqual([
      { collection: 'default', id: '1', url: TIDES.url, title: null, share: 0.4 },
      { collection: 'default', id: '2', url: WINDS.url, title: null, share: 0.2 },
    ]);
    expect(await ids()).toEqual(['1', '2']);
  });

  test.each([
    [{ onDuplicate: 'warn' }, 'warn warn allow allow allow'],
    [{ onDuplicate: 'allow', onLowOriginality: 'allow' }, 'allow allow allow allow allow'],
    [{ onLowOriginality: 'block' }, 'block block allow allow allow'],
    [{ minOriginality: 0.9 }, 'block warn warn allow allow'],
    [{ minOriginality: 0.4 }, 'block allow allow allow allow'],
    [{ onOther: 'warn' }, 'block warn warn warn warn'],
    [{ onLowOriginality: 'block', warnOnly: true }, 'warn warn allow allow allow'],
  ])('can be %j', async (settings, expected) => {
    const { judge, set } = await setUp();
    await set(settings);
    const answers = await Promise.all(Object.values(DRAFTS).map((draft) => judge(draft)));
    expect(answers.map(({ decision }) => decision).join(' ')).toBe(expected);
  });

  test('only warns of a placeholder that other pages have too', async () => {
    const { judge } = await setUp([{ ...TIDES, text: 'Coming soon.' }]);
    expect(await judge({ text: 'Coming soon.' })).toMatchObject({ decision: 'warn', verdict: 'duplicate' });
  });

  test('tells two galleries with one introduction apart, and a copy of one', async () => {
    const gallery = (seed) =>
      `<p>${paragraph('intro', 20)}</p>` +
      [1, 2, 3, 4, 5, 6].map((i) => `<figure><figcaption>${paragraph(seed + i, 14)}</figcaption></figure>`).join('');
    const { judge } = await setUp([{ id: '1', html: gallery('a') }]);
    const answers = [await judge({ html: gallery('b') }), await judge({ html: gallery('a') })];
    expect(answers.map(({ decision }) => decision)).toEqual(['allow', 'block']);
  });

  test("warns of a draft that is nothing but the site's template", async () => {
    const { judge } = await setUp(
      [1, 2, 3, 4, 5].map((i) => ({ url: at(`/${i}`), text: article(`own${i}`, 'terms') })),
    );
    const answers = [await judge({ text: article('terms') }), await judge({ text: article('fresh', 'terms') })];
    expect(answers.map(({ decision, message }) => [decision, message])).toEqual([
      ['warn', expect.stringMatching(/^100% of this is already on other pages: 100% on .*\/1, /)],
      ['allow', 'No other page has this text, apart from what the site repeats on many pages.'],
    ]);
  });

  test('judges by every match, however few are listed', async () => {
    const { judge } = await setUp();
    const { matches, sources, message } = await judge(DRAFTS.stitched, 'limit=1');
    expect([matches.length, sources.length, message.slice(0, 3)]).toEqual([1, 2, '60%']);
  });

  test('takes a raw fragment, and refuses an unknown collection', async () => {
    const { call, send } = await setUp();
    const html = paragraphs(TIDES.text.split('\n'));
    const answer = await call('POST', `${DEFAULT}/prepublish`, html, { 'content-type': 'text/html' });
    expect(answer.message).toBe(`This is a duplicate. 100% of this is already on ${TIDES.url}.`);
    expect((await send('POST', '/v1/collections/typo/prepublish', DRAFTS.copy)).status).toBe(404);
  });
});

describe('a post and its published version', () => {
  const scanned = { url: TIDES.url, text: TIDES.text, views: 7, publishedAt: '2025-05-05' };

  test.each([
    ['by id', TIDES, { id: '1', url: TIDES.url }],
    ['by id, at a new address', TIDES, { id: '1', url: at('/moved') }],
    ['by address', scanned, { id: '1', url: TIDES.url }],
    ['by an earlier address', scanned, { id: '1', url: at('/moved'), previousUrls: [at('/first'), TIDES.url] }],
  ])('do not match %s, and are stored as one page', async (_, published, identity) => {
    const { judge, call, ids } = await setUp([published]);
    const post = { ...identity, text: article(1, 2, 3, 'new') };
    expect(await judge(post)).toMatchObject({ decision: 'allow', verdict: 'unique', matches: [] });
    expect(await call('POST', `${DEFAULT}/pages`, post)).toMatchObject({ status: 'updated', verdict: 'unique' });
    expect(await ids()).toEqual(['1']);
  });

  test.each(['https://sea.example/guides/tides/', 'http://www.sea.example/guides/tides'])(
    'do not match if the site serves it as %s',
    async (url) => {
      const { judge } = await setUp([{ ...scanned, url }]);
      expect((await judge(TIDES)).matches).toEqual([]);
      expect((await judge({ ...TIDES, id: undefined })).decision).toBe('block');
    },
  );

  test('a batch makes one page too, which keeps the views and the date', async () => {
    const { store, call, ids } = await setUp([scanned]);
    expect(await store([{ id: '1', url: TIDES.url, text: TIDES.text }])).toMatchObject({ created: 0, updated: 1 });
    expect(await ids()).toEqual(['1']);
    expect(await call('GET', `${DEFAULT}/pages/1`)).toMatchObject({
      views: 7,
      publishedAt: '2025-05-05T00:00:00.000Z',
    });
  });

  test('the address that it is stored under is an earlier one without being named', async () => {
    const { judge, store, ids } = await setUp([TIDES, scanned]);
    const moved = { ...TIDES, url: at('/moved') };
    expect((await judge(moved)).matches).toEqual([]);
    await store([moved]);
    expect(await ids()).toEqual(['1']);
  });

  test('another post that took over an earlier address is not it', async () => {
    const { judge, store, ids } = await setUp();
    const post = { id: '3', url: at('/third'), previousUrls: [TIDES.url], text: TIDES.text };
    expect((await judge(post)).decision).toBe('block');
    await store([post]);
    expect(await ids()).toEqual(['1', '2', '3']);
  });

  test("another of the CMS's posts at its address is not it, once the CMS says how its ids begin", async () => {
    const { judge } = await setUp([{ ...TIDES, id: 'post:1' }, { ...TIDES, id: 'imported' }, scanned]);
    const matched = async (id, query) => (await judge({ ...TIDES, id }, query)).matches.map((match) => match.id);
    expect(await matched('post:2', '')).toEqual([]);
    expect(await matched('post:2', 'idPrefixes=page:,post:')).toEqual(['post:1']);
    expect(await matched('post:1', 'idPrefixes=page:,post:')).toEqual([]);
  });

  test('a real scan before and after the CMS leaves one page, and a deletion by address frees the text', async () => {
    const { scan, call, send, judge, ids } = await setUp([]);
    const { origin } = await startListedSite({ '/a': pageOf('a'), '/b': pageOf('b') });
    await scan({ url: origin });
    const textAt = async (path) => (await call('GET', `${DEFAULT}/pages/${encodeURIComponent(origin + path)}`)).text;
    const [a, b] = [await textAt('/a'), await textAt('/b')];
    await call('POST', `${DEFAULT}/pages`, { id: 'post-a', url: `${origin}/a`, text: a });
    await scan({ url: origin });
    expect(await ids()).toEqual([`${origin}/b`, 'post-a']);
    expect((await judge({ text: b })).decision).toBe('block');
    const remove = async () => (await send('DELETE', `${DEFAULT}/pages/post-b?url=${origin}/b`)).status;
    expect([await remove(), await remove()]).toEqual([204, 404]);
    expect((await judge({ text: b })).decision).toBe('allow');
  });
});

describe('an edit', () => {
  const copy = { id: '3', url: at('/copy'), text: TIDES.text, publishedAt: '2026-03-01' };
  const edited = (page) => ({ ...page, text: `${page.text}\n${paragraph('added', 20)}` });

  test('is not held up by a later copy, but an edit of that copy is', async () => {
    const { judge } = await setUp([copy, TIDES]);
    expect(await judge(edited(TIDES))).toMatchObject({
      decision: 'allow',
      verdict: 'duplicate',
      message: 'This edit copies nothing new. The published version already shares text: 92% on /copy.',
    });
    expect((await judge(edited(copy))).decision).toBe('block');
  });

  test('nor by a scanned archive that shows the post', async () => {
    const { judge } = await setUp([{ url: at('/category/guides/'), text: article(1, 2, 3, 4, 'other') }, TIDES]);
    expect((await judge(edited(TIDES))).decision).toBe('allow');
  });

  test.each([null, '2026-01-01'])('with the date %s on both, the first stored stays the original', async (date) => {
    const [first, second] = [TIDES, copy].map((page) => ({ ...page, publishedAt: date }));
    const { judge, store } = await setUp([first, second]);
    await store([edited(first)]);
    expect([(await judge(first)).decision, (await judge(second)).decision]).toEqual(['allow', 'block']);
  });

  test('may cut the text that a later copy left out', async () => {
    const part = article(1, 2, 3);
    const { judge } = await setUp([TIDES, { ...copy, text: part }]);
    expect(await judge({ ...TIDES, text: part })).toMatchObject({ decision: 'allow', verdict: 'duplicate' });
  });

  test('is not held up by a page whose canonical it is', async () => {
    const html = `<link rel="canonical" href="${TIDES.url}">${paragraphs(TIDES.text.split('\n'))}`;
    const { judge } = await setUp([{ url: at('/print'), html, publishedAt: '2020-01-01' }, TIDES]);
    expect(await judge(edited(TIDES))).toMatchObject({ decision: 'allow', verdict: 'duplicate' });
  });

  test('that pastes in a small part of a long, later page is judged by it', async () => {
    const parts = Array.from({ length: 50 }, (_, i) => `part${i}`);
    const { judge } = await setUp([TIDES, { ...copy, text: article(1, ...parts) }]);
    expect((await judge({ ...TIDES, text: article(1, 2, 3, 4, ...parts.slice(0, 3)) })).decision).toBe('warn');
  });

  test("that takes in a later page's text is judged by it", async () => {
    const { judge } = await setUp([TIDES, copy, { ...WINDS, text: article(1, 5, 6, 7, 8) }]);
    expect(await judge({ ...TIDES, text: article(1, 5, 6, 7, 8) })).toMatchObject({
      decision: 'block',
      sources: [{ id: '2' }],
    });
  });
});

describe('a scanned archive', () => {
  const post = { ...TIDES, title: 'Tides' };
  const entry = ({ url, title, text }) =>
    `<article><h2><a href="${url}">${title}</a></h2><p>By Ann</p>${paragraphs(text.split('\n'))}</article>`;
  const short = { url: at('/short'), title: 'Short', text: article('short') };
  const archive = (path, ...posts) => ({
    url: at(path),
    html: `<html><title>Sea</title><main><h1>All about the sea</h1>${posts.map(entry).join('')}</main></html>`,
  });

  test.for(['/', '/category/guides/', '/?cat=3', '/2026/01/', '/topic/sea/', '/journal/'])(
    'at %s does not hold up the post that it shows',
    async (path) => {
      for (const posts of [[post], [short, post]]) {
        const { judge, store } = await setUp([{ ...archive(path, ...posts), publishedAt: '2020-01-01' }]);
        expect(await judge(post)).toMatchObject({ decision: 'allow', sources: [] });
        expect((await judge({ ...post, url: at('/moved'), previousUrls: [post.url] })).decision).toBe('allow');
        await store([post]);
        expect((await judge(post)).decision).toBe('allow');
        expect((await judge(DRAFTS.copy)).decision).toBe('block');
      }
    },
  );

  test.for(['/', '/journal/'])('at %s may link to the post with tracking parameters', async (path) => {
    const { judge } = await setUp([archive(path, { ...post, url: `${post.url}?utm_source=list` })]);
    expect((await judge(post)).decision).toBe('allow');
  });

  test('that shows the text as another post, which may be gone, is only a warning', async () => {
    const { judge } = await setUp([archive('/category/guides/', post)]);
    expect(await judge(DRAFTS.copy)).toMatchObject({ decision: 'warn', sources: [{ url: at('/category/guides/') }] });
  });

  test('is not a page that has the text and only mentions the post, nor one of another site', async () => {
    const html = `<main><h1>Ebb</h1>${paragraphs(TIDES.text.split('\n'))}<h2><a href="${post.url}">Tides</a></h2></main>`;
    for (const page of [
      { url: at('/ebb'), html },
      { url: at('/'), text: TIDES.text },
      { ...archive('/', post), url: 'https://other.example/category/sea/' },
    ])
      expect((await (await setUp([page])).judge(post)).decision, page.url).toBe('block');
  });
});

describe('a post that has gone out', () => {
  const copy = { id: '3', url: at('/copy'), text: TIDES.text, publishedAt: '2026-03-01' };

  test('is judged and stored as one step, so that just one of several copies passes', async () => {
    const { call, ids } = await setUp([]);
    const posts = ['a', 'b', 'c'].map((id) => ({ id, url: at(`/${id}`), text: TIDES.text }));
    const answers = await Promise.all(posts.map((post) => call('POST', `${DEFAULT}/publish`, post)));
    expect(answers.map(({ decision }) => decision).sort()).toEqual(['allow', 'block', 'block']);
    expect(await ids()).toEqual(['a', 'b', 'c']);
  });

  test('on two sister sites at once passes on one', async () => {
    const { call } = await setUp([]);
    await call('PUT', '/v1/collections/shop', {});
    for (const id of ['a', 'b', 'c', 'd', 'e']) {
      const send = (name) =>
        call('POST', `/v1/collections/${name}/publish?also=default,shop`, { id, text: article(id) });
      const answers = await Promise.all(['default', 'shop'].map(send));
      expect(answers.map(({ decision }) => decision).sort()).toEqual(['allow', 'block']);
    }
  });

  test.for([
    ['2026-02-01', 'warn', 'This was published first. Later pages have its text: 100% on /copy.'],
    ['2026-04-01', 'block', 'This is a duplicate. 100% of this is already on /copy.'],
  ])('and has been public since %s is judged by the dates', async ([since, decision, message]) => {
    const { call } = await setUp([copy]);
    expect(await call('POST', `${DEFAULT}/publish?since=${since}`, TIDES)).toMatchObject({ decision, message });
  });
});

describe('sister collections', () => {
  const SHOP = '/v1/collections/shop';
  const boots = { id: '1', url: 'https://shop.example/boots', text: article('b1', 'b2', 'b3') };

  test('add up, and an id means nothing there', async () => {
    const { judge, store } = await setUp();
    await store([boots], SHOP);
    const draft = { text: article(1, 'b1', 'own', 'more', 'most') };
    expect((await judge(draft)).decision).toBe('allow');
    const answer = await judge(draft, 'also=shop,default,shop');
    expect(answer).toMatchObject({ decision: 'warn', originality: 0.6 });
    expect(answer.matches.map(({ collection }) => collection)).toEqual(['shop', 'default']);
    expect(answer.message).toContain('20% on https://shop.example/boots');
    expect((await judge({ ...TIDES, text: boots.text }, 'also=shop')).decision).toBe('block');
  });

  test("hold the post's own scanned version harmlessly, also after a move", async () => {
    const { judge, store } = await setUp();
    await store([{ url: TIDES.url, text: TIDES.text }], SHOP);
    expect((await judge({ ...TIDES, url: at('/moved') }, 'also=shop')).matches).toEqual([]);
    expect((await judge(DRAFTS.copy, 'also=shop')).sources).toHaveLength(1);
  });

  test("do not count the home site's template", async () => {
    const posts = [1, 2, 3, 4, 5].map((i) => ({ url: at(`/${i}`), text: article(`own${i}`, 'disclaimer') }));
    const { judge, store } = await setUp(posts);
    await store([{ ...boots, text: article('b1', 'disclaimer') }], SHOP);
    const answer = await judge({ text: article('fresh', 'disclaimer') }, 'also=shop');
    expect(answer).toMatchObject({ decision: 'allow', originality: 1 });
  });

  test('must exist', async () => {
    const { send } = await setUp();
    const answer = async (also) => (await send('POST', `${DEFAULT}/prepublish?also=${also}`, DRAFTS.copy)).body;
    expect(await answer('typo')).toMatchObject({ code: 'collection_not_found' });
    expect((await answer('Not/Valid')).detail).toMatch(/^also/);
    expect((await answer('')).decision).toBe('block');
  });
});
