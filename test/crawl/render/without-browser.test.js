// What needs no browser. test/e2e/rendering.test.js has the rest.
import { expect, test } from 'vitest';
import { scriptsOf } from '../../../src/core/extract/scripts.js';
import { isAnalytics } from '../../../src/crawl/render/analytics.js';
import { Browser } from '../../../src/crawl/render/browser.js';
import { Templates } from '../../../src/crawl/render/templates.js';
import { DEFAULT, startService } from '../../support/service.js';
import { pageOf, startListedSite } from '../../support/site.js';

const SHELL = '<!doctype html><title>App</title><div id="root"></div><script src="/app.js"></script>';

test.each([
  [null, 'install Chrome, Chromium or Edge'],
  [process.execPath, 'did not start'],
])('with %s for a browser, a shell is a finding, and the scan says why', async (path, cause) => {
  const site = await startListedSite({ '/app': SHELL, '/plain': pageOf('plain') });
  const { scan, call } = await startService({ browser: new Browser(path) });
  const { outcomes, notes } = await scan({ url: site.sitemap });
  expect(outcomes).toEqual({ '/app': 'stored', '/plain': 'stored' });
  expect(notes).toEqual([expect.stringContaining(cause)]);
  expect((await call('GET', `${DEFAULT}/findings?kind=placeholder`)).items).toMatchObject([
    { cause: 'shell', advice: expect.stringContaining('install Chrome, Chromium or Edge') },
  ]);
  const always = await scan({ url: site.sitemap, render: 'always' });
  expect([always.counts.failed, always.errors.at(-1).detail]).toEqual([2, expect.stringContaining(cause)]);
});

test('pages are of one template by their scripts and classes, and of none without a script', () => {
  const page = (classes, ...scripts) => scriptsOf(`<body class="${classes}">${scripts.join('</script>')}`);
  const product = page('product id-1', '<script src="../app.js?v=1">');
  expect(page('product id-22', '<SCRIPT defer src="/app.js?v=2">', '<script type="application/ld+json">')).toBe(
    product,
  );
  expect(page('post id-1', '<script src="/app.js">')).not.toBe(product);
  expect(page('product id-1', '<script src="/shop.js">')).not.toBe(product);
  expect(page('product', '<script type=application/json>')).toBeUndefined();
  expect(scriptsOf('<script '.repeat(500_000) + ' src'.repeat(500_000))).toBeDefined();
});

test('samples stay few where every page has scripts of its own', async () => {
  const templates = new Templates();
  let samples = 0;
  for (let i = 0; i < 1000; i += 1)
    await templates.needOf('https://example.com/a', String(i), 500, async () => !(samples += 1));
  expect(samples).toBe(30);
});

test('a sample that fails says nothing, and another page takes its place', async () => {
  const needsOf = (results) => {
    const templates = new Templates();
    return Promise.all(
      results.map((result) => templates.needOf('https://example.com/a', 'app', 500, async () => result)),
    );
  };
  expect((await needsOf([undefined, undefined, false, true, false])).slice(2)).toEqual([true, true, true]);
  expect(await needsOf([false, false, true])).toEqual([false, false, false]);
  expect(new Set(await needsOf([...Array(6), true]))).toEqual(new Set([undefined]));
});

test.each([
  ['https://www.googletagmanager.com/gtm.js?id=1', true],
  ['https://region1.analytics.google.com/g/collect', true],
  ['https://connect.facebook.net/en_US/fbevents.js', true],
  ['https://eu.i.posthog.com/e/', true],
  ['https://example.com/_vercel/insights/script.js', true],
  ['https://stats.example.com/matomo.php?idsite=1', true],
  ['https://example.com/api/event', true],
  ['https://example.com/api/event?id=7', false],
  ['https://example.com/assets/analytics-3f2a.js', false],
  ['https://cdn.contentful.com/spaces/1/entries', false],
  ['https://firestore.googleapis.com/v1/projects', false],
  ['https://cdn.jsdelivr.net/npm/vue', false],
])('whether %s is analytics is %s', (url, expected) => {
  expect(isAnalytics(new URL(url), 'https://example.com/')).toBe(expected);
});

test('a company on the list of analytics can scan its own site', () => {
  expect(isAnalytics(new URL('https://mixpanel.com/app.js'), 'https://mixpanel.com/blog')).toBe(false);
});
