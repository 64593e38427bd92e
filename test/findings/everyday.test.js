import { describe, expect, test } from 'vitest';
import { DEFAULT } from '../support/service.js';
import { paragraph } from '../support/texts.js';
import { canonical, html, scanning, storing } from './support.js';

const summaryOf = async (adviser, kind) =>
  (await adviser.findings(kind))
    .map(({ kind: found, cure, conflict, urls }) => [cure ?? conflict ?? found, ...urls].join(' '))
    .sort();

const titled = (title, text, fields = {}) => ({ html: html(text, { title }), ...fields });
const naming = (text, target) => html(text, { head: canonical(target) });

describe('advice that must not harm', () => {
  test.each([
    ['canonical', '/red-shirt', 'Red shirt', '/blue-shirt', 'Blue shirt'],
    ['canonical', '/can', 'Steel can | Shop', '/can-xl', 'Steel can XL | Shop'],
    ['rewrite', '/shirts/', 'Shirts', '/shirts/page/3/', 'Shirts'],
    ['redirect', '/shirts/', 'Shirts', '/shirts/page/1/', 'Shirts'],
    ['redirect', '/cart', 'Shop', '/cart/', 'Shop'],
    ['canonical', '/guide', 'A guide', '/old-guide', 'A Guide!'],
  ])('the cure is %s for the text of %s (%s) at %s (%s)', async (cure, kept, title, other, otherTitle) => {
    const adviser = await storing({ [kept]: titled(title, [1, 2], { views: 9 }), [other]: titled(otherTitle, [1, 2]) });
    expect(await summaryOf(adviser, 'duplicate')).toEqual([`${cure} ${kept} ${other}`]);
    expect(await adviser.call('GET', `${DEFAULT}/redirects?format=nginx`)).toContain(
      `${Number(cure === 'redirect')} written`,
    );
  });

  test.each([
    ['/item?id=1', '/item?id=2', ['rewrite /item?id=1 /item?id=2']],
    ['/shirts', '/shirts?page=2', []],
  ])('%s is not made the canonical of %s, which has items of its own', async (kept, other, found) => {
    const adviser = await storing({
      [kept]: titled('One', [1, 2, 3, 4], { views: 9 }),
      [other]: titled('Two', [1, 2, 3, 5]),
    });
    expect(await summaryOf(adviser)).toEqual(found);
    expect(await adviser.call('GET', `${DEFAULT}/redirects?format=nginx&cures=all`)).toContain(' 0 written');
  });

  test('a post does not give way to the tag that shows it', async () => {
    const adviser = await storing({
      '/tag/pears/': titled('Pears', [1, 2], { views: 9 }),
      '/post/': titled('Post', [1, 2]),
    });
    expect(await adviser.findings()).toMatchObject([
      { urls: ['/post/', '/tag/pears/'], cure: 'rewrite', advice: expect.stringContaining('excerpt') },
    ]);
  });
});

describe('a page that is made of two whole pages', () => {
  const pages = { '/a': [1, 2], '/b': [3, 4], '/mix': [1, 2, 3, 4] };
  const withMostViews = (first, more = {}) =>
    storing(
      Object.fromEntries(
        Object.entries({ ...pages, ...more }).map(([path, text]) => [
          path,
          titled('', text, { views: path === first ? 9 : 0 }),
        ]),
      ),
    );

  test.each(['/a', '/mix'])('is stitched, and its sources are left alone, when %s is the primary', async (primary) => {
    const adviser = await withMostViews(primary);
    await adviser.log({ '/b': { crawls: 9 } });
    expect((await adviser.urls('stitched')).map(([page, ...sources]) => [page, ...sources.sort()])).toEqual([
      ['/mix', '/a', '/b'],
    ]);
    expect(await summaryOf(adviser, 'duplicate')).toEqual([]);
    expect(await adviser.findings('crawl-waste')).toEqual([]);
  });

  test("does not keep a source's copy from giving way to that source", async () => {
    expect(await summaryOf(await withMostViews('/a', { '/b-copy': [3, 4] }), 'duplicate')).toEqual([
      'canonical /b /b-copy',
    ]);
  });
});

test("a manual's releases neither borrow from each other nor need titles of their own", async () => {
  const adviser = await storing({
    '/v1/api': titled('API', [1, 2, 3, 4]),
    '/v2/api': titled('API', [1, 2, 5, 6]),
    '/v3/api': titled('API', [5, 6, 7, 8]),
  });
  expect(await adviser.findings()).toEqual([]);
});

test.each(['/news/page2/', '/news/?start=10', '/news/page-2.html'])('%s may have the title of /news/', async (path) => {
  expect(await (await storing({ '/news/': titled('News', [1]), [path]: titled('News', [2]) })).findings()).toEqual([]);
});

