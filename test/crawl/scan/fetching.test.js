import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { DEFAULT, startService } from '../../support/service.js';
import { pageOf, redirect, startListedSite, startSite, urlset } from '../../support/site.js';

const robots = (body) => ({ '/robots.txt': { type: 'text/plain', body } });

async function scanOf(pages, others, request = {}) {
  const [site, service] = await Promise.all([startListedSite(pages, others), startService()]);
  const scan = await service.scan({ url: site.sitemap, ...request });
  const page = (path) => service.call('GET', `${DEFAULT}/pages/${encodeURIComponent(site.origin + path)}`);
  return { site, service, page, ...scan };
}

test('each kind of answer has its outcome, and the counts add up', async () => {
  const { outcomes, details, counts, found, site } = await scanOf({
    '/page': pageOf('page'),
    '/untyped': { type: 'application/octet-stream', body: pageOf('untyped') },
    '/missing': { status: 404 },
    '/removed': { status: 410 },
    '/denied': { status: 403 },
    '/broken': { status: 500 },
    '/empty': { body: '' },
    '/pdf': { type: 'application/pdf', body: '%PDF-1.7' },
    '/disguised': { body: '%PDF-1.7' },
  });
  expect(outcomes).toEqual({
    ...{ '/page': 'stored', '/untyped': 'stored', '/missing': 'gone', '/removed': 'gone' },
    ...{ '/denied': 'failed', '/broken': 'failed', '/empty': 'failed', '/pdf': 'skipped', '/disguised': 'skipped' },
  });
  expect(details['/broken']).toBe('answered 500 Internal Server Error, 3 times');
  expect(site.asked('/denied')).toHaveLength(1);
  expect(found).toBe(9);
  expect(counts).toEqual({
    pending: 0,
    stored: 2,
    unchanged: 0,
    redirected: 0,
    blocked: 0,
    skipped: 2,
    gone: 2,
    failed: 3,
  });
});

test('a status that HTTP does not define counts as the first of its class', async () => {
  const sitemap = {
    ...urlset(['/odd', '/accepted', '/refused', '/down', '/invalid'].map((path) => `{{origin}}${path}`)),
    status: 299,
  };
  const { outcomes, details } = await scanOf(
    {
      '/odd': { status: 299, body: pageOf('odd') },
      '/accepted': { status: 202, body: pageOf('accepted') },
      '/refused': { status: 499 },
      '/down': { status: 530 },
      '/invalid': { status: 999 },
    },
    { '/sitemap.xml': sitemap },
  );
  expect(outcomes).toMatchObject({ '/odd': 'stored', '/accepted': 'failed' });
  expect(details).toMatchObject({
    '/refused': 'answered 499',
    '/down': 'answered 530, 3 times',
    '/invalid': 'answered 999, 3 times',
  });
});

test("a page is decoded by its header's charset, and cut at 15 MB unpacked", async () => {
  const huge = gzipSync(`<p>The start.</p><!--${' '.repeat(40_000_000)}--><p>The end.</p>`);
  const { page, details } = await scanOf({
    '/legacy': { type: 'text/html; charset=koi8-r', body: Buffer.from('<p>\xf0\xd2\xc9\xd7\xc5\xd4</p>', 'latin1') },
    '/huge': { headers: { 'content-encoding': 'gzip' }, body: huge },
  });
  expect((await page('/legacy')).text).toBe('Привет');
  expect(await page('/huge')).toMatchObject({ text: 'The start.', truncated: true });
  expect(details['/huge']).toContain('15 MB');
});

test('several Content-Types are read as a browser reads them', async () => {
  const body = Buffer.from('<meta charset="windows-1251"><p>\xf0\xd2\xc9\xd7\xc5\xd4</p>', 'latin1');
  const koi8 = 'text/html; charset=koi8-r';
  const types = [
    [[koi8, 'text/html'], 'Привет'],
    [`${koi8}, TEXT/HTML`, 'Привет'],
    [[koi8, '*/*', 'nonsense', ''], 'Привет'],
    [`application/pdf, ${koi8}`, 'Привет'],
    [['text/html; charset=utf-8', koi8], 'Привет'],
    ['text/html; note="a, b/c"; charset=koi8-r', 'Привет'],
    [[koi8, 'text/plain', 'text/html'], 'рТЙЧЕФ'],
  ];
  const { page } = await scanOf(Object.fromEntries(types.map(([type], i) => [`/${i}`, { type, body }])));
  for (const [i, [type, text]] of types.entries()) expect([type, (await page(`/${i}`)).text]).toEqual([type, text]);
});

