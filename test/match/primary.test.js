import fc from 'fast-check';
import { expect, test } from 'vitest';
import { primaryOf, reasonFor } from '../../src/match/primary.js';

const USUAL = { views: null, linkRank: 0, publishedAt: null, canonical: null, noindex: false, pin: null };
const pageAt = (url, fields) => ({ id: url, url, ...USUAL, ...fields });

test('each ground outranks all that follow it', () => {
  const ranked = [
    ['pinned', pageAt('https://a.example/?pinned', { pin: 1, noindex: true })],
    ['traffic', pageAt('https://a.example/?viewed', { views: 5 })],
    ['linkRank', pageAt('https://a.example/?linked', { linkRank: 0.2 })],
    ['age', pageAt('https://a.example/?old', { publishedAt: '2020-01-01T00:00:00.000Z' })],
    ['age', pageAt('https://a.example/?new', { publishedAt: '2021-01-01T00:00:00.000Z' })],
    ['tidiness', pageAt('https://a.example/short')],
    ['tidiness', pageAt('https://a.example/a-longer-one')],
    ['tidiness', pageAt('https://a.example/Up')],
    ['tidiness', pageAt('http://a.example/')],
    ['tidiness', pageAt('https://a.example/?q')],
    ['tidiness', pageAt('https://a.example/print/a')],
    ['canonical', pageAt('https://a.example/print/ab')],
    ['noindex', pageAt('https://a.example/a', { views: 99, canonical: 'https://b.example/' })],
  ];
  const last = pageAt('https://a.example/', { noindex: true, views: 100 });
  ranked.forEach(([ground, page], i) =>
    expect(primaryOf([last, ...ranked.slice(i).map(([, rival]) => rival)].reverse())).toEqual({ page, ground }),
  );
});

test('a slightly higher link rank does not outweigh a tidy address', () => {
  const pages = [
    pageAt('https://a.example/a?x', { linkRank: 0.105 }),
    pageAt('https://a.example/a', { linkRank: 0.1 }),
  ];
  expect(primaryOf(pages)).toEqual({ page: pages[1], ground: 'tidiness' });
});

test.each(['/', '/docs/'])('%s is kept over its index file, though the links name that', (folder) => {
  const pages = [
    pageAt(`https://a.example${folder}index.html`, { linkRank: 0.5 }),
    pageAt('https://a.example/a', { linkRank: 0.2 }),
    pageAt(`https://a.example${folder}`, { linkRank: 0.01 }),
  ];
  expect(primaryOf(pages)).toEqual({ page: pages[2], ground: 'tidiness' });
  expect(primaryOf(pages.slice(0, 2))).toEqual({ page: pages[0], ground: 'linkRank' });
});

test('the reason names its figure', () => {
  expect(reasonFor(pageAt('a', { views: 12_345 }), 'traffic')).toContain('12,345');
  expect(reasonFor(pageAt('a', { publishedAt: '2020-03-04T00:00:00.000Z' }), 'age')).toContain('2020-03-04');
});

test('the order of the pages makes no difference', () => {
  const fields = fc.record({
    views: fc.option(fc.nat(2)),
    linkRank: fc.constantFrom(0, 0.85, 0.92, 1),
    noindex: fc.boolean(),
    canonical: fc.option(fc.constantFrom('0', '1', 'x')),
  });
  fc.assert(
    fc.property(fc.array(fields, { minLength: 2, maxLength: 6 }), (all) => {
      const pages = all.map((page, i) => pageAt(String(i), page));
      expect(primaryOf(pages.toReversed())).toEqual(primaryOf(pages));
    }),
  );
});

test.each([
  [1, 0, 'tidiness'],
  [105, 100, 'tidiness'],
  [2, 0, 'traffic'],
  [120, 100, 'traffic'],
])('%i views of a print view against %i are decided by %s', (views, tidyViews, ground) => {
  const pages = [pageAt('https://a.example/a?print=1', { views }), pageAt('https://a.example/a', { views: tidyViews })];
  expect(primaryOf(pages).ground).toBe(ground);
});
