import fc from 'fast-check';
import { expect, test } from 'vitest';
import { primaryOf, reasonFor } from '../../../src/core/clusters/primary.js';

const USUAL = {
  ...{ views: null, linkRank: 0, publishedAt: null, canonical: null, noindex: false, pin: null, preference: 0 },
  ...{ lang: 'en', heading: ['tides'], isAlternate: false, isMirrored: false, sitePages: 0, markup: {} },
};
const pageAt = (path, fields) => {
  const url = new URL(path, 'https://www.a.example').href;
  return { id: url, url, ...USUAL, ...fields };
};

/** What a page can have in its favour on each of the last grounds. */
const POPULAR = { views: 99, linkRank: 0.9, publishedAt: '2001-01-01T00:00:00.000Z', sitePages: 9 };

test.each([
  ['pinned', '/b?gclid=1', { pin: 1, noindex: true }, '/a', { preference: 1 }],
  ['preferred', 'https://dev.a.example/a', { preference: 1 }, '/a', {}],
  ['live', '/a', { noindex: true }, 'https://dev.a.example/a', {}],
  ['live', '/long', {}, 'https://shop-uat2.a.example/b', {}],
  ['live', '/a', {}, 'https://a.netlify.app/a', {}],
  ['live', '/blog/a', {}, '/blog_backup_2024/a', {}],
  ['noindex', '/a?gclid=1', {}, '/a', { noindex: true }],
  ['tracking', '/a', { canonical: 'https://www.a.example/a?utm_source=x' }, '/a?utm_source=x', {}],
  ['language', '/en-US/a', {}, '/da-DK/a', {}],
  ['language', '/de/a', { lang: 'de' }, '/en/a', { lang: 'de' }],
  ['language', 'https://en.a.example/a', {}, 'https://sv.a.example/a', {}],
  ['canonical', '/b', {}, '/a', { canonical: 'https://b.example/', isAlternate: true }],
  ['format', '/guides/a', {}, '/a.pdf', { markup: { document: 'pdf' } }],
  ['hreflang', '/a/', { isAlternate: true }, '/a', {}],
  ['post', '/a-post/', {}, '/tag/a/', { heading: ['tag'] }],
  ['plain', '/a', {}, '/a?print=1', {}],
  ['plain', '/a', {}, '/print/a', {}],
  ['plain', '/guides/a', { heading: ['tides'] }, '/print/a', { heading: ['tides'], linkRank: 0.5 }],
  ['plain', '/a?id=1', {}, '/a?id=1&sort=price', {}],
  ['plain', '/a/', {}, '/a/page/2/', {}],
  ['plain', '/windows-11/', {}, '/windows-11/index.html', {}],
  ['plain', '/a', {}, 'http://www.a.example/a', {}],
  ['plain', '/docs/', {}, '/docs/index.html', {}],
  ['plain', '/', {}, '/start', {}],
  ['release', '/stable/a', {}, '/3.1/a', {}],
  ['release', '/v10/a', {}, '/v9/a', {}],
  ['mirror', '/store/a', {}, '/shop/a', { isMirrored: true }],
])('by the ground %s, %s %j is kept over a more visited %s %j', (ground, path, fields, other, otherFields) => {
  const page = pageAt(path, fields);
  expect(primaryOf([pageAt(other, { ...POPULAR, ...otherFields }), page])).toEqual({ page, ground });
});

test.each([
  ['https://dev.a.example/manual', 'https://b.example/copy'],
  ['/old-town/hotel', '/hotels/hotel'],
  ['/uk/a', '/us/a'],
  ['/item?id=1', '/a'],
])('%s only looks unfit beside %s', (path, other) => {
  const page = pageAt(path, POPULAR);
  expect(primaryOf([pageAt(other), page])).toEqual({ page, ground: 'traffic' });
});

test('each of the last grounds outranks all that follow it', () => {
  const ranked = [
    ['traffic', pageAt('/viewed?a', { views: 5 })],
    ['linkRank', pageAt('/linked?a', { linkRank: 0.2 })],
    ['age', pageAt('/old?a', { publishedAt: '2020-01-01T00:00:00.000Z' })],
    ['age', pageAt('/new?a', { publishedAt: '2021-01-01T00:00:00.000Z' })],
    ['site', pageAt('https://b.example/large?a', { sitePages: 5 })],
    ['tidiness', pageAt('/short')],
    ['tidiness', pageAt('/a-longer-one')],
    ['tidiness', pageAt('/Up')],
    ['tidiness', pageAt('http://www.a.example/b')],
    ['tidiness', pageAt('/c?q')],
  ];
  ranked.forEach(([ground, page], i) =>
    expect(
      primaryOf([pageAt('/print/d', { heading: ['other'] }), ...ranked.slice(i).map(([, rival]) => rival)].reverse()),
    ).toEqual({
      page,
      ground,
    }),
  );
});

test('a slightly higher link rank does not outweigh a tidy address', () => {
  const pages = [pageAt('/a-copy', { linkRank: 0.105 }), pageAt('/a', { linkRank: 0.1 })];
  expect(primaryOf(pages)).toEqual({ page: pages[1], ground: 'tidiness' });
});

test('the reason names its figure', () => {
  expect(reasonFor(pageAt('a', { views: 12_345 }), 'traffic')).toContain('12,345');
  expect(reasonFor(pageAt('a', { publishedAt: '2020-03-04T00:00:00.000Z' }), 'age')).toContain('2020-03-04');
});

const PATHS = ['/', '/a', '/a/', '/b', '/a?x', '/tag/a', '/de/a', '/v1/a', '/old/a', 'https://dev.a.example/a'];

test('the order of the pages makes no difference', () => {
  const fields = fc.record({
    views: fc.option(fc.nat(2)),
    linkRank: fc.constantFrom(0, 0.85, 0.92, 1),
    noindex: fc.boolean(),
    canonical: fc.option(fc.constantFrom('/a', '/b', '/x').map((path) => pageAt(path).url)),
    heading: fc.constantFrom(['one'], ['two']),
  });
  fc.assert(
    fc.property(
      fc.shuffledSubarray(PATHS, { minLength: 2 }),
      fc.array(fields, { minLength: PATHS.length }),
      (paths, all) => {
        const pages = paths.map((path, i) => pageAt(path, all[i]));
        expect(primaryOf(pages.toReversed())).toEqual(primaryOf(pages));
      },
    ),
  );
});

test.each([
  [1, 0, 'tidiness'],
  [105, 100, 'tidiness'],
  [2, 0, 'traffic'],
  [120, 100, 'traffic'],
])('%i views of a copy against %i are decided by %s', (views, tidyViews, ground) => {
  const pages = [pageAt('https://a.example/a-copy', { views }), pageAt('https://a.example/a', { views: tidyViews })];
  expect(primaryOf(pages).ground).toBe(ground);
});