describe('canonical-conflict', () => {
  test('a listed page whose canonical is not listed is raised, and another host is noted', async () => {
    const adviser = await scanning({
      '/': html([1], { links: ['/a', '/b', '/c'] }),
      '/a': naming([2], '/lost'),
      '/b': naming([3], '/b/'),
      '/c': naming([4], 'https://staging.example/c'),
    });
    expect(await adviser.report()).toMatchObject({
      items: [{ conflict: 'unlisted', urls: ['/a', '/b'], canonicals: ['/lost', '/b/'] }],
      notes: [expect.stringContaining('/c names https://staging.example/c')],
    });
  });

  test('copies that each name themselves are one finding, which shows that', async () => {
    const adviser = await storing({ '/a': naming([1], '/a'), '/a?x=1': naming([1], '/a?x=1') });
    expect(await adviser.findings()).toMatchObject([
      { kind: 'duplicate', pairs: [{ url: '/a?x=1', of: '/a', canonical: '/a?x=1' }] },
    ]);
    await adviser.put({ '/a?x=1': naming([1], '/a') });
    expect(await adviser.findings()).toEqual([]);
  });

  test('the second page of a list must not name the first', async () => {
    const adviser = await storing({ '/shop': html([1]), '/shop?page=2': naming([2], '/shop') });
    expect(await summaryOf(adviser)).toEqual(['pagination /shop?page=2']);
  });

  test('pages that all name the home page outrank a thin one, though they have lost their link rank', async () => {
    const adviser = await storing({
      '/': html([1]),
      '/a': naming([2], '/'),
      '/b': naming([3], '/'),
      '/stub': html(['Soon.']),
    });
    expect((await adviser.findings()).map(({ kind }) => kind)).toEqual(['canonical-conflict', 'thin']);
  });
});

test('a light fault on the most visited pages outranks a duplicate that few visit', async () => {
  const rest = Array.from({ length: 30 }, (_, i) => [`/${i}`, html([i + 10])]);
  const adviser = await storing({
    ...Object.fromEntries(rest),
    '/a': titled('Offers', [1], { views: 5000 }),
    '/b': titled('Offers', [2], { views: 5000 }),
    '/c': titled('', [3], { views: 150 }),
    '/c/': html([3]),
  });
  expect((await adviser.findings()).map(({ kind }) => kind)).toEqual(['duplicate-title', 'duplicate']);
});

describe('orphan', () => {
  test.each([
    ['a download', { type: 'application/pdf', body: '%PDF' }],
    ['a refusal', { status: 403 }],
  ])('%s in a small sitemap does not hide it', async (_, answer) => {
    const adviser = await scanning({
      '/': html([1], { links: ['/a'] }),
      '/a': html([2]),
      '/alone': html([3]),
      '/x': answer,
    });
    expect(await adviser.urls('orphan')).toEqual([['/alone']]);
  });

  test('posts that only the unread home page could link to are not all called orphans', async () => {
    const adviser = await scanning({ '/a': html([1], { links: ['/'] }), '/b': html([2], { links: ['/'] }) });
    expect(await adviser.report()).toMatchObject({ items: [], notes: [expect.stringContaining('follow its links')] });
  });
});

describe('crawl-waste', () => {
  test('two visits count in a short log', async () => {
    const adviser = await storing({ '/a': html([1]), '/a/': html([1]) });
    await adviser.log({ '/a': { crawls: 3 }, '/a/': { crawls: 2 } });
    expect(await adviser.urls('crawl-waste')).toEqual([['/a', '/a/']]);
  });

  test('single visits to many duplicates add up', async () => {
    const paths = ['/a', '/b', '/c'];
    const adviser = await storing(
      Object.fromEntries(paths.flatMap((path, i) => [path, `${path}/`].map((one) => [one, html([i])]))),
    );
    await adviser.log(Object.fromEntries(paths.map((path) => [`${path}/`, { crawls: 1 }])));
    expect(await adviser.findings('crawl-waste')).toMatchObject([{ urls: ['/a/', '/b/', '/c/'], wastedCrawls: 3 }]);
  });

  test('a filtered list that names the plain one counts, whatever it shows', async () => {
    const adviser = await storing({ '/shop': html([1]), '/shop?colour=red': naming([paragraph('red')], '/shop') });
    await adviser.log({ '/shop?colour=red': { crawls: 30 } });
    expect(await adviser.findings()).toMatchObject([{ original: '/shop', urls: ['/shop', '/shop?colour=red'] }]);
    expect(await adviser.call('GET', `${DEFAULT}/findings?format=csv`)).toContain('/shop,keep');
  });
});
