import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cookieHeaderOf } from '../../../src/contract/cookies.js';
import { run } from '../../support/program.js';
import { DEFAULT, startService, temporaryFolder } from '../../support/service.js';
import { pageOf, redirect, startListedSite, startSite } from '../../support/site.js';

const PATHS = Array.from({ length: 12 }, (_, i) => `/page-${i}`);

const setting = (cookie, location) => ({ status: 302, headers: { location, 'set-cookie': `${cookie}; Path=/` } });
const has = ({ headers }, cookie) => headers.cookie?.split('; ').includes(cookie) === true;
const pagesBy = (answer) => Object.fromEntries(PATHS.map((path) => [path, (request) => answer(request, path)]));

describe('a scan', () => {
  test.each([
    ['to the page itself', (path) => setting('in=1', path)],
    ['by way of another address', (path) => redirect(`/enter?${path}`, 302)],
    ['to a test of the cookie', (path) => setting('in=1', `/test?${path}`)],
  ])('gets past a redirect that sets a cookie, %s', async (_, refusal) => {
    const site = await startListedSite(
      pagesBy((request, path) => (has(request, 'in=1') ? pageOf(path) : refusal(path))),
      {
        '/no-cookies': pageOf('no cookies'),
        '*'(request) {
          const [step, path] = request.url.split('?');
          if (step === '/test') return redirect(has(request, 'in=1') ? path : '/no-cookies', 302);
          return step === '/enter' ? setting('in=1', path) : undefined;
        },
      },
    );
    const { outcomes } = await (await startService()).scan({ url: site.sitemap });
    expect(outcomes).toEqual(Object.fromEntries(PATHS.map((path) => [path, 'stored'])));
  });

  test("keeps the start page's cookies, but none that a link to another language sets", async () => {
    const links = ['/switch', '/de', ...PATHS];
    const site = await startSite({
      '/': { body: pageOf('home', { links }), headers: { 'set-cookie': 'visitor=1' } },
      '/switch': setting('lang=de', '/de'),
      '/de': { body: pageOf('de'), headers: { 'set-cookie': 'lang=de; HttpOnly' } },
      ...pagesBy((request, path) => pageOf(has(request, 'lang=de') ? 'not translated' : path)),
    });
    const { scan, clusters } = await startService();
    expect((await scan({ url: `${site.origin}/`, concurrency: 1 })).counts).toMatchObject({
      stored: 14,
      redirected: 1,
    });
    expect(await clusters()).toEqual([]);
    expect(site.asked(PATHS.at(-1)).map(({ headers }) => headers.cookie)).toEqual(['visitor=1']);
  });

  test('fails a loop that no cookie ends', async () => {
    let count = 0;
    const site = await startListedSite({ '/a': () => setting(`n${(count += 1)}=1`, '/a'), '/b': pageOf('b') });
    const { outcomes } = await (await startService()).scan({ url: site.sitemap });
    expect(outcomes).toEqual({ '/a': 'failed', '/b': 'stored' });
    expect(count).toBeLessThan(30);
  });

  test('follows a session that the site renews, and sends it to no other port', async () => {
    let session = 0;
    const other = await startSite({ '/page': pageOf('other') });
    const site = await startSite(
      pagesBy((request, path) =>
        has(request, `id=${session}`)
          ? { body: pageOf(path), headers: { 'set-cookie': `id=${(session += 1)}; HttpOnly` } }
          : { status: 403 },
      ),
    );
    site.files['/away'] = redirect(`${other.origin}/page`);
    const cookies = '127.0.0.1\tFALSE\t/\tFALSE\t0\tid\t0\n.bank.example\tTRUE\t/\tTRUE\t0\tbank\tsecret';
    const { scan, call } = await startService();
    const urls = [...PATHS, '/away'].map((path) => site.origin + path);
    expect((await scan({ urls, cookies, concurrency: 1 })).counts).toMatchObject({ stored: 13, failed: 0 });
    expect(other.requests.flatMap(({ headers }) => headers.cookie ?? [])).toEqual([]);

    await call('PUT', `${DEFAULT}/watch`, { url: site.origin, cookies, render: 'never' });
    const exported = await call('GET', `${DEFAULT}/export?secrets=true`);
    expect(exported).toMatch(/"cookie":"id=0"/);
    expect(exported).toContain('"render":"never"');
    expect(exported + JSON.stringify(site.requests)).not.toContain('bank');
  });

  test('tries no redirect that would sign out', async () => {
    const site = await startListedSite({ '/admin': setting('flash=1', '/logout'), '/b': pageOf('b') });
    await (await startService()).scan({ url: site.sitemap, headers: { cookie: 'id=1' } });
    expect(site.requests.map(({ path }) => path)).not.toContain('/logout');
  });

  test('by the command takes a file of cookies', async () => {
    const site = await startSite({ '/': (request) => (has(request, 'id=1') ? pageOf('home') : { status: 403 }) });
    const cwd = temporaryFolder();
    const saved = JSON.stringify([{ domain: '127.0.0.1', name: 'id', value: '1' }]);
    writeFileSync(join(cwd, 'cookies.json'), `\ufeff${saved}`, 'utf16le');
    expect(await run(['scan', site.origin, '--cookies', 'cookies.json'], { cwd })).toMatchObject({ code: 0 });
  });
});

