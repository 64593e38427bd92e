import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isValidCode, suggestedCode } from '../../../src/core/extract/indexing/hreflang-code.js';
import { analyze } from '../../../src/core/match/analyze.js';

const SITE = 'https://site.example';
const SETTINGS = { keywordCount: 10, includeSelectors: [], excludeSelectors: [], ignorePhrases: [] };
const analysed = (content, { path = '/list', headers } = {}) =>
  analyze({ content, format: 'html', url: SITE + path, headers }, SETTINGS);
const markupOf = (...given) => analysed(...given).analysis.markup;
const CANONICAL = '<link rel="canonical" href="/x">';

test('an ordinary page has none', () => {
  expect(markupOf(`${CANONICAL}<h1>Mug</h1><p>A <a href="/blue">blue</a> mug.</p>`)).toEqual({});
});

test('a canonical in the body is noted only where no other counts', () => {
  const html = `<p>Text</p>${CANONICAL}`;
  expect(markupOf(html)).toEqual({ bodyCanonical: `${SITE}/x` });
  expect(markupOf(CANONICAL + html)).toEqual({});
  expect(markupOf(html, { headers: { link: ['</y>; rel=canonical'] } })).toEqual({});
});

test('the pager has the neighbours first, and only numbers that their addresses carry', () => {
  const numbers = [1, 2, 5, 6, 8, 9, 40].map((n) => `<a href="?PAGEN_1=${n}"> <span>Page</span> ${n}\n</a>`).join('');
  const others = '<a href="#note-7">7</a><a href="/size">7</a><a href="/7">7 wonders</a>';
  const { pager } = markupOf(`<link rel="next" href="/on">${others}${numbers}`, { path: '/list?PAGEN_1=7' });
  expect(pager).toEqual(['/on', '/list?PAGEN_1=6', '/list?PAGEN_1=8', '/list?PAGEN_1=5'].map((path) => SITE + path));
});

describe('unavailable_after', () => {
  const inMeta = (rules) => markupOf(`<meta name="googlebot" content="${rules}">`).unavailableAfter;
  const inHeader = (...robotsTag) => markupOf('', { headers: { robotsTag } }).unavailableAfter;

  test.each([
    ['unavailable_after: 2020-09-21', '2020-09-21T00:00:00.000Z'],
    ['nofollow, UNAVAILABLE_AFTER:25 Jun 2010 15:00:00 PST', '2010-06-25T23:00:00.000Z'],
    ['unavailable_after: Friday, 25-Jun-27 15:00:00 GMT, noarchive', '2027-06-25T15:00:00.000Z'],
    ['unavailable_after: 2031-01-01, unavailable_after: 2030-01-01', '2030-01-01T00:00:00.000Z'],
    ['unavailable_after: soon', undefined],
    ['unavailable_after: 9999-12-31T23:00-05:00', undefined],
  ])('in %s', (rules, instant) => {
    expect([inMeta(rules), inHeader(rules)]).toEqual([instant, instant]);
  });

  test('of another crawler does not count', () => {
    expect(inHeader('otherbot: unavailable_after: 2020-01-01', 'googlebot: unavailable_after: 2021-01-01')).toMatch(
      /^2021/,
    );
  });

  test('gives back the instant that was written', () => {
    const instants = fc.integer({ min: 0, max: 4e9 }).map((seconds) => new Date(seconds * 1000));
    fc.assert(
      fc.property(instants, fc.constantFrom('toISOString', 'toUTCString'), (date, format) => {
        expect(inHeader(`nofollow, unavailable_after: ${date[format]()}, noarchive`)).toBe(date.toISOString());
      }),
    );
  });
});

describe('hreflang codes', () => {
  test('are those of ISO 639-1 and ISO 3166-1', () => {
    const letters = [...'abcdefghijklmnopqrstuvwxyz'];
    const pairs = letters.flatMap((a) => letters.map((b) => a + b));
    expect(pairs.filter((region) => isValidCode(`en-${region}`))).toHaveLength(249);
    expect(['de', 'en-GB', 'zh-Hant', 'zh-hans-US', 'X-Default', 'tl'].filter((code) => !isValidCode(code))).toEqual(
      [],
    );
  });

  test.each([
    ['en_US', 'en-US'],
    ['en-UK', 'en-GB'],
    ['uk-en', 'en-GB'],
    ['es-419', 'es'],
    ['us', 'en-US'],
    ['jp-JP', 'ja-JP'],
    ['deu', 'de'],
    ['de-DE-formal', 'de-DE'],
    ['default', 'x-default'],
    ['english', undefined],
  ])('%s is none, and stands for %s', (code, meant) => {
    expect([isValidCode(code), suggestedCode(code)]).toEqual([false, meant]);
  });

  test('that are suggested are valid', () => {
    const part = fc.oneof(fc.stringMatching(/^[a-z]{2,4}$/), fc.string({ maxLength: 3 }));
    fc.assert(
      fc.property(fc.array(part, { maxLength: 3 }), (parts) => isValidCode(suggestedCode(parts.join('-')) ?? 'en')),
    );
  });
});

test('any markup is read, and the HTML that is kept says the same', () => {
  const pieces = fc.constantFrom(
    ...[
      '<a href="?p=2">',
      '</a>',
      '2',
      '<a rel="prev" href="/">',
      '<div id="app">',
      '</div>',
      '<header>',
      '<noscript>',
    ],
    ...[
      '<input type="password">',
      '<script src="challenge.js">a</script>',
      '<!--b-->',
      'down for maintenance',
      CANONICAL,
    ],
  );
  fc.assert(
    fc.property(fc.array(fc.oneof(pieces, fc.string({ maxLength: 2 }))), (parts) => {
      const { analysis, leanHtml } = analysed(parts.join(''));
      expect(markupOf(leanHtml)).toEqual(analysis.markup);
    }),
  );
});
