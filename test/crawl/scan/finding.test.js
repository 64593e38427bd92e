import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { startService } from '../../support/service.js';
import { linksTo, pageOf, redirect, sitemapIndex, startListedSite, startSite, urlset } from '../../support/site.js';

const robots = (body) => ({ type: 'text/plain', body });

async function scanOf(files, start = '/', request = {}) {
  const [site, { scan }] = await Promise.all([startSite(files), startService()]);
  return { site, ...(await scan({ url: site.origin + start, ...request })) };
}

describe('from a sitemap', () => {
  test('nested indexes, gzip and lists are read, each once, and a missing one is named', async () => {
    const { site, status, outcomes, errors, sitemaps, urls } = await scanOf(
      {
        '/map': sitemapIndex(['{{origin}}/map', '{{origin}}/inner', '{{origin}}/lost', '{{origin}}/list']),
        '/inner': sitemapIndex(['{{origin}}/map', '{{origin}}/packed']),
        '/packed': ({ headers }) => ({ body: gzipSync(urlset([`http://${headers.host}/a`]).body) }),
        '/list': { body: '{{origin}}/b\n{{origin}}/b#again' },
        '/a': pageOf('a', { links: ['/unlisted'] }),
        '/b': pageOf('b'),
      },
      '/map',
    );
    expect(status).toBe('done');
    expect(outcomes).toEqual({ '/a': 'stored', '/b': 'stored' });
    expect(errors).toEqual([{ url: `${site.origin}/lost`, detail: 'answered 404 Not Found' }]);
    expect(sitemaps).toEqual({ read: 5, pending: 0 });
    expect(urls[0].foundIn).toBe(`${site.origin}/packed`);
    expect(site.asked('/map')).toHaveLength(1);
  });

  test('an index that makes up indexes for ever is left', async () => {
    const { status, errors } = await scanOf(
      { '/robots.txt': robots(''), '*': ({ url }) => sitemapIndex([`{{origin}}${url}x`]) },
      '/map',
    );
    expect(status).toBe('failed');
    expect(errors[0].detail).toContain('below 8 indexes');
  });

  test.each([
    ['is missing', undefined, /404/],
    ['is a web page', pageOf('soft 404'), /HTML/],
    ['is empty', urlset([]), /lists no page/],
    ['redirects in a loop', redirect('/sitemap.xml'), /loop/],
  ])('the scan fails if it %s', async (_, file, cause) => {
    const { status, errors, found } = await scanOf({ '/sitemap.xml': file }, '/sitemap.xml');
    expect([status, found]).toEqual(['failed', 0]);
    expect(errors[0].detail).toMatch(cause);
  });

  test('a list can come with the request', async () => {
    const [site, { scan }] = await Promise.all([
      startListedSite({ '/a': pageOf('a') }, { '/b': pageOf('b') }),
      startService(),
    ]);
    const { outcomes, url } = await scan({ urls: [`${site.origin}/b`], sitemaps: [site.sitemap] });
    expect([url, outcomes]).toEqual([null, { '/a': 'stored', '/b': 'stored' }]);
  });
});

