import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extract } from '../../../src/core/extract/extract.js';
import { indexingOf } from '../../../src/core/extract/indexing/indexing.js';
import { parseLinkHeader } from '../../../src/core/extract/indexing/link-header.js';

const SITE = 'https://site.example';
const PAGE = `${SITE}/a/page`;
const read = (html, headers) => indexingOf(extract(html, 'html').indexingTags, PAGE, headers);
const canonical = (href, more = '') => `<link rel="canonical" href="${href}" ${more}>`;
const alternate = (lang, href) => `<link rel="alternate" hreflang="${lang}" href="${href}">`;
const X = canonical('/x');

describe('the canonical', () => {
  test.each([
    [`<!doctype html><html><head><title>T</title>\n<script>a<b</script><!-- c -->${X}`, '/x'],
    ['<LINK HREF=" b?c=1&amp;d=%7e#e " REL="shortlink Canonical">', '/a/b?c=1&d=~'],
    [canonical('//SITE.example:443/ü'), '/%C3%BC'],
    [`${canonical('b')}<base target="_top"><base href="/c/"><base href="/d/">`, '/c/b'],
    [X + canonical(`${SITE}/x`), '/x'],
    [`<head></head>${X}<body>`, '/x'],
    [`<noscript><img src="pixel"></noscript><template><p>a</p></template>${X}`, '/x'],
    [`${X}<body>${canonical('/y')}`, '/x'],
    [alternate('en', '/en').repeat(2000) + X, '/x'],
  ])('is found in case %#', (html, path) => {
    expect(read(html).canonical).toBe(SITE + path);
  });

  test.each([
    X + canonical('/y'),
    `<body>${X}`,
    `<head><div></div>${X}</head>`,
    `Warning<head>${X}`,
    `<template>${X}</template>`,
    `<!-- ${X} -->`,
    canonical('/x', 'media="print"'),
    canonical('/x', 'hreflang="de"'),
    canonical(''),
    canonical('mailto:a@site.example'),
    canonical('http://'),
  ])('is none in %s', (html) => {
    expect(read(html).canonical).toBeNull();
  });

  test('of the header ignores the base, and must agree with the tag', () => {
    const link = ['</s.css>; rel=preload, <b>; title="a, b; c"; REL=canonical', '</z>; rel=canonical; anchor="/other"'];
    expect(read('<base href="/c/">', { link }).canonical).toBe(`${SITE}/a/b`);
    expect(read(canonical('b'), { link }).canonical).toBe(`${SITE}/a/b`);
    expect(read(X, { link }).canonical).toBeNull();
    expect(read('', { link: ['</x>; rel=next; rel=canonical'] }).canonical).toBeNull();
  });

  test('of a page without a URL must be absolute', () => {
    const found = [X, canonical(PAGE)].map((html) => indexingOf(extract(html, 'html').indexingTags).canonical);
    expect(found).toEqual([null, PAGE]);
  });
});

test.each([
  ['<meta name="ROBOTS" content="NoIndex,follow">', true],
  ['<meta name="googlebot" content="none">', true],
  ['<meta name="robots" content="index"><p>Text</p><meta name="robots" content="nofollow noindex">', true],
  ['<meta name="robots" content="index, max-image-preview: none, noimageindex">', false],
  ['<meta name="bingbot" content="noindex">', false],
  ['<template><template></template><meta name="robots" content="noindex"></template>', false],
])('noindex in %s is %s', (html, noindex) => {
  expect(read(html).noindex).toBe(noindex);
});

test.each([
  [['noindex'], true],
  [['GoogleBot: nofollow, NONE'], true],
  [['googlebot:noindex'], true],
  [['otherbot: nofollow', 'noindex'], true],
  [['otherbot: nofollow, googlebot: noindex'], true],
  [['unavailable_after: Friday, 25-Jun-27 15:00:00 GMT, noindex'], true],
  [['max-snippet: 20, noindex'], true],
  [['otherbot: nofollow, noindex'], false],
  [['googlebot-news: noindex'], false],
  [['max-image-preview: none'], false],
  [['googlebot: max-image-preview:none'], false],
  [['unavailable_after: 2027-06-25T15:00:00Z'], false],
])('noindex by the headers %j is %s', (robotsTag, noindex) => {
  expect(read('', { robotsTag }).noindex).toBe(noindex);
});

test('hreflang comes from the head, the header and the body, once each and bounded', () => {
  const html = `${alternate('en-GB', '/uk')}${alternate('en_US', '/us')}${alternate('x-default', '/')}<p>${alternate('fr', '/fr')}`;
  const link = ['</uk>; rel="alternate"; hreflang="en-gb", </ch>; rel=alternate; hreflang=de-CH; hreflang=it-CH'];
  expect(read(html, { link }).hreflang).toEqual([
    { lang: 'en-gb', url: `${SITE}/uk` },
    { lang: 'en_US', url: `${SITE}/us` },
    { lang: 'x-default', url: `${SITE}/` },
    { lang: 'de-ch', url: `${SITE}/ch` },
    { lang: 'it-ch', url: `${SITE}/ch` },
    { lang: 'fr', url: `${SITE}/fr`, inBody: true },
  ]);
  expect(read(Array.from({ length: 400 }, (_, i) => alternate('en', i)).join('')).hreflang).toHaveLength(300);
});

test('a Link header gives back the links that were written into it', () => {
  const target = fc.string().filter((text) => !text.includes('>'));
  fc.assert(
    fc.property(fc.array(fc.tuple(target, fc.string())), fc.constantFrom('', ' ', '\t'), (links, space) => {
      const written = links.map(
        ([url, title]) => `<${url}>${space};${space}Title${space}=${space}"${title.replace(/["\\]/g, '\\$&')}"`,
      );
      const parsed = parseLinkHeader(written.join(`${space},${space}`));
      expect(parsed.map((link) => [link.target, ...link.parameters.get('title')])).toEqual(links);
    }),
  );
});

test('any markup and headers are read, and the HTML that is kept says the same', () => {
  const soup = (...parts) =>
    fc.array(fc.oneof(fc.constantFrom(...parts), fc.string({ maxLength: 2 }))).map((all) => all.join(''));
  const markup = soup(
    X,
    alternate('de', 'b'),
    '<base href="/c/">',
    '<template>',
    '</template>',
    '<!--a-->',
    '<script>a</script>',
    '<p>',
  );
  const header = soup('<', '>', ';', ',', '"', '\\', 'rel=canonical', '</x>', 'noindex', 'bot:');
  fc.assert(
    fc.property(markup, header, (html, value) => {
      const headers = { link: [value], robotsTag: [value] };
      expect(read(extract(html, 'html').leanHtml, headers)).toEqual(read(html, headers));
    }),
  );
});
