import { describe, expect, test } from 'vitest';
import { redirect } from '../support/site.js';
import { paragraph } from '../support/texts.js';
import { NOINDEX, canonical, html, scanning, storing } from './support.js';

const naming = (text, ...targets) => html(text, { head: targets.map(canonical).join('') });

describe('canonical-conflict', () => {
  const conflictsOf = async (adviser) =>
    (await adviser.findings('canonical-conflict')).map(
      ({ conflict, urls, canonicals }) => `${conflict}: ${urls} > ${canonicals}`,
    );

  test.each([
    [['several: /a > /a,/b'], { '/a': naming([1], '/a', '/b') }],
    [['loop: /a,/b > /a,/b'], { '/a': naming([1], '/b'), '/b': naming([1], '/a') }],
    [['chain: /a > /b,/c'], { '/a': naming([1], '/b'), '/b': naming([1], '/c'), '/c': html([1]) }],
    [['noindex: /a > /b'], { '/a': naming([1], '/b'), '/b': html([1], { head: NOINDEX }) }],
    [['unrelated: /a,/b > /'], { '/a': naming([1], '/'), '/b': naming([2], '/'), '/': html([3]) }],
    [['disagreement: /b > /y,/x'], { '/a': naming([1], '/x'), '/b': naming([1], '/y') }],
    [[], { '/a': naming([1], '/a', '/a') }],
    [[], { '/a': naming([1], 'https://elsewhere.example/a') }],
    [[], { '/shop?sort=price': naming([1], '/shop'), '/shop': html([2]) }],
    [[], { '/chapter': naming([1], '/book'), '/book': html([1, 2, 3, 4, 5, 6, 7, 8]) }],
  ])('%j, case %#', async (expected, pages) => {
    expect(await conflictsOf(await storing(pages))).toEqual(expected);
  });

  test('a scan tells of a target that is gone or redirects', async () => {
    const pages = { '/a': naming([1], '/lost'), '/b': naming([2], '/moved'), '/c': html([2]) };
    const adviser = await scanning(pages, { '/moved': redirect('/c') }, { followLinks: true });
    expect((await conflictsOf(adviser)).sort()).toEqual(['gone: /a > /lost', 'redirects: /b > /moved,/c']);
  });
});

describe('duplicate-title and duplicate-description', () => {
  const titled = (seed, head = '') => html([seed], { title: 'Offers', head });

  test('count only different pages of one site that compete', async () => {
    const alternates = ['de', 'fr'].map((lang) => `<link rel="alternate" hreflang="${lang}" href="/${lang}">`).join('');
    for (const pages of [
      { '/a': titled(1), '/copy': titled(1), '/hidden': titled(2, NOINDEX), 'https://other.example/': titled(3) },
      { '/news/': titled(1), '/news/page/2/': titled(2), '/news/?page=3': titled(3) },
      { '/de': titled(1, alternates), '/fr': titled(2, alternates) },
    ]) {
      const adviser = await storing(pages);
      expect(await adviser.urls('duplicate-title')).toEqual([]);
      await adviser.put({ '/new': { html: html([9], { title: ' OFFERS ' }), views: 1 } });
      expect(await adviser.findings('duplicate-title')).toMatchObject([
        { urls: ['/new', Object.keys(pages)[0]], text: 'OFFERS' },
      ]);
    }
  });

  test('pages that only start alike have no description to share', async () => {
    const start = paragraph(1, 80);
    expect(
      await (
        await storing({ '/a': html([start, 2, 3, 4]), '/b': html([start, 5, 6, 7]) })
      ).urls('duplicate-description'),
    ).toEqual([]);
  });
});

describe('thin', () => {
  test('is under 30 words outside the template', async () => {
    const full = Object.fromEntries([1, 2, 3, 4, 5].map((seed) => [`/${seed}`, html([seed, seed + 10, 99])]));
    const adviser = await storing({
      ...full,
      '/29': html([paragraph('a', 29), 99]),
      '/30': html([paragraph('b', 30), 99]),
    });
    expect(await adviser.findings('thin')).toMatchObject([{ urls: ['/29'], words: 29 }]);
  });

  test('spares lists, tables of contents, error pages and what is not indexed', async () => {
    const short = (seed, options) => html([paragraph(seed, 5)], options);
    const chapters = Object.fromEntries(Array.from({ length: 10 }, (_, i) => [`/chapter-${i}`, html([i])]));
    const adviser = await storing({
      ...chapters,
      '/manual': short('a', { links: Object.keys(chapters) }),
      '/stub': short('b', { links: Object.keys(chapters).slice(1) }),
      '/tag/pears/': short('c'),
      '/404.html': short('d'),
      '/thanks': short('e', { head: NOINDEX }),
      '/google0123456789abcdef.html': short('f'),
    });
    expect(await adviser.urls('thin')).toEqual([['/stub']]);
  });
});

test.each([
  ['/guide/', 'Guide', ['/guide/start', '/guide/end'], ['Start', 'End'], []],
  ['/hash', 'Chapter 7. Hash', ['/intro', '/use'], ['7.1. Overview', '7.2. Use'], []],
  ['/hash', 'Chapter 7. Hash', ['/intro', '/use'], ['6.9. Overview', '71.2. Use'], [['/hash']]],
])('%s, "%s", which links to %j, %j, is thin: %j', async (path, title, links, titles, thin) => {
  const sections = Object.fromEntries(links.map((link, i) => [link, html([i], { title: titles[i] })]));
  expect(await (await storing({ ...sections, [path]: html(['Contents.'], { title, links }) })).urls('thin')).toEqual(
    thin,
  );
});

