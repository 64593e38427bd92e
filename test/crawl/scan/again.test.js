import { describe, expect, test } from 'vitest';
import { DEFAULT, startService } from '../../support/service.js';
import { pageOf, redirect, startListedSite, startSite, urlset } from '../../support/site.js';
import { paragraph, paragraphs } from '../../support/texts.js';

/** A site that has been scanned once. */
async function scanned(pages, start = '/sitemap.xml') {
  const [site, service] = await Promise.all([
    start === '/' ? startSite(pages) : startListedSite(pages),
    startService(),
  ]);
  const again = (changes = {}, request = {}) => {
    Object.assign(site.files, changes);
    site.requests.length = 0;
    return service.scan({ url: site.origin + start, ...request });
  };
  await again();
  const stored = async () => (await service.list(`${DEFAULT}/pages`, 100)).map(({ url }) => new URL(url).pathname);
  const pathOf = (path) => `${DEFAULT}/pages/${encodeURIComponent(site.origin + path)}`;
  return { site, service, again, stored, pathOf };
}

const THREE = () => ({ '/a': pageOf('a'), '/b': pageOf('b'), '/c': pageOf('c') });
const listing = (...paths) => ({ '/sitemap.xml': urlset(paths.map((path) => `{{origin}}${path}`)) });

describe('conditional requests', () => {
  test('spare an unchanged page, and a new template is no change', async () => {
    const { again, site } = await scanned(THREE());
    const { outcomes } = await again({ '/b': pageOf('other'), '/c': pageOf('c', { links: ['/a'] }) });
    expect(outcomes).toEqual({ '/a': 'unchanged', '/b': 'stored', '/c': 'unchanged' });
    expect(['/a', '/b', '/c'].map((path) => site.asked(path)[0].status)).toEqual([304, 200, 200]);
    await again();
    expect(site.asked('/c')[0].status).toBe(304);
  });

  test('send the date as the server wrote it', async () => {
    const date = 'Tue, 03 Mar 2026 10:00:00 GMT';
    const { again, site } = await scanned({ '/a': { headers: { 'last-modified': date }, body: pageOf('a') } });
    await again();
    expect(site.asked('/a')[0].headers['if-modified-since']).toBe(date);
  });

  test('are not sent for a page that was deleted, overwritten, or analysed under other settings', async () => {
    const { again, site, service, pathOf } = await scanned(THREE());
    await service.call('DELETE', pathOf('/a'));
    await service.store([{ url: `${site.origin}/b`, text: 'Something else.' }]);
    expect((await again()).outcomes).toEqual({ '/a': 'stored', '/b': 'stored', '/c': 'unchanged' });
    await service.call('PUT', DEFAULT, { settings: { excludeSelectors: ['aside'] } });
    await again();
    expect(site.asked('/c')[0].status).toBe(200);
  });

  test('do not hide a header that was added to the same file', async () => {
    const { again, service, pathOf } = await scanned(THREE());
    await again({ '/a': { headers: { 'x-robots-tag': 'noindex' }, body: pageOf('a') } });
    expect((await service.call('GET', pathOf('/a'))).noindex).toBe(true);
  });

  test('trust a 304 that leaves the headers out, unless an earlier one repeated them', async () => {
    const headers = { 'x-robots-tag': 'noindex', link: '</c>; rel="canonical"' };
    const { again, site, service, pathOf } = await scanned({
      '/a': (request) => ({ body: pageOf('a'), headers: request.headers['if-none-match'] ? {} : headers }),
      '/b': { body: pageOf('b'), headers },
    });
    await again();
    expect(site.asked('/a').map(({ status }) => status)).toEqual([304]);
    await again({ '/b': pageOf('b') });
    const noindex = async (path) => (await service.call('GET', pathOf(path))).noindex;
    expect([await noindex('/a'), await noindex('/b')]).toEqual([true, false]);
  });

  test("still lead on through an unchanged page's links", async () => {
    const { again, site } = await scanned({ '/': pageOf('home', { links: ['/a'] }), '/a': pageOf('a') }, '/');
    const { outcomes } = await again({ '/a': pageOf('a', { links: ['/new'] }), '/new': pageOf('new') });
    expect(outcomes).toEqual({ '/': 'unchanged', '/a': 'unchanged', '/new': 'stored' });
    expect(site.asked('/').at(-1).status).toBe(304);
  });
});

