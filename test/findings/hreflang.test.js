import { describe, expect, test } from 'vitest';
import { SITE_RECORDS } from '../../src/store/collections.js';
import { DEFAULT } from '../support/service.js';
import { startSite, sitemapIndex, urlset } from '../support/site.js';
import { HOUR, startWatched } from '../support/watch.js';
import { NOINDEX, SITE, canonical, html, startAdviser, storing } from './support.js';

const tags = (codes) =>
  Object.entries(codes)
    .map(([code, href]) => `<link rel="alternate" hreflang="${code}" href="${href}">`)
    .join('');
const page = (head = '') => html([1, 2], { head });
const BOTH = tags({ 'en-GB': `${SITE}/gb`, 'en-IE': `${SITE}/ie` });
const faults = async (pages) => (await storing(pages)).findings('hreflang');

test('the pages that lack a return link are one finding, if they were read', async () => {
  const [finding, ...others] = await faults({
    '/gb': page(BOTH + tags({ de: '/unread', 'x-default': '/' })),
    '/gb?print=1': page(BOTH + tags({ de: '/unread', 'x-default': '/' })),
    '/ie': page(),
    '/': html([3]),
    '/gb/b': html([4], { head: tags({ 'en-IE': '/ie/b', fr: '/fr/b', it: '/it/b' }) }),
    '/ie/b': html([4]),
    '/fr/b': { text: 'A CMS sent only the text.' },
    '/it/b': '<p>A CMS sent only a fragment.</p>',
  });
  expect(others).toEqual([]);
  expect(finding).toMatchObject({ cause: 'return-link', omittedPairs: 0 });
  expect(finding.pairs.toSorted((a, b) => a.url.length - b.url.length)).toEqual([
    { url: '/ie', of: '/gb' },
    { url: '/ie/b', of: '/gb/b' },
  ]);
});

test('a copy that repeats the tags of its original raises no alarm', async () => {
  expect(
    await faults({
      '/gb': page(BOTH),
      '/ie': page(BOTH),
      '/print/gb': page(BOTH),
      '/gb?sort=price': page(tags({ 'en-GB': '/gb?sort=price', 'en-IE': '/ie' })),
      'https://staging.site.example/gb': page(BOTH),
      '/hidden': page(tags({ 'en-IE': '/ie' }) + NOINDEX),
      '/other': page(tags({ 'en-IE': '/ie' }) + canonical('/gb')),
    }),
  ).toEqual([]);
});

test('a third edition that the others leave out is no copy', async () => {
  const [finding] = await faults({
    '/gb': page(BOTH),
    '/ie': page(BOTH),
    '/us': page(BOTH + tags({ 'en-US': '/us' })),
  });
  expect(finding.urls.toSorted()).toEqual(['/gb', '/ie']);
});

test('a code that Google does not take is reported once, with the right one', async () => {
  const head = tags({ 'en-UK': '/uk', en_US: '/us', de: '/de' });
  const found = await faults({ '/uk': page(head), '/us': page(head), '/de': page(head) });
  expect(found).toMatchObject([{ cause: 'code', codes: ['en-UK', 'en_US'] }]);
  expect(found[0].advice).toContain('Write "en-GB" for "en-UK". Write "en-US" for "en_US".');
});

test('links in the body are reported as that, and not as missing', async () => {
  const found = await faults({ '/gb': page(BOTH), '/ie': page(`<div></div>${BOTH}`) });
  expect(found).toMatchObject([{ cause: 'body', urls: ['/ie'] }]);
});

test('an edition whose canonical names another must name itself', async () => {
  const found = await faults({ '/gb': page(BOTH), '/ie': page(BOTH + canonical('/gb')) });
  expect(found).toMatchObject([{ cause: 'canonical', pairs: [{ url: '/ie', of: '/gb', canonical: '/gb' }] }]);
});

test('a link to another spelling of an edition must name its canonical', async () => {
  const found = await faults({ '/gb': page(BOTH), '/ie': page(BOTH + canonical('/ie/')) });
  expect(found).toMatchObject([{ cause: 'canonical', pairs: [{ url: '/gb', of: '/ie' }] }]);
  expect(found[0].advice).toContain('by its canonical address');
});

describe('in sitemaps', () => {
  const LINKS = ['gb', 'ie'].map(
    (path) => `<xhtml:link rel="alternate" hreflang="en-${path}" href="{{origin}}/${path}"/>`,
  );
  const listing = (links) => ({
    type: 'application/xml',
    body: `<urlset><url><loc>{{origin}}/gb</loc>${LINKS.join('')}</url><url><loc>{{origin}}/ie</loc>${links}</url></urlset>`,
  });
  const PLAIN = urlset(['{{origin}}/gb', '{{origin}}/ie']);

  async function startEditions() {
    const site = await startSite({
      '/sitemap.xml': sitemapIndex(['{{origin}}/news-sitemap.xml', '{{origin}}/all-sitemap.xml']),
      '/news-sitemap.xml': PLAIN,
      '/all-sitemap.xml': listing(LINKS.join('')),
      '/gb': page(),
      '/ie': page(),
    });
    return Object.assign(site, { sitemap: `${site.origin}/sitemap.xml` });
  }

  const stateOf = ({ catalog }, name = 'default') =>
    catalog.store.read(async (reader) => {
      const { key, revision } = await reader.collection(name);
      const keys = (await reader.pages(key, '', 10)).map((row) => row.key);
      const alternates = await reader.sites.alternates(key, keys);
      const codes = keys.map((one) => alternates.get(one)?.map(({ lang }) => lang));
      return { key, keys, revision, lastChange: await reader.lastChange(key), codes };
    });

  test('a scan keeps them, changes nothing while they stay, and drops them with the sitemap', async () => {
    const site = await startEditions();
    const adviser = await startAdviser(site.origin);
    await adviser.scan({ url: site.sitemap });
    const first = await stateOf(adviser);
    expect(first.codes).toEqual(Array(2).fill(['en-gb', 'en-ie']));
    expect(await adviser.findings('hreflang')).toEqual([]);
    await adviser.scan({ url: site.sitemap });
    expect(await stateOf(adviser)).toEqual(first);
    site.files['/feed'] = {
      type: 'text/xml',
      body: '<rss><channel><item><link>{{origin}}/gb</link></item></channel></rss>',
    };
    await adviser.scan({ url: `${site.origin}/feed` });
    expect((await stateOf(adviser)).codes).toEqual(first.codes);

    const file = await adviser.call('GET', `${DEFAULT}/export`);
    await adviser.call('POST', '/v1/collections/copy/import', file, { 'content-type': 'application/x-ndjson' });
    expect((await stateOf(adviser, 'copy')).codes).toEqual(first.codes);

    site.files['/all-sitemap.xml'] = listing('');
    await adviser.scan({ url: site.sitemap });
    expect(await adviser.findings('hreflang')).toMatchObject([{ pairs: [{ url: '/ie', of: '/gb' }] }]);
    const changed = await adviser.catalog.store.read((reader) => reader.changedPages(first.key, first.lastChange));
    expect(changed).toEqual([SITE_RECORDS, first.keys[1]]);
  });

  test('a watch does too', async () => {
    const site = await startEditions();
    const watched = await startWatched(site);
    await watched.pass(HOUR);
    expect((await stateOf(watched)).codes).toEqual(Array(2).fill(['en-gb', 'en-ie']));
    site.files['/all-sitemap.xml'] = PLAIN;
    await watched.pass(24 * HOUR);
    expect((await stateOf(watched)).codes).toEqual([undefined, undefined]);
  });
});
