import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/contract/settings.js';
import { weightDistance } from '../../../src/core/fingerprint/keywords.js';
import { GUARANTEED_RUN, shinglesOf } from '../../../src/core/fingerprint/shingles.js';
import { analyze } from '../../../src/core/match/analyze.js';
import { ORCHARD, analysisOf, paragraph, words } from '../../support/texts.js';

const md5 = (text) => createHash('md5').update(text).digest('hex');

describe('keywords', () => {
  test('are stems by density, ties by term, without stop words or numbers', () => {
    const { keywords, words } = analysisOf(
      "Plums and engines: the engine's plum will not fail when 12 engines meet apples.",
    );
    expect(words).toBe(14);
    expect(keywords).toEqual([
      { term: 'engin', word: 'engines', weight: 3 / 14 },
      { term: 'plum', word: 'plums', weight: 2 / 14 },
      { term: 'appl', word: 'apples', weight: 1 / 14 },
      { term: 'fail', word: 'fail', weight: 1 / 14 },
      { term: 'meet', word: 'meet', weight: 1 / 14 },
    ]);
  });

  test.each([
    ['fr', "L’arbre, les arbres et d'autres arbres", 'arbre', 3],
    ['de', 'Das Haus und die Häuser', 'haus', 2],
    ['tr', "IRMAK ve ırmaklar, Irmak'ta", 'ırmak', 3],
    ['ru', 'Груша и груши', 'груш', 2],
    ['zh', '我们的果园很大，果园里有果园的路', '果园', 3],
  ])('follow the language: %s', (lang, text, term, count) => {
    const { keywords, words } = analysisOf(text, { lang });
    expect([term.startsWith(keywords[0].term), keywords[0].weight]).toEqual([true, count / words]);
  });

  test('a stated language is trusted, and a tag in the HTML is not', () => {
    const content = `<html lang="fr"><p>${ORCHARD.join(' ')}`;
    const langOf = (lang) => analyze({ content, format: 'html', lang }, DEFAULT_SETTINGS).analysis.lang;
    expect([langOf(undefined), langOf('de-CH')]).toEqual(['en', 'de']);
  });

  test('weightDistance pairs weights by term', () => {
    const keywords = (weights) => Object.entries(weights).map(([term, weight]) => ({ term, weight }));
    expect(weightDistance(keywords({ a: 3, b: 1 }), keywords({ c: 2, a: 1 }))).toBe((4 + 1 + 4) / (9 + 1 + 4 + 1));
    expect([weightDistance(keywords({ a: 1 }), keywords({ a: 1 })), weightDistance([], [])]).toEqual([0, 1]);
  });
});

describe('variants', () => {
  test('hash the summary, the terms by weight, and the terms by code point', () => {
    expect(analysisOf('plum plum fig', { description: ' Two\n fruits ' }).fingerprints).toEqual({
      summary: md5('Two fruits'),
      keywordOrder: md5('plum fig'),
      keywordSet: md5('fig plum'),
    });
  });

  test('are the same for composed and decomposed accents', () => {
    const text = 'Les poires mûres du verger, déjà cueillies.';
    expect(analysisOf(text.normalize('NFD'), { lang: 'fr' }).fingerprints).toEqual(
      analysisOf(text, { lang: 'fr' }).fingerprints,
    );
  });

  test('without a description, the summary is 512 bytes of whole characters', () => {
    expect(analysisOf(`a\r\n\r\n${'水'.repeat(300)}`).summary).toBe(`a ${'水'.repeat(170)}`);
  });
});

describe('segments', () => {
  test('are MD5s of folded words', () => {
    expect(analysisOf('Crème, BRÛLÉE!').segments).toEqual([md5('creme brulee')]);
  });

  test('an insertion changes only the segments around it', () => {
    fc.assert(
      fc.property(fc.nat(), fc.nat(600), (seed, place) => {
        const text = words(seed, 600);
        const before = analysisOf(text.join(' ')).segments;
        const after = analysisOf(text.toSpliced(place, 0, 'new', 'words').join(' ')).segments;
        expect(before.length).toBeGreaterThan(10);
        expect(before.filter((segment) => !after.includes(segment)).length).toBeLessThanOrEqual(3);
      }),
      { numRuns: 30 },
    );
  });
});

describe('shingles', () => {
  const hashes = (options) =>
    fc.array(
      fc.oneof(fc.integer(), fc.nat(2)).map((hash) => hash << 1),
      options,
    );

  test('any shared run of 12 words gives a shared shingle', () => {
    const shared = hashes({ minLength: GUARANTEED_RUN, maxLength: GUARANTEED_RUN });
    fc.assert(
      fc.property(shared, hashes(), hashes(), hashes(), hashes(), (run, a, b, c, d) => {
        const other = shinglesOf(Int32Array.from([...c, ...run, ...d]));
        return shinglesOf(Int32Array.from([...a, ...run, ...b])).some((shingle) => other.includes(shingle));
      }),
      { numRuns: 2000 },
    );
  });

  test('are about one for every five words', () => {
    expect(
      analyze({ content: paragraph(1, 9000), format: 'text', lang: 'en' }, DEFAULT_SETTINGS).shingles.length / 1800,
    ).toBeCloseTo(1, 1);
  });
});
