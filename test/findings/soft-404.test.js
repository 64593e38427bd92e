import { expect, test } from 'vitest';
import { PROBE_NAME } from '../../src/crawl/scan/visit/probe.js';
import { DEFAULT } from '../support/service.js';
import { redirect, startListedSite } from '../support/site.js';
import { paragraph } from '../support/texts.js';
import { DAY, startWatched } from '../support/watch.js';
import { canonical, html, scanning, storing } from './support.js';

const PROBE = `/${PROBE_NAME}`;
const headed = (heading, text = 'Try the search, or go back to the start.', title = `${heading} | Shop`) =>
  `<!doctype html><title>${title}</title><nav><a href="/">Home</a></nav><main><h1>${heading}</h1><p>${text}</p></main>`;
const echo = ({ url }) => headed(`Nothing on the shelf at ${url}`, `We looked for ${url} everywhere. ${paragraph(9)}`);
const sorted = async (adviser) => (await adviser.urls('soft-404')).map((urls) => urls.toSorted());
const revisionOf = ({ catalog }) => catalog.store.read(async (reader) => (await reader.collection('default')).revision);

test('pages that equal the answer for an impossible address are one finding, also after an import', async () => {
  const pages = { '/mug': headed('Mug'), '/p/old-red-kettle': echo, '/old': echo, '/404.html': echo };
  const adviser = await scanning(pages, { '*': echo }, { maxPages: 4 });
  const { site } = adviser;
  expect(await sorted(adviser)).toEqual([['/old', '/p/old-red-kettle']]);
  expect(site.asked(PROBE)).toHaveLength(1);

  const revision = await revisionOf(adviser);
  const again = await adviser.scan({ url: site.sitemap });
  expect(Object.keys(again.outcomes).sort()).toEqual(Object.keys(pages).sort());
  expect(await revisionOf(adviser)).toBe(revision);

  const file = await adviser.call('GET', `${DEFAULT}/export`);
  await adviser.call('POST', '/v1/collections/copy/import', file, { 'content-type': 'application/x-ndjson' });
  expect((await adviser.call('GET', '/v1/collections/copy/findings')).counts['soft-404']).toBe(1);

  site.files[PROBE] = { status: 500 };
  expect(await adviser.scan({ url: site.sitemap })).toMatchObject({ status: 'done', errors: [] });
  expect(site.asked(PROBE)).toHaveLength(3);
  expect(await sorted(adviser)).toHaveLength(1);

  site.files[PROBE] = { status: 404 };
  await adviser.scan({ url: site.sitemap });
  expect(await sorted(adviser)).toEqual([]);
});

test('the page that a catch-all gives is none', async () => {
  const home = html([1, 2], { title: 'Shop', head: canonical('/shop/') });
  const pages = Object.fromEntries(
    ['/', '/index.html', '/?ref=a', '/en/', '/shop/', '/old'].map((path) => [path, home]),
  );
  const adviser = await scanning(pages, { [PROBE]: redirect(`${PROBE}/`), '*': home });
  expect(await sorted(adviser)).toEqual([['/old']]);
});

test('a long answer that fills in any name is a pattern, and a long "not found" is still one', async () => {
  const long = [1, 2, 3].map((seed) => paragraph(seed)).join(' ');
  const town = ({ url }) => headed(`Repairs in ${url.slice(1)}`, `We serve ${url.slice(1)}. ${long}`);
  const pages = Object.fromEntries(['/ayr', '/bude', '/crewe', '/diss', '/ely'].map((path) => [path, town]));
  const adviser = await scanning({ ...pages, '/p/x': headed('Page not found', paragraph(7, 200)) }, { '*': town });
  expect([await sorted(adviser), (await adviser.urls('pattern')).flat().length]).toEqual([[['/p/x']], 5]);
});

test('a redirect to a real page makes its copies none', async () => {
  const adviser = await scanning({ '/a': html([1]), '/copy': html([1]) }, { [PROBE]: redirect('/a') });
  expect(await sorted(adviser)).toEqual([]);
  expect(adviser.site.asked('/a')).toHaveLength(1);
});

test('a site that finds a page by the number in any address has no soft 404 for that', async () => {
  const byNumber = ({ url }) => (/\d/.test(url) ? html([Number(/\d+/.exec(url)[0])]) : { status: 404 });
  const pages = Object.fromEntries(Array.from({ length: 10 }, (_, id) => [`/news/story-${id}`, byNumber]));
  expect(await sorted(await scanning(pages, { '*': byNumber }))).toEqual([]);
});

test('a shell that answers for every address is a placeholder', async () => {
  const shell = `<title>Shop</title><div id="root"></div><p>${paragraph(1)}</p><script src="/app.js"></script>`;
  const adviser = await scanning({ '/a': shell, '/b': shell }, { '*': shell });
  expect((await adviser.report()).counts).toMatchObject({ 'soft-404': 0, placeholder: 1 });
});

test('robots.txt can forbid the probe', async () => {
  const robots = { type: 'text/plain', body: 'User-agent: *\nDisallow: /pageprint' };
  const { site } = await scanning({ '/a': html([1]) }, { '/robots.txt': robots });
  expect(site.requests.map(({ path }) => path)).toEqual(['/robots.txt', '/sitemap.xml', '/a']);
});

test('a watch probes once a week at most', async () => {
  let version = 0;
  const site = await startListedSite({ '/a': () => html([(version += 1)]) });
  const watched = await startWatched(site);
  await watched.pass(6 * DAY, DAY);
  expect(site.asked('/a').length).toBeGreaterThan(2);
  expect(site.asked(PROBE)).toHaveLength(1);
  await watched.pass(4 * DAY, DAY);
  expect(site.asked(PROBE)).toHaveLength(2);
});

test('without a probe, a short page must say "not found" and no more', async () => {
  const headings = [
    ...['404', 'Error 404: Page Not Found', 'Oops! That page can’t be found.', 'Seite nicht gefunden'],
    'This product is no longer available',
    ...['Page introuvable', 'Página no encontrada', 'Nie znaleziono strony', 'Страница не найдена'],
    ...['ページが見つかりません', '页面未找到', '페이지를 찾을 수 없습니다', 'Sayfa bulunamadı'],
  ];
  const adviser = await storing({
    ...Object.fromEntries(headings.map((heading, i) => [`/gone/${i}`, headed(heading)])),
    '/a': headed('How to fix a 404 Not Found error'),
    '/b': headed('404 Not Found', [1, 2, 3, 4, 5].map((seed) => paragraph(seed)).join(' ')),
    '/c': headed('Peugeot 404'),
    '/d': headed('Module not found'),
    '/glossary/404': headed('404 Not Found'),
    '/404.html': headed('Page not found'),
    '/': headed('Not found'),
  });
  expect(await sorted(adviser)).toEqual([headings.map((_, i) => `/gone/${i}`).sort()]);
});
