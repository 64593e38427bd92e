import fc from 'fast-check';
import { expect, test } from 'vitest';
import { alignSentences, likenessesOf } from '../../../src/core/meaning/alignment.js';
import { statementsOf, withMarks } from '../../../src/core/meaning/statements.js';
import { dot, normalise, packVectors, unpackVectors } from '../../../src/core/meaning/vectors.js';
import { splitWords } from '../../../src/core/text/words.js';

const WIDTH = 64;

/** A mixture of directions, each given with its weight. */
function vectorOf(...parts) {
  const vector = new Float32Array(WIDTH);
  for (const [direction, weight] of parts) vector[direction] += weight;
  return normalise(vector);
}

const range = (count, from = 0) => Array.from({ length: count }, (_, i) => from + i);
const aligned = (a, b) => [...alignSentences(likenessesOf(a, b), b.length)];
const SOURCE = range(20).map((i) => vectorOf([i, 1]));

/** Its cosine with that sentence of the source is 0.7. */
const rewording = (i) => vectorOf([i, 1], [20 + i, 1]);

test('a reworded run is traced wherever it stands, and the text around it is not', () => {
  fc.assert(
    fc.property(fc.nat(8), fc.nat(8), fc.nat(10), fc.integer({ min: 3, max: 10 }), (before, after, start, length) => {
      const own = (count, from) => range(count, from).map((i) => vectorOf([i, 1]));
      const draft = [...own(before, 40), ...range(length, start).map(rewording), ...own(after, 50)];
      expect(aligned(draft, SOURCE)).toEqual([
        ...Array(before).fill(-1),
        ...range(length, start),
        ...Array(after).fill(-1),
      ]);
    }),
  );
});

test('sentences that are as alike in no order are no rewrite, nor are those of one narrow subject', () => {
  expect(new Set(aligned([19, 12, 7, 0].map(rewording), SOURCE))).toEqual(new Set([-1]));
  const onSubject = (from) => range(12, from).map((i) => vectorOf([63, 1.5], [i, 1]));
  expect(dot(onSubject(0)[0], onSubject(20)[0])).toBeGreaterThan(0.69);
  expect(new Set(aligned(onSubject(0), onSubject(20)))).toEqual(new Set([-1]));
});

test('packing a vector keeps its direction', () => {
  const vector = fc.float32Array({ minLength: WIDTH, maxLength: WIDTH, min: -1, max: 1, noNaN: true });
  fc.assert(
    fc.property(fc.array(vector, { minLength: 1, maxLength: 4 }), (some) => {
      const vectors = some.map((one) => normalise(one.fill(0.5, 0, 1)));
      unpackVectors(packVectors(vectors), vectors.length).forEach((one, i) =>
        expect(dot(one, vectors[i])).toBeGreaterThan(0.999),
      );
    }),
  );
});

function statementsIn(text, hidden = []) {
  const words = splitWords(text);
  return statementsOf(words, hidden)
    .map((one) => withMarks(one, words))
    .map(({ start, end }) => text.slice(start, end));
}

test('a text is cut at the ends of its sentences, and not at an abbreviation or a semicolon', () => {
  const sentences = [
    'The report was written by Dr. Lee of the harbour board.',
    'It asks for a new pier; the old one is falling apart!',
    '新しい桟橋は来年の春までに完成する予定です。',
  ];
  expect(statementsIn(`Contents\n${sentences.join(' ')}`)).toEqual(sentences);
});

test('sentences are in order, apart, outside the template, and never too long for a model', () => {
  const piece = fc.constantFrom('word ', 'Word ', 'a. ', 'end. Next ', '\n', '; ', '字', 'word '.repeat(90));
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 60 }), (text) => {
      const words = splitWords(`These first words are the template.\n${text}`);
      let end = 6;
      for (const sentence of statementsOf(words, [{ start: 0, end }])) {
        expect([sentence.start >= end, sentence.end > sentence.start, sentence.end - sentence.start <= 141]).toEqual([
          true,
          true,
          true,
        ]);
        ({ end } = sentence);
      }
    }),
  );
});
