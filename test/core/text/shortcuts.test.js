// Each faster way must give just what the general one gives, since stored fingerprints depend on it.
import { createRequire } from 'node:module';
import fc from 'fast-check';
import { francAll } from 'franc';
import { expect, test } from 'vitest';
import { topKeywords } from '../../../src/core/fingerprint/keywords.js';
import { summaryOf } from '../../../src/core/fingerprint/variants.js';
import { visibleForm } from '../../../src/core/text/characters.js';
import { fold } from '../../../src/core/text/fold.js';
import { englishStem } from '../../../src/core/text/language/english-stem.js';
import { listedForm } from '../../../src/core/text/language/stop-words.js';
import { trigramScores } from '../../../src/core/text/language/trigrams.js';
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
  expect(splitWords(`${many} ${many}`).vocabulary).toHaveLength(300_000);
  expect([keywords('en'), keywords('de')]).toEqual([english, german]);
});
