import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findPhrases } from '../../../src/core/fingerprint/ignored.js';
import { fold } from '../../../src/core/text/fold.js';
import { spellingsOf, splitWords } from '../../../src/core/text/words.js';
import { byCodePoint, firstBytes } from '../../../src/util/strings.js';
import { normaliseUrl } from '../../../src/util/url.js';

const written = (text) => spellingsOf(splitWords(text)).map((word) => word.written);
const folded = (text) => spellingsOf(splitWords(text)).map((word) => word.folded);
const anyText = fc.string({
  unit: fc.oneof(fc.string({ unit: 'binary', maxLength: 1 }), fc.constantFrom(' ', 'a', "'", '水', '\u0301')),
});

describe('splitWords', () => {
  test.each([
    ["It won't rain, 'they' said", ['It', "won't", 'rain', 'they', 'said']],
    ['well-kept 3.5', ['well', 'kept', '3', '5']],
    ['用Linux吧', ['用', 'Linux', '吧']],
    ['हिन्दी भाषा', ['हिन्दी', 'भाषा']],
    ['한국어 문장', ['한국어', '문장']],
    ['𠮷野 😀', ['𠮷', '野']],
  ])('%s', (text, expected) => expect(written(text)).toEqual(expected));

  test('offsets are in order and point at the words', () => {
    fc.assert(
      fc.property(anyText, (text) => {
        const { starts, ends, hashes } = splitWords(text).unsigned;
        hashes.forEach((hash, i) => {
          expect([...splitWords(text.slice(starts[i], ends[i])).hashes]).toEqual([hash]);
          expect(starts[i]).toBeGreaterThanOrEqual(ends[i - 1] ?? 0);
        });
      }),
    );
  });

  test('an endless word, or endless marks, cost linear time', () => {
    expect(splitWords('x'.repeat(1_280_000)).hashes).toHaveLength(10_000);
    expect(folded(`a${'\u0316\u0301'.repeat(500_000)} b`)).toEqual(['a', 'b']);
  });
});

describe('fold', () => {
  test.each([
    ['case', 'Straße', 'STRASSE'],
    ['Turkish i', 'ışık için', 'IŞIK İÇİN'],
    ['Greek final sigma', 'κήπος', 'ΚΗΠΟΣ'],
    ['Cyrillic case', 'вишня', 'ВИШНЯ'],
    ['accents', 'crème brûlée', 'cre\u0300me brulee'],
    ['apostrophes', 'l’été', "l'été"],
    ['width and ligatures', 'ｆｉｇ ﬁg ｶﾞ', 'fig fig ガ'],
    ['invisible characters', 'or\u200bchard pe\u00adar', 'orchard pear'],
    ['look-alike letters', '\u043erch\u0430rd \u0397ill \u03bdine \u0430', 'orchard Hill vine a'],
    ['Arabic vowel signs', 'كَتَبَ', 'كتب'],
  ])('ignores %s', (_, a, b) => expect(folded(a)).toEqual(folded(b)));

  test.each([
    ['कल', 'काल'],
    ['か', 'が'],
    ['нос', 'вес'],
  ])('keeps %s and %s apart', (a, b) => expect(fold(a)).not.toBe(fold(b)));

  test('is the same for every normal form', () => {
    const letters = fc.string({ unit: fc.constantFrom(...'aéİıßçёйάώ한がệ ') });
    fc.assert(fc.property(letters, (text) => void expect(folded(text.normalize('NFD'))).toEqual(folded(text))));
  });
});

test('firstBytes gives the longest start of whole characters that fits', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), fc.nat(30), (text, bytes) => {
      const start = firstBytes(text, bytes);
      const [next] = text.slice(start.length);
      expect(text.startsWith(start) && start.isWellFormed() && Buffer.byteLength(start) <= bytes).toBe(true);
      expect(next === undefined || Buffer.byteLength(start + next) > bytes).toBe(true);
    }),
  );
});

test('byCodePoint orders as UTF-8 does', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'é', '\uffee', '😀', '😁'), maxLength: 3 });
  fc.assert(
    fc.property(text, text, (a, b) => Math.sign(byCodePoint(a, b)) === Buffer.compare(Buffer.from(a), Buffer.from(b))),
  );
});

describe('normaliseUrl', () => {
  test.each([
    ['HTTPS://Example.COM:443/a/../b#top', 'https://example.com/b'],
    ['http://user:secret@example.com', 'http://example.com/'],
    ['https://example.com/%7ea%2fb/é?B=1&a=2', 'https://example.com/~a%2Fb/%C3%A9?B=1&a=2'],
    ['https://example.com/100%', 'https://example.com/100%25'],
    ['javascript:alert(1)', undefined],
    ['/relative', undefined],
  ])('%s', (address, expected) => expect(normaliseUrl(address)).toBe(expected));

  test('takes an accented host, also once it is optimised', () => {
    const urls = Array.from({ length: 30_000 }, () => normaliseUrl('https://bücher.example/'));
    expect(new Set(urls)).toEqual(new Set(['https://xn--bcher-kva.example/']));
  });

  test('changes nothing the second time', () => {
    const urls = fc.webUrl({ withQueryParameters: true, withFragments: true }).map(normaliseUrl);
    fc.assert(fc.property(urls, (url) => url === undefined || normaliseUrl(url) === url));
  });
});

describe("a number's sign and currency", () => {
  const hashesOf = (text) => [...splitWords(text).hashes];

  test.each([
    ['costs $10', 'costs €10'],
    ['costs 10 €', 'costs 10 £'],
    ['keep at -18', 'keep at +18'],
    ['keep at (−18)', 'keep at (18)'],
    ['"-18"', '"+18"'],
    ['温度－18度', '温度＋18度'],
    ['$.99', '€.99'],
    ['by -.5', 'by +.5'],
  ])('tell "%s" from "%s"', (a, b) => expect(hashesOf(a)).not.toEqual(hashesOf(b)));

  test.each([
    ['costs €10', 'costs 10\u00a0€'],
    ['keep at -18', 'keep at −18'],
    ['pages 10-18 of COVID-19', 'pages 10 – 18 of COVID 19'],
    ['- 18 eggs', '18 eggs'],
  ])('leave "%s" equal to "%s"', (a, b) => expect(hashesOf(a)).toEqual(hashesOf(b)));

  test('do not keep a phrase from being ignored', () => {
    expect(findPhrases(splitWords('Postage is $4.95 a box'), ['postage is 4.95'])).toEqual([{ start: 0, end: 16 }]);
  });

  test('are part of just one word', () => {
    const text = 'from -$5 to 10 € 20 € or $30';
    const { starts, ends } = splitWords(text);
    expect([...starts].map((start, i) => text.slice(start, ends[i])).join('|')).toBe('from|-$5|to|10 €|20 €|or|$30');
  });
});