describe("from a site's root", () => {
  const pages = { '/': pageOf('home', { links: ['/linked'] }), '/linked': pageOf('linked'), '/a': pageOf('a') };
  const listing = urlset(['{{origin}}/a']);

  test("robots.txt's sitemaps come first", async () => {
    const { outcomes, site } = await scanOf({
      ...pages,
      '/robots.txt': robots('Sitemap: /maps/1'),
      '/maps/1': listing,
    });
    expect(outcomes).toEqual({ '/a': 'stored' });
    expect(site.asked('/sitemap.xml')).toEqual([]);
  });

  test('then the usual paths, where a wrong guess is no error, even without a home page', async () => {
    const files = { '/a': pages['/a'], '/sitemap.xml': pageOf('soft 404'), '/wp-sitemap.xml': listing };
    expect(await scanOf(files)).toMatchObject({ outcomes: { '/a': 'stored' }, errors: [], found: 1 });
  });

  test('then links, or both on request', async () => {
    expect((await scanOf(pages)).outcomes).toEqual({ '/': 'stored', '/linked': 'stored' });
    const both = await scanOf({ ...pages, '/sitemap.xml': listing }, '/', { followLinks: true });
    expect(both.outcomes).toEqual({ '/': 'stored', '/a': 'stored', '/linked': 'stored' });
  });

  test('a root that redirects stands for the site that it leads to', async () => {
    const moved = await startSite(pages);
    const { urls } = await scanOf({ '/': redirect(`${moved.origin}/`) });
    expect(urls.map(({ url }) => url)).toEqual([`${moved.origin}/`, `${moved.origin}/linked`]);
  });

  test('a root that leads to a login is no clean site', async () => {
    const provider = await startSite(pages);
    const outside = await scanOf({ '*': redirect(`${provider.origin}/?next=a`, 302) });
    expect([outside.status, outside.found, outside.errors.at(-1).detail]).toEqual([
      'failed',
      0,
      expect.stringContaining('login'),
    ]);
    const own = await scanOf({ '*': redirect('/login', 302), '/login': pageOf('login') });
    expect(own.errors[0].detail).toContain('login');
  });

  test("a staging site's sitemap of the live site does not lead there", async () => {
    const live = await startSite(pages);
    const { outcomes, notes } = await scanOf({ ...pages, '/sitemap.xml': urlset([`${live.origin}/a`]) });
    expect(outcomes).toEqual({ '/': 'stored', '/linked': 'stored', '/a': 'skipped' });
    expect(notes[0]).toContain('another site');
    expect(live.requests).toEqual([]);
  });

  test('a start below the root keeps the scan there', async () => {
    const files = {
      '/docs': redirect('/docs/'),
      '/docs/': pageOf('docs', { links: ['one', '/docs-old/', '/'] }),
      '/docs/one': pageOf('one'),
      '/sitemap.xml': listing,
    };
    expect((await scanOf(files, '/docs')).outcomes).toEqual({ '/docs/': 'stored', '/docs/one': 'stored' });
  });

  test('a site that is down fails the scan, with the cause', async () => {
    const [site, { scan }] = await Promise.all([startSite({}), startService()]);
    site.stop();
    const { status, errors } = await scan({ url: site.origin });
    expect([status, errors.length]).toEqual(['failed', 1]);
    expect(errors[0].detail).toMatch(/refused/);
  });
});

