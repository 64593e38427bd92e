import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT } from '../support/service.js';
import { sized } from '../support/soak.js';
import { NOINDEX, SITE, canonical, html, startAdviser, storing } from './support.js';

const TEXT = [1, 2, 3];
const PAGE = html(TEXT);
const KEPT = { html: PAGE, views: 10 };

const verdictsOf = async (adviser) =>
  (await adviser.findings('duplicate')).map(({ cause, cure, urls }) => [cause, cure, ...urls].join(' ')).sort();

/** The pairs of URLs in the file for nginx. */
async function redirectsOf(adviser, cures = 'redirect') {
  const file = await adviser.call('GET', `${DEFAULT}/redirects?format=nginx&cures=${cures}`);
  return [...file.replaceAll(`${SITE}/`, '/').matchAll(/= "(.+)"\) \{ return 301 "(.+)"/g)].map((found) =>
    found.slice(1),
  );
}

test.each([
  ['/guide?sort=price', 'parameters', 'canonical'],
  ['/guide;jsessionid=A1', 'parameters', 'canonical'],
  ['/guide/', 'slash', 'redirect'],
  ['/guide/index.html', 'slash', 'redirect'],
  ['/Guide', 'case', 'redirect'],
  ['http://site.example/guide', 'scheme', 'redirect'],
  ['https://www.site.example/guide', 'host', 'redirect'],
  ['https://mirror.example/guide', 'syndication', 'noindex'],
  ['/guide/print', 'print', 'canonical'],
  ['/guide?print=1', 'print', 'canonical'],
  ['/guide/amp/', 'print', 'canonical'],
  ['/guide.html', 'slash', 'redirect'],
  ['/guide/page/1/', 'slash', 'redirect'],
  ['/guide?utm_source=mail', 'parameters', 'canonical'],
  ['https://blog.site.example/guide', 'copy', 'canonical'],
  ['/guide-2', 'copy', 'canonical'],
])('%s beside /guide has the cause %s and the cure %s', async (url, cause, cure) => {
  const adviser = await storing({ '/guide': KEPT, [url]: PAGE });
  expect(await verdictsOf(adviser)).toEqual([`${cause} ${cure} /guide ${url}`]);
  expect(await redirectsOf(adviser)).toEqual(cure === 'redirect' ? [[url, '/guide']] : []);
});

test('a copy with much of its own is not told to give way', async () => {
  const adviser = await storing({ '/guide': KEPT, '/notes': html([...TEXT, 4, 5]) });
  expect(await verdictsOf(adviser)).toEqual(['copy rewrite /guide /notes']);
});

test('pages without a URL, and pages that say next to nothing, are never redirected', async () => {
  const adviser = await storing({ '/a': html(['Loading, please wait']), '/b': html(['Loading, please wait']) });
  await adviser.store(['c', 'd'].map((id) => ({ id, html: PAGE })));
  expect(await verdictsOf(adviser)).toEqual(['copy rewrite /a /b', 'copy rewrite c d']);
  expect(await redirectsOf(adviser)).toEqual([]);
});

test.each([
  ['http://site.example/guide', '/guide', 'scheme'],
  ['/index.html', '/', 'slash'],
])('%s gives way to %s, and even a pin makes no redirect the other way', async (url, plain, cause) => {
  const adviser = await storing({ [url]: KEPT, [plain]: PAGE });
  expect(await verdictsOf(adviser)).toEqual([`${cause} redirect ${plain} ${url}`]);
  await adviser.changeCluster({ primary: new URL(url, SITE).href });
  expect(await verdictsOf(adviser)).toEqual([`${cause} canonical ${url} ${plain}`]);
  expect(await redirectsOf(adviser, 'all')).toEqual([]);
});

test('a pin makes a redirect of a plain copy, and not of a view or a sister', async () => {
  const titled = (title) => html(TEXT, { title });
  const [guide, sister] = [titled('Guide to Ayr'), titled('Guide to Bude')];
  const adviser = await storing({ '/guide': guide, '/guide-2': guide, '/guide?print=1': guide, '/bude': sister });
  expect(await redirectsOf(adviser)).toEqual([]);
  await adviser.changeCluster({ primary: `${SITE}/guide` });
  expect(await redirectsOf(adviser)).toEqual([['/guide-2', '/guide']]);
});

