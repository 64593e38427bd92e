import { expect, test } from 'vitest';
import { factsOf, firstRows, pagesAfter, evidenceRowsOf } from '../../src/ui/evidence.js';
import { resolutionsOf } from '../../src/ui/wording.js';

const linesOf = (finding) =>
  evidenceRowsOf({ urls: [], ...finding }).map(({ role, url, notes = [], other }) =>
    [role, url, ...notes, ...(other === undefined ? [] : [`beside ${other}`])].join(' | '),
  );

test('copies stand under the page that each repeats', () => {
  const pairs = [
    { url: '/a/', of: '/a', similarity: 1, canonical: '/a/' },
    { url: '/b/', of: '/b', similarity: 0.9, canonical: null },
    { url: '/A', of: '/a', canonical: '/c' },
  ];
  expect(linesOf({ kind: 'duplicate', pairs })).toEqual([
    'keep | /a',
    'fix | /a/ | 100% alike | canonical: itself | beside /a',
    'fix | /A | canonical: /c',
    'keep | /b',
    'fix | /b/ | 90% alike | no canonical | beside /b',
  ]);
});

test('a pattern has no page to keep', () => {
  const pairs = [
    { url: '/leeds', of: '/york', similarity: 0.95, canonical: null },
    { url: '/york', of: '/leeds', similarity: 0.95, canonical: null },
  ];
  expect(linesOf({ kind: 'pattern', pairs, differences: [{ url: '/leeds', words: ['Leeds', '0113'] }] })).toEqual([
    'fix | /leeds | 95% alike | differs in: Leeds, 0113 | beside /york',
    'fix | /york | 95% alike | beside /leeds',
  ]);
});

test('what a tag names is a target, and a page that names itself stands under none', () => {
  const pairs = [
    { url: '/de', of: '/en' },
    { url: '/fr', of: '/fr' },
  ];
  expect(linesOf({ kind: 'hreflang', pairs })).toEqual(['fix | /fr', 'target | /en', 'fix | /de']);
});

test.each([
  [{ sources: [{ url: '/b', share: 0.4 }] }, ['fix | /a', 'source | /b | 40% of the text | beside /a']],
  [{ original: '/a' }, ['keep | /a', 'fix | /b']],
  [{}, ['fix | /a', 'fix | /b']],
])('a finding with %j and no pairs', (evidence, lines) => {
  expect(linesOf({ urls: ['/a', '/b'], ...evidence })).toEqual(lines);
});

test('a shortened list ends in no page to keep, and counts only the pages to fix', () => {
  const pairs = ['/a', '/b', '/c'].map((of) => ({ url: `${of}/`, of }));
  const finding = { kind: 'mirror', urls: [], omittedUrls: 9, pairs, omittedPairs: 5 };
  const rows = evidenceRowsOf(finding);
  expect(firstRows(rows, 3).map(({ url }) => url)).toEqual(['/a', '/a/']);
  expect(pagesAfter(finding, rows, 2)).toBe(7);
});

test('the facts are those that a finding has, and that its rows do not show', () => {
  expect(factsOf({ kind: 'over-2mb', bytes: 3 * 2 ** 20, cut: ['text', 'links'] })).toEqual([
    ['Largest page', ['3.0 MB']],
    ['Past 2 MB', ['text, links']],
  ]);
  const pairs = [{ url: '/a', of: '/b' }];
  expect(factsOf({ pairs, canonicals: ['/b'] })).toEqual([]);
  expect(factsOf({ pairs, canonicals: ['/b', '/c'] })).toEqual([['Canonicals', ['/b', '/c']]]);
});

test.each([
  [['canonical', 'noindex', 'subjects'], 'resolved by canonical and noindex, different subjects'],
  [['pagination'], 'pages of one list'],
  [['accepted'], 'accepted as intended'],
])('a cluster that is resolved by %j is "%s"', (resolvedBy, words) => {
  const names = resolutionsOf({ resolvedBy }).map(([name]) => name);
  expect(names.join(', ')).toBe(words);
});