describe('links', () => {
  test('stay on the site, and files are not asked for', async () => {
    const other = await startSite({ '*': pageOf('other') });
    const { outcomes, site } = await scanOf({
      '/': pageOf('home', { links: [`${other.origin}/x`, '/out', '/a.zip', 'mailto:a@b.example', '/a#top', '/a'] }),
      '/out': redirect(`${other.origin}/y`),
      '/a': pageOf('a'),
    });
    expect(outcomes).toEqual({ '/': 'stored', '/a': 'stored', '/a.zip': 'skipped', '/out': 'skipped' });
    expect([other.requests, site.asked('/a.zip'), site.asked('/a').length]).toEqual([[], [], 1]);
  });

  test('a calendar ends, and the pages beside it are all found', async () => {
    const month = ({ url }) => {
      const at = Number(/^\/events\/(-?\d+)$/.exec(url)?.[1]);
      return Number.isNaN(at) ? undefined : `<h1>Month ${at}</h1><p>No events.</p>${linksTo(at - 1, at + 1, at * 12)}`;
    };
    const { counts, outcomes, notes } = await scanOf({
      '/': pageOf('home', { links: ['/events/1', '/a'] }),
      '/a': pageOf('a'),
      '*': month,
    });
    expect(outcomes['/a']).toBe('stored');
    expect(counts.stored).toBeGreaterThan(200);
    expect(counts.stored).toBeLessThan(600);
    expect(notes.join()).toContain('no end');
  });

  test('filters that show the same text end', async () => {
    const filtered = ({ url }) => pageOf('shop', { links: ['a', 'b', 'c', 'd'].map((value) => `${url}${value}`) });
    const { counts } = await scanOf({
      '/': pageOf('home', { links: ['/shop?f='] }),
      '*': (request) => (request.url.startsWith('/shop') ? filtered(request) : undefined),
    });
    expect(counts.stored).toBeLessThan(1100);
    expect(counts.skipped).toBeGreaterThan(0);
  });

  test('filters in the path end', async () => {
    const facets = (url) =>
      [...'abcdefghij'].filter((facet) => !url.includes(`/${facet}x`)).map((facet) => `${url}/${facet}x`);
    const { counts } = await scanOf({
      '/': pageOf('home', { links: ['/shop'] }),
      '*': ({ url }) => (url.startsWith('/shop') ? `<p>No products found.</p>${linksTo(...facets(url))}` : undefined),
    });
    expect(counts.stored).toBeLessThan(1300);
  });

  test('on a site that is routed by its query, a calendar hides no article', async () => {
    const answer = ({ url }) => {
      const [, kind, number] = /^\/\?(\w+)=(\d+)$/.exec(url) ?? [];
      const at = Number(number);
      if (kind === 'month') return linksTo(`?month=${2 * at}`, `?month=${2 * at + 1}`);
      if (kind === 'list') return linksTo(`?id=${at}`, `?list=${Math.min(20, at + 1)}`);
      return kind === 'id' ? pageOf(at) : undefined;
    };
    const { outcomes } = await scanOf({ '/': pageOf('home', { links: ['?month=1', '?list=1'] }), '*': answer });
    expect(outcomes['/?id=20']).toBe('stored');
  });

  test('a relative link that piles up ends', async () => {
    const { outcomes } = await scanOf({
      '*': ({ url }) => (url.endsWith('/') ? pageOf(url, { links: ['more/'] }) : undefined),
    });
    expect(Object.entries(outcomes).at(-1)).toEqual(['/more/more/more/more/', 'skipped']);
  });

  test('hundreds of copies that a page with content links to are no trap', async () => {
    const copies = Array.from({ length: 450 }, (_, i) => `/print/${i}`);
    const { counts } = await scanOf({
      '/': pageOf('home', { links: copies }),
      ...Object.fromEntries(copies.map((path) => [path, pageOf('same')])),
    });
    expect([counts.stored, counts.skipped]).toEqual([451, 0]);
  });
});

describe('limits', () => {
  const paths = ['/blog/a', '/blog/b.html', '/blog/çay', '/shop/a?sort=1', '/shop/b'];
  const files = { '/map': urlset(paths.map((path) => `{{origin}}${path}`)), '*': ({ url }) => pageOf(url) };
  const stored = ({ outcomes }) => Object.keys(outcomes).filter((path) => outcomes[path] === 'stored');

  test.each([
    [{ include: ['/blog/'], exclude: ['*.html$'] }, ['/blog/%C3%A7ay', '/blog/a']],
    [{ exclude: ['sort=', '/blog/çay', '/blog/**.html'] }, ['/blog/a', '/shop/b']],
    [{ include: ['http://*/shop/b'] }, ['/shop/b']],
    [{ maxPages: 2 }, ['/blog/a', '/blog/b.html']],
  ])('%j', async (request, expected) => {
    const scan = await scanOf(files, '/map', request);
    expect(stored(scan)).toEqual(expected);
    expect(scan.counts.skipped).toBe(paths.length - expected.length);
    // With robots.txt, the sitemap and the probe.
    expect(scan.site.requests).toHaveLength(3 + expected.length);
  });

  test('what robots.txt forbids does not count towards maxPages', async () => {
    const scan = await scanOf({ ...files, '/robots.txt': robots('User-agent: *\nDisallow: /blog/') }, '/map', {
      maxPages: 1,
    });
    expect(stored(scan)).toEqual(['/shop/a?sort=1']);
  });

  test('the pages above an included folder are read for their links alone', async () => {
    const site = {
      '/': pageOf('home', { links: ['/blog', '/shop'] }),
      '/blog': redirect('/blog/'),
      '/blog/': pageOf('blog', { links: ['2026/a'] }),
      '/blog/2026/a': pageOf('a'),
    };
    const scan = await scanOf(site, '/', { include: ['/blog/2026/'] });
    expect([stored(scan), scan.counts.skipped, scan.site.asked('/shop')]).toEqual([['/blog/2026/a'], 4, []]);
  });
});
