import { describe, expect, test } from 'vitest';
import { DEFAULT, startService } from '../support/service.js';
import { linksTo, pageOf, redirect, startListedSite } from '../support/site.js';
import { paragraph } from '../support/texts.js';

const a = (href, rel = '') => `<a href="${href}" rel="${rel}">this</a>`;
const inText = (...anchors) => anchors.map((anchor, i) => `<p>${paragraph(`own${i}`)} See ${anchor}.</p>`).join('');
const home = (main, around = '') => `<!doctype html><title>Home</title>${around}<main>${main}</main>`;
const leaves = (...paths) => Object.fromEntries(paths.map((path) => [path, pageOf(path)]));

async function ranksOf(pages) {
  const [service, site] = [await startService(), await startListedSite(pages)];
  await service.scan({ url: site.sitemap });
  const rows = await service.list(`${DEFAULT}/urls`, 2);
  expect(rows.reduce((sum, { linkRank }) => sum + linkRank, 0)).toBeCloseTo(1);
  return Object.fromEntries(rows.map(({ url, linkRank }) => [url.slice(site.origin.length), linkRank]));
}

describe('link rank', () => {
  test('favours the main text over a menu, and an early link over a late one', async () => {
    const ranks = await ranksOf({
      '/': home(inText(a('/early'), a('late#part')), linksTo('/menu')),
      ...leaves('/late', '/early', '/menu', '/none'),
    });
    expect(ranks['/early']).toBeGreaterThan(ranks['/late']);
    expect(ranks['/late']).toBeGreaterThan(ranks['/menu']);
    expect(ranks['/menu']).toBeGreaterThan(ranks['/none']);
    expect(Object.keys(ranks).slice(0, 3)).toEqual(['/early', '/late', '/menu']);
  });

  test('passes through no nofollow, on a link, in a tag or in a header', async () => {
    const ranks = await ranksOf({
      '/': home(inText(a('/a', 'noopener NOFOLLOW'), a('/a', 'sponsored'), a('/followed'))),
      '/tag': home(inText(a('/a')), '<meta name="robots" content="nofollow">'),
      '/header': { body: home(inText(a('/a'))), headers: { 'x-robots-tag': 'nofollow' } },
      ...leaves('/a', '/followed', '/none'),
    });
    expect(ranks['/a']).toBe(ranks['/none']);
    expect(ranks['/followed']).toBeGreaterThan(ranks['/none']);
  });

  test('follows redirects and canonicals, and survives a loop of those', async () => {
    const naming = (path) => pageOf(path, { head: `<link rel="canonical" href="${path}">` });
    const ranks = await ranksOf({
      '/': home(inText(a('/old'), a('/copy'))),
      '/old': redirect('/new'),
      ...{ '/copy': naming('/original'), '/x': naming('/y'), '/y': naming('/x') },
      ...leaves('/new', '/original', '/none'),
    });
    expect(ranks['/new']).toBeGreaterThan(ranks['/none']);
    expect(ranks['/original']).toBeGreaterThan(ranks['/none']);
    expect(ranks).toMatchObject({ '/copy': 0, '/x': ranks['/none'] });
  });

  test.each([true, false])('outlasts reindexing the pages, with keepHtml %s', async (keepHtml) => {
    const { store, call, list, settled } = await startService();
    await call('PUT', DEFAULT, { settings: { keepHtml } });
    const pages = { '/': home(inText(a('/a'), a('/b', 'nofollow')), linksTo('/c')), ...leaves('/a', '/b', '/c') };
    await store(Object.entries(pages).map(([path, html]) => ({ url: `https://a.example${path}`, html })));
    const before = await list(`${DEFAULT}/urls`, 10);
    await call('PUT', DEFAULT, { settings: { keywordCount: 5 } });
    await settled();
    expect(before[0].url).toBe('https://a.example/a');
    expect(await list(`${DEFAULT}/urls`, 10)).toEqual(before);
  });

  test('passes on through the links of a page that names another as canonical', async () => {
    const ranks = await ranksOf({
      '/blog': home(inText(a('/first'), a('/blog/2'))),
      '/blog/2': home(inText(a('/second')), '<link rel="canonical" href="/blog">'),
      ...leaves('/first', '/second', '/none'),
    });
    expect(ranks['/second']).toBe(ranks['/first']);
    expect(ranks['/second']).toBeGreaterThan(ranks['/none']);
  });
});

