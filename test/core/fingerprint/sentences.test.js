import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blanked, findPhrases } from '../../../src/core/fingerprint/ignored.js';
import { sentencesOf } from '../../../src/core/fingerprint/sentences.js';
import { inCharacters } from '../../../src/core/fingerprint/stretches.js';
import { splitWords } from '../../../src/core/text/words.js';

function sentencesIn(text) {
  const words = splitWords(text);
  return sentencesOf(text, words).map((sentence) => {
    const { start, end } = inCharacters(sentence, words);
    return text.slice(start, end);
  });
}

test('sentences end at line ends and closing marks, but not inside a number or an address', () => {
  expect(sentencesIn('Prices\r\nIt costs 3.50 at shop.example, they say. "Really?" Yes!好。是的')).toEqual([
    'Prices',
    'It costs 3.50 at shop.example, they say',
    'Really',
    'Yes!好',
    '是的',
  ]);
});

test('each word is in exactly one sentence', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b ', '. ', '\n', '字', '。', '"'), size: 'large' });
  fc.assert(
    fc.property(text, (written) => {
      const words = splitWords(written);
      const sentences = sentencesOf(written, words);
      expect([...sentences.map(({ start }) => start), words.hashes.length]).toEqual([
        0,
        ...sentences.map(({ end }) => end),
      ]);
    }),
  );
});

test('blanking phrases removes the words of each occurrence, overlapping or not, and moves no other', () => {
  const letters = (limits) => fc.array(fc.constantFrom('a', 'b', 'c'), limits).map((list) => list.join(' '));
  fc.assert(
    fc.property(letters({ maxLength: 30 }), fc.array(letters({ minLength: 1, maxLength: 4 })), (text, phrases) => {
      const expected = [...text];
      for (const phrase of phrases)
        for (let at = text.indexOf(phrase); at >= 0; at = text.indexOf(phrase, at + 1))
          expected.fill(' ', at, at + phrase.length);
      expect(blanked({ text, ignored: findPhrases(splitWords(text), phrases) })).toBe(expected.join(''));
    }),
  );
});