test.each(['*/*', 'unknown/unknown', 'application/unknown', 'html'])(
  'the type %s leaves it to the content',
  async (type) => {
    const { outcomes } = await scanOf({
      '/page': { type, body: pageOf('page') },
      '/text': { type, body: 'Some words.' },
    });
    expect(outcomes).toEqual({ '/page': 'stored', '/text': 'skipped' });
  },
);

test('headers that speak to search engines are recorded, and resolve a cluster', async () => {
  const { page, service, site } = await scanOf({
    '/a': pageOf('a'),
    '/a?print': { headers: { link: '</a>; rel="canonical"' }, body: pageOf('a') },
    '/b': pageOf('b'),
    '/b2': { headers: { 'x-robots-tag': 'noindex' }, body: pageOf('b') },
    '/c': pageOf('c'),
    '/c2': pageOf('c'),
  });
  expect((await page('/a?print')).canonical).toBe(`${site.origin}/a`);
  expect((await page('/b2')).noindex).toBe(true);
  expect(await service.clusters('resolved=false')).toEqual([[`${site.origin}/c`, `${site.origin}/c2`]]);
});

describe("a scan's clusters are not resolved by", () => {
  const unresolved = ({ service, id }) => service.clusters(`scan=${id}&resolved=false`);

  test('a noindex on every page', async () => {
    const hidden = { headers: { 'x-robots-tag': 'noindex' }, body: pageOf('a') };
    const staging = await scanOf({ '/a': hidden, '/b': hidden });
    expect([(await unresolved(staging)).length, staging.notes[0]]).toEqual([1, expect.stringContaining('noindex')]);
    expect(await unresolved(await scanOf({ '/a': hidden, '/b': hidden, '/c': pageOf('c') }))).toEqual([]);
  });

  test.each([
    ['/gone', 1],
    ['/unrelated', 1],
    ['/unlisted', 0],
  ])('a canonical that is known to be wrong: %s', async (target, count) => {
    const copy = pageOf('a', { head: `<link rel="canonical" href="${target}">` });
    const scan = await scanOf({ '/a': copy, '/b': copy, '/gone': undefined, '/unrelated': pageOf('home') });
    expect(await unresolved(scan)).toHaveLength(count);
  });
});

test('a site of empty shells is said to be one', async () => {
  const { notes } = await scanOf({ '/a': '<div id="root"></div>', '/b': '<div id="root"></div>' });
  expect(notes).toEqual([expect.stringContaining('2 of 2 pages have next to no text')]);
});

describe('redirects', () => {
  test('a page is stored once, under the URL that they lead to, and asked for once', async () => {
    const { outcomes, details, site, service } = await scanOf(
      { '/a': redirect('/a/'), '/a/': pageOf('a'), '/old': redirect('/older', 302), '/also': redirect('/new') },
      { '/older': redirect('/new#top'), '/new': pageOf('new') },
    );
    expect(outcomes).toEqual({
      '/a': 'redirected',
      '/a/': 'stored',
      '/old': 'redirected',
      '/also': 'redirected',
      '/new': 'stored',
    });
    expect(details['/old']).toBe(`${site.origin}/new`);
    expect([site.asked('/a/').length, site.asked('/new').length]).toEqual([1, 1]);
    expect((await service.call('GET', DEFAULT)).pages).toBe(2);
  });

  test('their end decides the outcome', async () => {
    const { outcomes } = await scanOf(
      {
        '/ping': redirect('/pong'),
        '/pong': redirect('/ping'),
        '/long': redirect('/long/1'),
        '/to-missing': redirect('/missing'),
        '/to-file': redirect('file:///index.html'),
        '/to-nowhere': { status: 301 },
      },
      { '*': ({ url }) => (url.startsWith('/long/') ? redirect(`${url}1`) : undefined) },
    );
    expect(outcomes).toEqual({
      ...{ '/ping': 'failed', '/pong': 'failed', '/long': 'failed' },
      ...{ '/to-missing': 'gone', '/to-file': 'blocked', '/to-nowhere': 'failed' },
    });
  });

  test('robots.txt and a sitemap may be at a longer address than a page may', async () => {
    const signed = `?signature=${'a'.repeat(7000)}`;
    const { outcomes, details } = await scanOf(
      {},
      {
        '/robots.txt': redirect(`/rules${signed}`, 302),
        [`/rules${signed}`]: { type: 'text/plain', body: 'User-agent: *\nDisallow: /private' },
        '/sitemap.xml': redirect(`/list${signed}`, 302),
        [`/list${signed}`]: urlset(['/private', '/long', '/escaped', '/fragment'].map((path) => `{{origin}}${path}`)),
        '/long': redirect(`/page${signed}`),
        '/escaped': redirect(`/${'<'.repeat(1000)}`),
        '/fragment': redirect(`/page#${signed}`),
        '/page': pageOf('page'),
      },
    );
    expect(outcomes).toEqual({
      ...{ '/private': 'blocked', '/long': 'failed', '/escaped': 'failed' },
      ...{ '/fragment': 'redirected', '/page': 'stored' },
    });
    expect(details['/long']).toBe('leads to an address of over 2,048 characters');
  });

  test('a root that leads to too long an address for a page fails', async () => {
    const long = `/home?state=${'a'.repeat(3000)}`;
    const [site, { scan }] = await Promise.all([
      startSite({ '/': redirect(long), [long]: pageOf('home') }),
      startService(),
    ]);
    const { status, errors } = await scan({ url: site.origin });
    expect([status, errors[0].detail]).toEqual(['failed', 'leads to an address of over 2,048 characters']);
  });

  test("one to the server's own spelling of the address is no loop", async () => {
    const { outcomes } = await scanOf({ '/%C3%A7ay': redirect('/%c3%a7ay') }, { '/%c3%a7ay': pageOf('tea') });
    expect(outcomes).toEqual({ '/%C3%A7ay': 'stored' });
  });

  test('an instant refresh is one, so that the stubs of a static site are no duplicates', async () => {
    const stub = (to) => pageOf('This page has moved', { head: `<meta http-equiv="refresh" content="0; url=${to}">` });
    const { outcomes, service } = await scanOf({
      '/x': stub('/a'),
      '/y': stub('/b'),
      '/a': pageOf('a'),
      '/b': pageOf('b'),
    });
    expect(outcomes).toEqual({ '/a': 'stored', '/b': 'stored', '/x': 'redirected', '/y': 'redirected' });
    expect(await service.clusters()).toEqual([]);
  });
});