describe('the list of URLs', () => {
  const page = (name, views) => ({ url: `https://a.example/${name}`, text: paragraph(name), views });

  test('has the stored pages of a collection without a watch, by their views', async () => {
    const { store, call, list } = await startService();
    await store([page('a', 1), page('b', 900), page('c', 30), { id: 'no URL', text: paragraph(1) }]);
    const rows = await list(`${DEFAULT}/urls`, 1);
    expect(rows.map(({ views }) => views)).toEqual([900, 30, 1]);
    expect(rows[0]).toMatchObject({ waiting: 'unwatched', nextFetchAt: null });
    expect((await call('GET', `${DEFAULT}/urls?url=HTTPS://A.example/c`)).items).toEqual([rows[1]]);
    expect((await call('GET', `${DEFAULT}/urls?format=csv`)).split('\r\n')).toHaveLength(5);
  });

  test('puts the higher click-through rate first among equal clicks', async () => {
    const { store, list, catalog } = await startService();
    await store([page('a'), page('b')]);
    const searched = (name, impressions) => ({ url: page(name).url, clicks: 100, impressions });
    await catalog.store.write(async (writer) =>
      writer.traffic.putSearched((await writer.collection('default')).key, [searched('a', 10_000), searched('b', 500)]),
    );
    const [first, second] = await list(`${DEFAULT}/urls`, 10);
    expect([first.ctr, second.ctr]).toEqual([0.2, 0.01]);
    expect(first.priority).toBeGreaterThan(second.priority);
  });

  test('refuses the cursor of another list', async () => {
    const { store, call, send } = await startService();
    await store([page('a'), page('b')]);
    const { next } = await call('GET', `${DEFAULT}/pages?limit=1`);
    expect((await send('GET', `${DEFAULT}/urls?cursor=${next}`)).body.code).toBe('invalid_request');
  });
});

describe("a user's choice", () => {
  async function setUp() {
    const service = await startService();
    const site = await startListedSite({ '/': home(inText(a('/linked'))), '/linked': pageOf(1), '/b': pageOf(1) });
    const cluster = async () => (await service.call('GET', `${DEFAULT}/clusters`)).items[0];
    const change = async (body) => service.send('PUT', `${DEFAULT}/clusters/${(await cluster()).id}`, body);
    const rescan = () => service.scan({ url: site.sitemap, followLinks: true });
    await rescan();
    return { site, cluster, change, rescan };
  }

  test('of a primary lasts through new texts, until it is taken back', async () => {
    const { site, cluster, change, rescan } = await setUp();
    expect(await cluster()).toMatchObject({ primary: `${site.origin}/linked`, primaryBy: 'linkRank' });
    await change({ primary: `${site.origin}/b` });
    Object.assign(site.files, { '/linked': pageOf(2), '/b': pageOf(2) });
    await rescan();
    expect(await cluster()).toMatchObject({ primary: `${site.origin}/b`, reason: 'It was pinned.' });
    expect((await change({ primary: null })).body.primaryBy).toBe('linkRank');
    expect((await change({ primary: `${site.origin}/` })).body.detail).toContain('has no page');
  });

  test('follows a page that moves for good', async () => {
    const { site, cluster, change, rescan } = await setUp();
    await change({ primary: `${site.origin}/b`, accepted: true });
    Object.assign(site.files, { '/b': redirect('/b/'), '/b/': pageOf(1) });
    await rescan();
    expect(await cluster()).toMatchObject({ primary: `${site.origin}/b/`, resolvedBy: ['accepted'] });
  });

  test('to accept a cluster lasts until another page joins it', async () => {
    const { site, cluster, change, rescan } = await setUp();
    await change({ accepted: true });
    Object.assign(site.files, { '/linked': pageOf(2), '/b': pageOf(2) });
    await rescan();
    expect(await cluster()).toMatchObject({ resolved: true, resolvedBy: ['accepted'] });
    Object.assign(site.files, { '/b': pageOf(2, { links: ['/c'] }), '/c': pageOf(2) });
    await rescan();
    expect(await cluster()).toMatchObject({ size: 3, resolved: false });
  });
});

test('of scanned pages, the one that states the earliest date is kept', async () => {
  const dated = (date) => pageOf(1, { head: `<meta property="article:published_time" content="${date}">` });
  const site = await startListedSite({
    '/copy': dated('2026-01-05'),
    '/none': dated('1970-01-01T00:00:00Z'),
    '/original-story': dated('2019-03-04T10:00:00+02:00'),
  });
  const { scan, call } = await startService();
  await scan({ url: site.sitemap });
  expect((await call('GET', `${DEFAULT}/clusters`)).items).toMatchObject([
    { primary: `${site.origin}/original-story`, reason: expect.stringContaining('2019-03-04') },
  ]);
});