test('the sections in a menu make no table of contents', async () => {
  const links = ['/services/a', '/services/b'];
  const pages = Object.fromEntries([...links, '/'].map((path, i) => [path, html([i], { links })]));
  expect(await (await storing({ ...pages, '/services/': html(['Soon.'], { links }) })).urls('thin')).toEqual([
    ['/services/'],
  ]);
});

describe('orphan', () => {
  test('any link that reaches a page counts, but not its own', async () => {
    const adviser = await scanning({
      '/': html([1], { links: ['/plain', '/old', '/slash', '/tracked?utm_source=menu', '/item?id=1'] }),
      '/plain': html([2, '<a rel="nofollow" href="/unendorsed">See</a>']),
      ...Object.fromEntries(
        ['/new', '/slash/', '/tracked', '/unendorsed', '/item?id=2'].map((path, i) => [path, html([i + 3])]),
      ),
      '/old': redirect('/new'),
      '/alone': html([20], { links: ['/alone', '/'] }),
      '/hidden': html([21], { head: NOINDEX }),
    });
    expect((await adviser.urls('orphan')).sort()).toEqual([['/alone'], ['/item?id=2']]);
    expect((await adviser.report()).notes).toEqual([
      expect.stringMatching(/may have a link from the 3 pages that no scan read/),
    ]);
  });

  const five = Object.fromEntries([1, 2, 3, 4, 5].map((seed) => [`/post-${seed}`, html([seed])]));

  test.each([
    ['Scan it to the end', { '/': html([9]), ...five }, { maxPages: 3 }],
    ['Have a scan follow its links', { '/': html([9], { links: ['/archive'] }), ...five }, {}],
    ['A script may add them', { '/': html([9]), ...five }, {}],
  ])('none is listed where the links are not known: %s', async (note, pages, request) => {
    const adviser = await scanning(pages, {}, request);
    expect(await adviser.report('kind=orphan')).toMatchObject({ items: [], notes: [expect.stringContaining(note)] });
  });

  test('where most pages of a site are orphans, they are one finding', async () => {
    const posts = Object.fromEntries(Array.from({ length: 22 }, (_, i) => [`/post-${i}`, html([i])]));
    const adviser = await scanning({ '/': html([99], { links: ['/post-0'] }), ...posts });
    expect((await adviser.urls('orphan')).map(({ length }) => length)).toEqual([21]);
  });

  test('a page that was only sent is in no sitemap', async () => {
    expect(await (await storing({ '/a': html([1], { links: ['/b'] }), '/b': html([2]) })).report()).toMatchObject({
      items: [],
      notes: [],
    });
  });
});

describe('blocked-resource', () => {
  const using = (seed, head) => html([seed], { head });
  const robots = (...lines) => ({ type: 'text/plain', body: lines.join('\n') });

  test("is judged by Googlebot's group, and its advice ends it", async () => {
    const lines = [
      'User-agent: *',
      'Disallow: /js/',
      '',
      'User-agent: Googlebot',
      'Disallow: /*.css$',
      'Disallow: /private',
    ];
    const sheet = '<link rel="stylesheet" href="/a.css">';
    const pages = {
      '/a': using(1, sheet),
      '/b': using(2, `${sheet}<script src="/js/app.js"></script><script src="https://cdn.example/b.css"></script>`),
      '/private': using(3, sheet),
      '/hidden': using(4, sheet + NOINDEX),
    };
    const adviser = await scanning(pages, { '/robots.txt': robots(...lines) });
    const found = await adviser.findings('blocked-resource');
    expect(found).toMatchObject([
      { urls: ['/a', '/b'], resources: ['/a.css'], robots: '/robots.txt', rule: 'Disallow: /*.css$', line: 5 },
    ]);
    adviser.site.files['/robots.txt'] = robots(...lines.toSpliced(4, 0, ...found[0].allow));
    await adviser.scan({ url: adviser.site.sitemap });
    expect(await adviser.findings('blocked-resource')).toEqual([]);
  });
});

describe('crawl-waste', () => {
  test('counts visits to duplicates until they are accepted', async () => {
    const adviser = await storing({ '/a': html([1]), '/a/': html([1]), '/a?x': html([1]), '/b': html([2]) });
    await adviser.log({ '/a': { crawls: 10 }, '/a/': { crawls: 2 }, '/b': { crawls: 10 } });
    expect(await adviser.findings('crawl-waste')).toEqual([]);
    await adviser.log({ '/a?x': { crawls: 3 } });
    expect(await adviser.findings('crawl-waste')).toMatchObject([
      { urls: ['/a', '/a?x', '/a/'], wastedCrawls: 5, crawlShare: 0.2 },
    ]);
    await adviser.changeCluster({ accepted: true });
    expect(await adviser.findings('crawl-waste')).toEqual([]);
  });

  test("a site's visits with tracking parameters are one finding", async () => {
    const adviser = await storing({ '/a': html([1]), '/b': html([2]) });
    await adviser.log({ '/a': { crawls: 4, variantCrawls: 1 }, '/b': { variantCrawls: 5 } });
    expect(await adviser.findings()).toMatchObject([
      { kind: 'crawl-waste', cause: 'parameters', urls: ['/b', '/a'], crawlShare: 0.6 },
    ]);
  });
});