test('a pin that contradicts the canonical leaves work to do', async () => {
  const page = html(TEXT, { head: canonical('/guide') });
  const adviser = await storing({ '/guide': page, '/copy': page });
  expect(await adviser.findings()).toEqual([]);
  await adviser.changeCluster({ primary: `${SITE}/copy` });
  expect((await adviser.call('GET', `${DEFAULT}/clusters`)).items).toMatchObject([{ resolved: false }]);
  expect(await adviser.findings('canonical-conflict')).toMatchObject([{ conflict: 'kept', urls: ['/copy'] }]);
  expect(await adviser.findings('duplicate')).toMatchObject([
    { urls: ['/copy', '/guide'], advice: expect.stringContaining('first make its canonical name itself') },
  ]);
  expect(await redirectsOf(adviser, 'all')).toEqual([]);
});

test('cures=all also redirects what is advised a canonical, within the site', async () => {
  const adviser = await storing({ '/guide': KEPT, '/guide?a=1': PAGE, 'https://mirror.example/guide': PAGE });
  expect(await redirectsOf(adviser, 'all')).toEqual([['/guide?a=1', '/guide']]);
});

test('only the pages that are not yet dealt with are named', async () => {
  const alternates = ['en-us', 'en-gb']
    .map((lang) => `<link rel="alternate" hreflang="${lang}" href="/${lang}">`)
    .join('');
  const adviser = await storing({
    '/en-us': { html: html(TEXT, { head: alternates }), views: 10 },
    '/en-gb': html(TEXT, { head: alternates }),
    '/named': html(TEXT, { head: canonical('/en-us') }),
    '/hidden': html(TEXT, { head: NOINDEX }),
  });
  expect(await adviser.findings()).toEqual([]);
  await adviser.put({ '/copy': PAGE });
  expect(await adviser.urls()).toEqual([['/en-us', '/copy']]);
});

test('a pin turns the advice round, and acceptance ends it', async () => {
  const adviser = await storing({ '/guide': KEPT, '/guide/': PAGE });
  expect(await redirectsOf(adviser)).toEqual([['/guide/', '/guide']]);
  await adviser.changeCluster({ primary: `${SITE}/guide/` });
  expect(await adviser.urls()).toEqual([['/guide/', '/guide']]);
  expect(await redirectsOf(adviser)).toEqual([['/guide', '/guide/']]);
  await adviser.changeCluster({ accepted: true });
  expect(await adviser.findings()).toEqual([]);
  expect(await redirectsOf(adviser, 'all')).toEqual([]);
});

test("a variant's other spelling goes to the variant, and not to the primary", async () => {
  const variant = (title) => html([...TEXT, title], { title: `Steel watering can, ${title}` });
  const adviser = await storing({
    '/red': { html: variant('red'), views: 1 },
    '/green': variant('green'),
    '/green/': variant('green'),
  });
  expect(await redirectsOf(adviser)).toEqual([['/green/', '/green']]);
  expect(await redirectsOf(adviser, 'all')).toEqual([['/green/', '/green']]);
});

test('whatever the tags and traffic, the export is the advice, and no target is redirected or kept out', async () => {
  const adviser = await startAdviser();
  const paths = ['/a', '/a/', '/A', '/a?x=1', '/b', '/b/', '/print/a', '/', 'http://site.example/a'];
  const head = fc.oneof(
    { weight: 4, arbitrary: fc.constant('') },
    fc.constant(NOINDEX),
    fc.constantFrom(...paths).map(canonical),
  );
  const page = fc.record({ head, views: fc.nat(3), text: fc.constantFrom(TEXT, TEXT, [...TEXT, 4], [5, 6]) });
  await fc.assert(
    fc.asyncProperty(fc.tuple(...paths.map(() => page)), async (pages) => {
      await adviser.put(
        Object.fromEntries(pages.map(({ head, views, text }, i) => [paths[i], { html: html(text, { head }), views }])),
      );
      const found = await adviser.findings('duplicate');
      const toFix = found.flatMap(({ pairs }) => pairs.map(({ url }) => url));
      expect(new Set(toFix).size).toBe(toFix.length);
      const advised = found.flatMap(({ cure, pairs }) =>
        cure === 'redirect' ? pairs.map(({ url, of }) => [url, of]) : [],
      );
      expect((await redirectsOf(adviser)).sort()).toEqual(advised.sort());
      for (const redirects of [advised, await redirectsOf(adviser, 'all')]) {
        for (const [, to] of redirects) {
          expect(redirects.map(([from]) => from)).not.toContain(to);
          expect(pages[paths.indexOf(to)].head).not.toBe(NOINDEX);
        }
      }
    }),
    { numRuns: sized(10, 30) },
  );
});