describe('robots.txt', () => {
  const pages = { '/open': pageOf('open'), '/private/a': pageOf('a'), '/to-private': redirect('/private/b') };
  const rules = robots('User-agent: *\nDisallow: /private/\n\nUser-agent: Auditor\nDisallow: /open');

  test('what it forbids is never asked for, also after a redirect', async () => {
    const { outcomes, details, site } = await scanOf(pages, rules);
    expect(outcomes).toEqual({ '/open': 'stored', '/private/a': 'blocked', '/to-private': 'blocked' });
    expect(details['/private/a']).toBe('is forbidden by robots.txt, line 2: Disallow: /private/');
    expect(site.requests.filter(({ path }) => path.startsWith('/private'))).toEqual([]);
    expect(site.asked('/robots.txt')).toHaveLength(1);
  });

  test("the user agent's own group applies", async () => {
    const { outcomes, site } = await scanOf(pages, rules, { userAgent: 'Auditor/2.0' });
    expect(outcomes).toMatchObject({ '/open': 'blocked', '/private/a': 'stored' });
    expect(new Set(site.requests.map(({ headers }) => headers['user-agent']))).toEqual(new Set(['Auditor/2.0']));
  });

  test('it is found behind a redirect', async () => {
    const { outcomes } = await scanOf(pages, { '/robots.txt': redirect('/rules'), '/rules': rules['/robots.txt'] });
    expect(outcomes['/private/a']).toBe('blocked');
  });

  test('a 4xx allows everything, whatever its body says', async () => {
    const { outcomes } = await scanOf(pages, { '/robots.txt': { ...rules['/robots.txt'], status: 403 } });
    expect(outcomes['/private/a']).toBe('stored');
  });

  test('a 408 means that there is none', async () => {
    expect(await scanOf(pages, { '/robots.txt': { status: 408 } })).toMatchObject({ status: 'done', errors: [] });
  });

  test.each([500, 501, 429])('a %i allows nothing', async (code) => {
    const { status, errors, site } = await scanOf(pages, { '/robots.txt': { status: code } });
    expect(status).toBe('failed');
    expect(errors[0]).toEqual({
      url: `${site.origin}/robots.txt`,
      detail: expect.stringContaining(`answered ${code}`),
    });
    expect(site.requests.filter(({ path }) => path !== '/robots.txt')).toEqual([]);
  });

  test('Crawl-delay spaces the requests', async () => {
    const { site, notes } = await scanOf(
      { '/a': pageOf('a'), '/b': pageOf('b') },
      robots('User-agent: *\nCrawl-delay: 0.3'),
    );
    // Either page may come first.
    expect(Math.abs(site.asked('/b')[0].at - site.asked('/a')[0].at)).toBeGreaterThanOrEqual(250);
    expect(notes[0]).toContain('0.3 s');
  });

  test('a Crawl-delay that no scan could wait for fails it at once', async () => {
    const { status, errors } = await scanOf(pages, robots('User-agent: *\nCrawl-delay: 86400'));
    expect([status, errors[0].detail]).toEqual(['failed', expect.stringContaining('86400 s')]);
  });

  test("ignoreRobots holds for the scan's own site alone", async () => {
    const closed = robots('User-agent: *\nDisallow: /');
    const other = await startSite({ ...closed, '/a': pageOf('other') });
    const { outcomes } = await scanOf({ '/a': pageOf('a'), '/out': redirect(`${other.origin}/a`) }, closed, {
      ignoreRobots: true,
    });
    expect(outcomes).toEqual({ '/a': 'stored', '/out': 'blocked' });
  });
});