describe('a stored page', () => {
  test('is removed once it is gone, listed or not, and kept while it answers', async () => {
    const { again, stored } = await scanned({ ...THREE(), '/d': pageOf('d') });
    const { outcomes, details } = await again({ ...listing('/a', '/b'), '/b': { status: 410 }, '/c': undefined });
    expect(outcomes).toEqual({ '/a': 'unchanged', '/b': 'gone', '/c': 'gone', '/d': 'unchanged' });
    expect(details['/d']).toContain('no longer listed');
    expect(await stored()).toEqual(['/a', '/d']);
  });

  test('is removed when the only link to it has gone with it', async () => {
    const { again, stored } = await scanned({ '/': pageOf('home', { links: ['/a'] }), '/a': pageOf('a') }, '/');
    await again({ '/': pageOf('home'), '/a': undefined });
    expect(await stored()).toEqual(['/']);
  });

  test.each([
    ['a server error', { '/a': { status: 503 } }],
    ['a refusal', { '/a': { status: 403 } }],
    ['an empty answer', { '/a': { body: '' } }],
    ['a maintenance page', { '/a': redirect('/c', 302) }],
    ['a refresh to a maintenance page', { '/a': '<meta http-equiv="refresh" content="5; url=/c">' }],
    ['a temporary redirect to nothing', { '/a': redirect('/nothing', 307) }],
    ['a move to a page that fails', { '/a': redirect('/denied'), '/denied': { status: 403 } }],
    ['a rule in robots.txt', { '/robots.txt': 'User-agent: *\nDisallow: /a' }],
    ['a missing sitemap', { '/sitemap.xml': undefined, '/a': undefined }],
    ['a sitemap that is cut short', { '/sitemap.xml': '<urlset><url><loc>{{origin}}/c</loc></url><url><loc>http' }],
  ])('outlasts %s', async (_, changes) => {
    const { again, stored } = await scanned(THREE());
    expect((await again(changes)).counts.gone).toBe(0);
    expect(await stored()).toEqual(['/a', '/b', '/c']);
  });

  test.each([301, 302])('that has moved by a %i is no duplicate of itself', async (status) => {
    const { again, stored } = await scanned(THREE());
    await again({ '/a': redirect('/new', status), '/new': pageOf('a') });
    expect(await stored()).toEqual(['/b', '/c', '/new']);
  });

  test('is replaced by an instant refresh, and outlasts a delayed one', async () => {
    const meta = (content) => `<meta http-equiv="refresh" content="${content}">`;
    const { again, stored } = await scanned({ ...THREE(), '/d': pageOf('d'), '/e': pageOf('e'), '/f': pageOf('f') });
    const { outcomes } = await again({
      '/a': meta('0; url=/to-a'),
      '/b': { headers: { refresh: '0;url=/to-b' } },
      '/c': `${meta('10; URL=/to-c')}<p>You will be taken there.</p>`,
      '/d': { headers: { refresh: '3, /to-d' }, body: pageOf('d') },
      '/e': paragraphs([paragraph('e', 200)]) + meta('1800; url=/session-ended'),
      '/f': { headers: { refresh: '5' }, body: pageOf('f') },
      '*': ({ url }) => (url.startsWith('/to-') ? pageOf(url) : undefined),
    });
    expect(['/a', '/b', '/c', '/d'].map((path) => outcomes[path])).toEqual(Array(4).fill('redirected'));
    expect(await stored()).toEqual(['/c', '/d', '/e', '/f', '/to-a', '/to-b', '/to-c', '/to-d']);
  });

  test('is removed after a week of temporary redirects', async () => {
    const { again, stored, service, site } = await scanned(THREE());
    await again({ '/a': redirect('/c', 302) });
    await service.catalog.store.write(async ({ scans }) => {
      const record = await scans.fetchRecord(1, `${site.origin}/a`);
      await scans.putFetchRecord(1, { ...record, awaySince: record.awaySince - 8 * 24 * 3600_000 });
    });
    await again();
    expect(await stored()).toEqual(['/b', '/c']);
  });

  test('is left alone by the scan of another sitemap, and by one that excludes it', async () => {
    const { again, stored, site } = await scanned(THREE());
    await again({ '/other.xml': urlset(['{{origin}}/c']), '/a': undefined }, { url: `${site.origin}/other.xml` });
    await again(listing('/b'), { exclude: ['/a'] });
    expect(await stored()).toEqual(['/a', '/b', '/c']);
  });

  test('keeps the id, views and date that its owner gave it', async () => {
    const [site, { store, scan, list }] = await Promise.all([startListedSite({ '/a': pageOf('a') }), startService()]);
    await store([{ id: '42', url: `${site.origin}/a`, text: 'A draft.', views: 7, publishedAt: '2026-01-02' }]);
    await scan({ url: site.sitemap });
    expect(await list(`${DEFAULT}/pages`, 10)).toMatchObject([
      { id: '42', words: 120, views: 7, publishedAt: '2026-01-02T00:00:00.000Z' },
    ]);
  });

  test("keeps its owner's text behind a paywall, but not an earlier scan's", async () => {
    const teaser = paragraphs([paragraph('a', 40)]);
    const { site, service, again } = await scanned({ '/a': teaser });
    const words = async () => (await service.call('GET', `${DEFAULT}/pages/42`)).words;
    await service.store([{ id: '42', url: `${site.origin}/a`, text: paragraph('a', 150) }]);
    await again();
    await again();
    expect(await words()).toBe(150);
    await again({ '/a': pageOf('a') });
    expect(await words()).toBe(120);
    await again({ '/a': teaser });
    expect(await words()).toBe(40);
  });
});

test("the clusters of one scan leave out another site's pages, and what is tied only through them", async () => {
  const page = (...seeds) => paragraphs(seeds.map((seed) => paragraph(seed)));
  const { service } = await scanned({ '/a': pageOf('a'), '/between': page(1, 2, 3, 4, 5, 6) });
  const site = await startListedSite({
    '/a': pageOf('a'),
    '/a2': pageOf('a'),
    '/b': page(1, 2, 3, 4),
    '/c': page(3, 4, 5, 6),
  });
  const { id } = await service.scan({ url: site.sitemap });
  expect((await service.clusters()).map(({ length }) => length)).toEqual([3, 3]);
  expect(await service.clusters(`scan=${id}`)).toEqual([[`${site.origin}/a`, `${site.origin}/a2`]]);
  const [cluster] = (await service.call('GET', `${DEFAULT}/clusters?scan=${id}`)).items;
  expect((await service.call('GET', `${DEFAULT}/clusters/${cluster.id}?scan=${id}`)).items).toHaveLength(2);
  expect((await service.send('GET', `${DEFAULT}/clusters?scan=none`)).body.code).toBe('scan_not_found');
});

test("pages that are no longer listed are not among the scan's clusters", async () => {
  const { again, service } = await scanned(THREE());
  const { id } = await again({ ...listing('/a'), '/b': pageOf('not found'), '/c': pageOf('not found') });
  expect([(await service.clusters()).length, await service.clusters(`scan=${id}`)]).toEqual([1, []]);
});
