import fc from 'fast-check';
import { expect, test } from 'vitest';
import { primaryOf } from '../../../src/core/clusters/primary.js';
import { areAlternates, remainderOf } from '../../../src/core/clusters/resolution.js';

/** "a>b" names b as its canonical, and "a!" is noindex. */
const clusterOf = (text) =>
  text.split(' ').map((page) => {
    const [url, canonical = null] = page.replace('!', '').split('>');
    return {
      id: url,
      url,
      canonical,
      noindex: page.includes('!'),
      views: null,
      publishedAt: null,
      linkRank: 0,
      ...{ pin: null, preference: 0, lang: 'en', heading: [], isAlternate: false, isMirrored: false, sitePages: 0 },
    };
  });

const leftOf = ({ pages, outside }) => [...pages.map(({ url }) => url), ...outside].sort();

test.each([
  ['a b', 'ab', []],
  ['a>a b>b', 'ab', []],
  ['a>a b>a c>b', 'a', ['canonical']],
  ['a b!', 'a', ['noindex']],
  ['a! b!>a', '', ['noindex']],
  ['a b>a c!', 'a', ['canonical', 'noindex']],
  ['a>x b>a', 'x', ['canonical']],
  ['a>x b>y c', 'cxy', ['canonical']],
])('of %s, "%s" is left', (text, left, by) => {
  const remainder = remainderOf(clusterOf(text));
  expect([leftOf(remainder).join(''), remainder.by]).toEqual([left, by]);
});

test.each(['a>b b>a', 'a b>c c>d d>c', 'a! b>a', 'a b!>a c>b'])('%s contradicts itself', (text) => {
  expect(remainderOf(clusterOf(text))).toBeUndefined();
});

test('pages without a URL compete each for itself', () => {
  expect(remainderOf(clusterOf('a b').map((page) => ({ ...page, url: null }))).pages).toHaveLength(2);
});

test('a chain of 100,000 pages is followed', () => {
  const chain = Array.from({ length: 100_000 }, (_, i) => `${i}>${i + 1}`).join(' ');
  expect(leftOf(remainderOf(clusterOf(chain)))).toEqual(['100000']);
});

const clusters = fc
  .array(fc.tuple(fc.constantFrom('', '', '', '!'), fc.constantFrom('', '', '>0', '>1', '>2', '>3', '>x')), {
    minLength: 2,
    maxLength: 6,
  })
  .map((pages) => clusterOf(pages.map((marks, i) => i + marks.join('')).join(' ')));

test('what is left is where each page leads on its own', () => {
  fc.assert(
    fc.property(clusters, (cluster) => {
      const endOf = (url, steps) => {
        const page = cluster.find((other) => other.url === url);
        if (page?.noindex || steps > cluster.length) return undefined;
        return (page?.canonical ?? url) === url ? url : endOf(page.canonical, steps + 1);
      };
      const ends = new Set(cluster.filter(({ noindex }) => !noindex).map(({ url }) => endOf(url, 0)));
      const remainder = remainderOf(cluster);
      expect(remainder && leftOf(remainder)).toEqual(ends.has(undefined) ? undefined : [...ends].sort());
    }),
  );
});

const absolute = (name) => name && `https://a.example/page-${name}`;
const primaryIn = (cluster) =>
  primaryOf(cluster.map((page) => ({ ...page, url: absolute(page.url), canonical: absolute(page.canonical) })));

test('the one page that is left is the primary', () => {
  fc.assert(
    fc.property(clusters, (cluster) => {
      const pages = remainderOf(cluster)?.pages ?? [];
      fc.pre(pages.length === 1);
      expect(primaryIn(cluster).page.id).toBe(pages[0].id);
    }),
  );
});

test('a page that others name outranks one with more views', () => {
  const cluster = clusterOf('a! b>d c d').map((page, i) => ({ ...page, views: 10 - i }));
  expect(primaryIn(cluster)).toMatchObject({ page: { id: 'd' }, ground: 'canonical' });
});

test.each([
  [{ a: 'en=a en-gb=b', b: 'en=a en-gb=b fr=x' }, true],
  [{ a: 'de=b', b: 'en=a' }, true],
  [{ a: 'de=b', b: 'x-default=a' }, true],
  [{ a: 'en=a de=b x-default=a', b: 'en=a de=b x-default=b' }, true],
  [{ a: 'en=a de=b', b: 'de=b' }, false],
  [{ a: 'en_US=a de=b', b: 'en_US=a de=b' }, false],
  [{ a: 'en=a en=b', b: 'en=a en=b' }, false],
  [{ a: 'en=a de=b', b: 'en=b de=a' }, false],
  [{ a: 'de=b fr=c', b: 'en=a', c: 'en=a' }, false],
])('%j are alternates: %s', (links, expected) => {
  const pages = Object.entries(links).map(([url, text]) => ({
    url,
    alternates: text.split(' ').map((link) => ({ lang: link.split('=')[0], url: link.split('=')[1] })),
  }));
  expect(areAlternates(...pages)).toBe(expected);
});