describe('the address rule', () => {
  test('keeps the service off loopback unless the host is allowed', async () => {
    const [site, { scan }] = await Promise.all([
      startListedSite({ '/a': pageOf('a') }),
      startService({ allowHosts: [] }),
    ]);
    for (const url of [site.sitemap, site.origin, site.sitemap.replace('127.0.0.1', 'localhost')]) {
      const { status, errors } = await scan({ url });
      expect(status).toBe('failed');
      expect(errors[0].detail).toContain('--allow-host');
    }
    expect(site.requests).toEqual([]);
  });

  test('holds at every redirect, and for what a sitemap lists', async () => {
    const inner = await startSite({ '*': pageOf('inner') }, '127.0.0.2');
    const { outcomes, service } = await scanOf({ '/out': redirect('/on') }, { '/on': redirect(`${inner.origin}/a`) });
    expect(outcomes).toEqual({ '/out': 'blocked' });
    expect((await service.scan({ urls: [`${inner.origin}/b`] })).outcomes).toEqual({ '/b': 'blocked' });
    expect(inner.requests).toEqual([]);
  });
});

describe('credentials', () => {
  const secrets = { headers: { 'X-Preview': 'sesame' }, basicAuth: { username: 'ann', password: 'pässword' } };
  const basic = `Basic ${Buffer.from('ann:pässword').toString('base64')}`;

  test('go to their origin alone, and into no answer, log or finished scan', async () => {
    const other = await startSite({ '/b': pageOf('b') });
    const { site, service, outcomes, id } = await scanOf(
      { '/a': pageOf('a'), '/out': redirect(`${other.origin}/b`) },
      {},
      secrets,
    );
    expect(outcomes['/b']).toBe('stored');
    const sent = ({ requests }) =>
      new Set(requests.map(({ headers }) => `${headers.authorization} ${headers['x-preview']}`));
    expect([sent(site), sent(other)]).toEqual([new Set([`${basic} sesame`]), new Set(['undefined undefined'])]);
    const shown = [
      await service.call('GET', `${DEFAULT}/scans`),
      await service.call('GET', `${DEFAULT}/scans/${id}/urls`),
      service.logged,
      await service.catalog.store.read(({ scans }) => scans.find(1, id)),
    ];
    expect(shown[3].id).toBe(id);
    expect(JSON.stringify(shown)).not.toMatch(new RegExp(`sesame|pässword|${basic.slice(6, 16)}`));
  });

  test.each([
    [{ headers: { 'X-Preview: sesame': '' } }, 'headers: a name'],
    [{ headers: { 'X-Preview': 'sesame\r\nX-More: 1' } }, 'headers: a value'],
    [{ headers: { Host: 'sesame' } }, 'set by the scan'],
    [{ url: 'https://ann:sesame@a.example/' }, 'basicAuth'],
    [{ ...secrets, headers: { Authorization: 'sesame' } }, 'basicAuth'],
    [{ ...secrets, url: undefined, urls: ['https://a.example/', 'https://b.example/'] }, 'origin'],
  ])('%j is refused without being quoted', async (request, cause) => {
    const { send } = await startService({ background: false });
    const { status, body } = await send('POST', `${DEFAULT}/scans`, { url: 'https://a.example/', ...request });
    expect([status, body.detail.includes(cause), body.detail.includes('sesame')]).toEqual([422, true, false]);
  });

  test('nor are they quoted from a body that is no JSON', async () => {
    const { send } = await startService({ background: false });
    const { status, body } = await send('POST', `${DEFAULT}/scans`, '{"headers":{"X":sesame}}');
    expect([status, body.detail.includes('sesame')]).toEqual([400, false]);
  });
});
