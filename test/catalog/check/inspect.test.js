import { describe, expect, test } from 'vitest';
import { PageBlocks, PageLinks } from '../../../src/contract/evidence.js';
import { DEFAULT, startService } from '../../support/service.js';
import { linksTo, pageOf, redirect, startListedSite } from '../../support/site.js';
import { ORCHARD, paragraph, webPage } from '../../support/texts.js';

const SITE = 'https://site.example';
const pathOf = (id, part) => `${DEFAULT}/pages/${encodeURIComponent(id)}/${part}`;

describe('blocks', () => {
  const html = webPage(`<main>${ORCHARD.map((text, i) => `<p class="p${i}">${text}</p>`).join('')}</main>`);

  async function setUp(page = { html }, settings = {}) {
    const service = await startService();
    await service.call('PUT', DEFAULT, { settings });
    await service.store([{ id: 'a/b', ...page }]);
    const blocks = async (query = {}) =>
      PageBlocks.parse(await service.call('GET', `${pathOf('a/b', 'blocks')}?${new URLSearchParams(query)}`));
    const kept = async (query) => (await blocks(query)).blocks.flatMap((block) => (block.kept ? block.text : []));
    return { ...service, blocks, kept };
  }

  test('are those that analysing the page gives, and the kept ones are its text', async () => {
    const { blocks, kept, call } = await setUp();
    const analysis = await call('POST', '/v1/analyze?blocks=true', { html });
    expect(await blocks()).toEqual({ blocks: analysis.blocks, hasHtml: true });
    expect(await kept()).toEqual(ORCHARD);
  });

  test('show what selectors would do beside the collection’s, and change nothing', async () => {
    const { kept, call } = await setUp({ html }, { excludeSelectors: ['.p0'] });
    expect(await kept({ exclude: '.p1, .none' })).toEqual([ORCHARD[2]]);
    expect(await kept({ include: '.p1, footer' })).toEqual([ORCHARD[1], '© 2026 Hill Notes']);
    expect(await kept()).toEqual(ORCHARD.slice(1));
    expect((await call('GET', `${DEFAULT}/pages/a%2Fb`)).text).toBe(ORCHARD.slice(1).join('\n'));
  });

  test.each([
    ['a plain text', { text: ORCHARD.join('\n') }, {}],
    ['HTML that is not kept', { html }, { keepHtml: false }],
  ])('of %s are its lines, whatever the selectors', async (_, page, settings) => {
    expect(await (await setUp(page, settings)).blocks({ exclude: 'p' })).toMatchObject({
      hasHtml: false,
      blocks: ORCHARD.map((text) => ({ text, kept: true })),
    });
  });

  test('are refused for a selector that cannot be read', async () => {
    expect(await (await setUp()).send('GET', `${pathOf('a/b', 'blocks')}?include=p[`)).toMatchObject({
      status: 422,
      body: { detail: expect.stringContaining('include') },
    });
  });
});

describe('links', () => {
  async function setUp(pages = []) {
    const service = await startService();
    if (pages.length > 0) await service.store(pages);
    return { ...service, links: async (id) => PageLinks.parse(await service.call('GET', pathOf(id, 'links'))) };
  }
  const at = (id, html) => ({ id, url: `${SITE}/${id}`, html });

  test('name each address once, by its strongest link, with the page that it leads to', async () => {
    const html = `${linksTo('/b', '/menu')}<main><p>${paragraph(1)} <a href="/b#top">Read on</a>, or
      <a href="/paid" rel="nofollow">buy</a>. ${paragraph(2)}</p></main>`;
    const { links } = await setUp([at('a', html), at('b', pageOf('b'))]);
    expect((await links('a')).links.toSorted((a, b) => a.url.localeCompare(b.url))).toEqual([
      { url: `${SITE}/b`, page: 'b', kind: 'mainText' },
      { url: `${SITE}/menu`, page: null, kind: 'elsewhere' },
      { url: `${SITE}/paid`, page: null, kind: 'nofollow' },
    ]);
    expect(await links('b')).toMatchObject({ inlinks: 1, linkedFrom: [{ id: 'a', url: `${SITE}/a` }] });
  });

  test('lead through a redirect that a scan has seen', async () => {
    const site = await startListedSite({
      '/a': pageOf('a', { links: ['/old'] }),
      '/old': redirect('/b'),
      '/b': pageOf('b'),
    });
    const { links, scan } = await setUp();
    await scan({ url: site.sitemap });
    const [a, old, b] = ['/a', '/old', '/b'].map((path) => site.origin + path);
    expect((await links(a)).links).toMatchObject([{ url: old, page: b }]);
    expect((await links(b)).linkedFrom).toMatchObject([{ id: a }]);
  });

  test('list 1,000 addresses and 10 linking pages, and count the rest', async () => {
    const hub = at('hub', pageOf('hub', { links: Array.from({ length: 1003 }, (_, i) => `/x${i}`) }));
    const linking = Array.from({ length: 12 }, (_, i) => at(`p${i}`, pageOf(i, { links: ['/hub'] })));
    const { links, omittedLinks, inlinks, linkedFrom } = await (await setUp([hub, ...linking])).links('hub');
    expect([links.length, omittedLinks, inlinks, linkedFrom.length]).toEqual([1000, 3, 12, 10]);
  });

  test('are none for a text without an address', async () => {
    const { links } = await setUp([{ id: 'a', text: paragraph(1) }]);
    expect(await links('a')).toEqual({ links: [], omittedLinks: 0, inlinks: 0, linkedFrom: [] });
  });
});

test.each(['blocks', 'links'])('the %s of an unknown page are not found', async (part) => {
  expect((await (await startService()).send('GET', pathOf('typo', part))).body.code).toBe('page_not_found');
});