describe('exported cookies', () => {
  const SITE = 'https://www.example.com/members/';
  const NOW = 2e12;

  const asLine = ({ domain, path = '/', secure = false, expires = 0, name, value, httpOnly }) =>
    [(httpOnly ? '#HttpOnly_' : '') + domain, domain.startsWith('.'), path, secure, expires, name, value]
      .map((field) => (typeof field === 'boolean' ? String(field).toUpperCase() : field))
      .join('\t');
  const FORMATS = [
    (cookies) => ['# Netscape HTTP Cookie File', '', ...cookies.map(asLine)].join('\r\n'),
    (cookies) => cookies.map(asLine).join('\n').replaceAll('\t', '    '),
    (cookies) =>
      JSON.stringify({ cookies: cookies.map((one) => ({ ...one, expires: one.expires || -1 })), origins: [] }),
    (cookies) =>
      JSON.stringify(
        cookies.map(({ expires, ...one }) => ({
          ...one,
          hostOnly: !one.domain.startsWith('.'),
          expirationDate: expires || undefined,
        })),
      ),
  ];

  test("give the site's live ones and no others, in every format", () => {
    const own = ['www.example.com', '.example.com', '.www.example.com'];
    const cookie = fc.record({
      name: fc.stringMatching(/^[\w-]{1,8}$/),
      value: fc.stringMatching(/^[\w%=.:|-]{0,12}$/),
      domain: fc.constantFrom(...own, 'example.com', '.ample.com', 'a.www.example.com', '.example.org'),
      expires: fc.constantFrom(0, NOW / 1000 - 1, NOW / 1000 + 1),
      ...{ secure: fc.boolean(), httpOnly: fc.boolean() },
    });
    fc.assert(
      fc.property(fc.uniqueArray(cookie, { selector: ({ name }) => name }), (some) => {
        const cookies = [...some, { name: 'the.session', value: '1', domain: own[0], expires: 0 }];
        const live = cookies.filter(({ domain, expires }) => own.includes(domain) && expires !== NOW / 1000 - 1);
        for (const format of FORMATS)
          expect(cookieHeaderOf(format(cookies), SITE, NOW)).toBe(
            live.map((one) => `${one.name}=${one.value}`).join('; '),
          );
      }),
    );
  });

  test('cannot add a cookie or a header by their values', () => {
    const file = JSON.stringify([{ domain: '.example.com', name: 'town', value: 'Köln;\r\na=b', expires: 'Session' }]);
    expect(cookieHeaderOf(file, SITE)).toBe('town=K%C3%B6ln%3B%0D%0Aa=b');
  });

  test('of one name give that of the path', () => {
    const cookies = ['/members', '/', '/admin'].map((path) => ({
      domain: '.example.com',
      name: 'id',
      value: path,
      path,
    }));
    expect(cookieHeaderOf(FORMATS[0](cookies), SITE)).toBe('id=/members');
  });

  test.each([
    ['id=secret', SITE, 'has none. Export them'],
    ['[{"name": "secret"', SITE, 'has none. Export them'],
    [asLine({ domain: 'example.com', name: 'id', value: 'secret' }), SITE, 'has none for www.example.com'],
    [asLine({ domain: '.example.com', name: 'id', value: 'secret', expires: 1 }), SITE, 'have expired'],
    [
      asLine({ domain: '.example.com', name: 'id', value: 'secret', secure: true }),
      'http://example.com/',
      'only for https',
    ],
  ])('that are of no use are refused with the cause: %#', (file, url, cause) => {
    expect(() => cookieHeaderOf(file, url)).toThrow(cause);
    expect(() => cookieHeaderOf(file, url)).not.toThrow('secret');
  });
});
