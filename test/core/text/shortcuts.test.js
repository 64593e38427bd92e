// Each faster way must give just what the general one gives, since stored fingerprints depend on it.
import { createRequire } from 'node:module';
import fc from 'fast-check';
import { francAll } from 'franc';
import { expect, test } from 'vitest';
import { topKeywords } from '../../../src/core/fingerprint/keywords.js';
import { summaryOf } from '../../../src/core/fingerprint/variants.js';
import { visibleForm } from '../../../src/core/text/characters.js';
import { fold } from '../../../src/core/text/fold.js';
import { hashString } from '../../../src/core/text/hash.js';
import { englishStem } from '../../../src/core/text/language/english-stem.js';
import { listedForm } from '../../../src/core/text/language/stop-words.js';
import { trigramScores } from '../../../src/core/text/language/trigrams.js';
import { vocabularyOf } from '../../../src/core/text/vocabulary.js';
import { splitWords } from '../../../src/core/text/words.js';
import { collapseWhitespace, firstBytes } from '../../../src/util/strings.js';
import { sized } from '../../support/soak.js';

const joinedFrom = (parts, maxLength) =>
  fc.array(fc.constantFrom(...parts), { maxLength, size: 'max' }).map((chosen) => chosen.join(''));

test("English stems are those of natural's Porter stemmer", () => {
  const porter = createRequire(import.meta.url)('natural/lib/natural/stemmers/porter_stemmer.js');
  const suffixes =
    `s sses ies eed ed ing at bl iz ll ational tional enci anci izer abli bli alli entli eli ousli ization
    ation ator alism iveness fulness ousness aliti iviti biliti logi icate ative alize iciti ical ful ness al ance ence
    er ic able ible ant ement ment ent ou ism ate iti ous ive ize sion tion ion e y`.split(/\s+/);
  const words = fc.tuple(joinedFrom([..."aeiouyybcltswxzé1'"], 7), joinedFrom(suffixes, 2));
  fc.assert(
    fc.property(words, ([root, ending]) => englishStem(root + ending) === porter.stem(root + ending)),
    { numRuns: sized(5000, 30_000) },
  );
});

test("trigram scores are franc's", () => {
  const words = 'the und été się de la ve при що και في और שלום ነው မြန် 港口 です 항구 𠀀 12 ! \n İ'.split(' ');
  const texts = fc.subarray(words, { minLength: 1, maxLength: 5 }).chain((few) => joinedFrom([...few, ' ', ' '], 60));
  fc.assert(fc.property(texts, (text) => void expect(trigramScores(text)).toEqual(francAll(text))));
});

test('a word of common letters has the forms that it has with an invisible character in it', () => {
  const codes = [...Array(0x500).keys(), ...Array.from({ length: 0x100 }, (_, i) => 0x3040 + i), 0x4e00, 0xac00];
  const letters = codes.map((code) => String.fromCharCode(code)).filter((letter) => /\p{L}/u.test(letter));
  const differing = letters
    .flatMap((letter) => [letter, `a${letter}`, `${letter}ж`, `Σ${letter}Σ`, letter + letter])
    .filter((word) => [fold, visibleForm, listedForm].some((form) => form(word) !== form(`\u200b${word}`)));
  expect(differing).toEqual([]);
});

test('a summary is the start of the whole text, tidied', () => {
  const texts = joinedFrom(
    [' ', ' ', '\n\n', ' '.repeat(30), 'harbour', 'e', '\u0301', 'ᄒ', 'ᅡ', '😀', '\ud83d'],
    600,
  );
  const whole = (text) => firstBytes(collapseWhitespace(text).toWellFormed().normalize('NFC'), 512).trimEnd();
  fc.assert(fc.property(texts, (text) => summaryOf(text) === whole(text)));
});

test('keywords do not depend on the texts that came before', () => {
  const text = 'Die Häuser die running Häuser running runs 12 of the';
  const keywords = (language) => topKeywords(text, splitWords(text), language, 3);
  const [english, german] = [keywords('en'), keywords('de')];
  expect(english.map(({ term }) => term)).toEqual(['run', 'die', 'häuser']);
  expect(german.map(({ term }) => term)).toEqual(['haus', 'running', 'of']);
  const many = Array.from({ length: 300_000 }, (_, i) => `w${i}`).join(' ');
  const words = splitWords(`${many} ${many}`);
  expect(vocabularyOf(words).counts).toEqual(Array(300_000).fill(2));
  topKeywords(words.text, words, 'en', 3);
  expect([keywords('en'), keywords('de')]).toEqual([english, german]);
});

test('a word of plain ASCII has the hash that it has with an invisible character in it', () => {
  const word = fc.tuple(fc.constantFrom(...'aZ'), joinedFrom([...'aBz09'], 8));
  const hashesOf = (text) => [...splitWords(text).hashes];
  fc.assert(fc.property(word, ([a, b]) => void expect(hashesOf(a + b)).toEqual(hashesOf(`${a}\u200b${b}`))));
});

test('keywords are the most frequent stems, also where two stems have one hash', () => {
  const byHash = new Map();
  let twins;
  for (let n = 0; twins === undefined; n += 1) {
    const word = `q${(n * 7919).toString(36)}x`;
    const hash = hashString(word) | 1;
    if (byHash.has(hash)) twins = [byHash.get(hash), word];
    byHash.set(hash, word);
  }
  const keywordsOf = (words, count) => topKeywords(words.join(' '), splitWords(words.join(' ')), 'en', count);
  expect(keywordsOf([...twins, ...twins, 'zoo', 'zoo', 'zoo'], 1)).toMatchObject([{ term: 'zoo' }]);

  const words = fc.array(fc.constantFrom(...twins, 'run', 'Runs', 'running', 'zoo', 'ant', 'ants'), {
    maxLength: 80,
    size: 'max',
  });
  fc.assert(
    fc.property(words, fc.integer({ min: 1, max: 6 }), (all, count) => {
      const stems = all.map((word) => englishStem(word.toLowerCase()));
      const uses = (stem) => stems.filter((other) => other === stem).length;
      const expected = [...new Set(stems)].sort().sort((a, b) => uses(b) - uses(a));
      expect(keywordsOf(all, count).map(({ term }) => term)).toEqual(expected.slice(0, count));
    }),
  );
});
