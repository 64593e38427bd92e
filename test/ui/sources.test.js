import fc from 'fast-check';
import { expect, test } from 'vitest';
import { attributed } from '../../src/ui/sources.js';

const WORDS = 20;
const TEXT = 'word '.repeat(WORDS);

/** Each passage is its first word and the one after its last. */
const matchOf = (id, ...passages) => ({
  id,
  coverage: passages.reduce((sum, [from, to]) => sum + to - from, 0) / WORDS,
  passages: passages.map(([from, to]) => ({ start: from * 5, end: to * 5 - 1 })),
});

const idsOf = ({ sources }) => sources.map(({ match, others }) => [match, ...others].map(({ id }) => id));

const passage = fc.uniqueArray(fc.nat(WORDS), { minLength: 2, maxLength: 2 }).map((ends) => ends.sort((a, b) => a - b));
const matches = fc
  .array(fc.array(passage, { maxLength: 3 }), { maxLength: 6 })
  .map((all) => all.map((passages, id) => matchOf(id, ...passages.sort((a, b) => a[0] - b[0]))));

test('a passage goes to the page that gave the most, and the next page keeps the rest of its own', () => {
  const result = attributed(TEXT, [matchOf('small', [8, 12]), matchOf('large', [0, 10])]);
  expect(idsOf(result)).toEqual([['large'], ['small']]);
  expect(result.passages).toEqual([
    { kind: 0, start: 0, end: 49 },
    { kind: 1, start: 50, end: 59 },
  ]);
});

test('a page that adds nothing is listed under the source in which it starts', () => {
  const all = [matchOf('a', [0, 8]), matchOf('b', [10, 16]), matchOf('part of b', [11, 13]), matchOf('copy', [0, 8])];
  expect(idsOf(attributed(TEXT, all))).toEqual([
    ['a', 'copy'],
    ['b', 'part of b'],
  ]);
});

test('a duplicate by its fingerprints alone is a source without passages', () => {
  const result = attributed(TEXT, [matchOf('keywords'), matchOf('a', [0, 8])]);
  expect([idsOf(result), result.passages.length]).toEqual([[['a'], ['keywords']], 1]);
});

test('every match is named once', () => {
  fc.assert(
    fc.property(matches, (all) => {
      expect(idsOf(attributed(TEXT, all)).flat().sort()).toEqual(all.map(({ id }) => id));
    }),
  );
});

test('every borrowed word has one source, which has it and gave the most of those that do', () => {
  fc.assert(
    fc.property(matches, (all) => {
      const { sources, passages } = attributed(TEXT, all);
      for (let at = 0; at < TEXT.length; at += 5) {
        const covers = ({ start, end }) => start <= at && at < end;
        const holders = all.filter((match) => match.passages.some(covers)).sort((a, b) => b.coverage - a.coverage);
        expect(passages.filter(covers).map(({ kind }) => sources[kind].match)).toEqual(holders.slice(0, 1));
      }
    }),
  );
});
