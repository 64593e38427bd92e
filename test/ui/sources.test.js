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

test('what two sources have is shared, and each keeps the rest of its own', () => {
  const result = attributed(TEXT, [matchOf('small', [8, 12]), matchOf('large', [0, 10])]);
  expect(idsOf(result)).toEqual([['large'], ['small']]);
  expect(result.passages).toEqual([
    { kind: [0], start: 0, end: 39 },
    { kind: [0, 1], start: 40, end: 49 },
    { kind: [1], start: 50, end: 59 },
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

test('every borrowed word is marked once, with the sources that have it, and the shares count those words', () => {
  fc.assert(
    fc.property(matches, (all) => {
      const { sources, passages, shared } = attributed(TEXT, all);
      const kinds = Array.from({ length: WORDS }, (_, word) => {
        const covers = ({ start, end }) => start <= word * 5 && word * 5 < end;
        const holders = sources.flatMap(({ match }, i) => (match.passages.some(covers) ? i : []));
        const isBorrowed = all.some((match) => match.passages.some(covers));
        expect(passages.filter(covers).map(({ kind }) => kind)).toEqual(isBorrowed ? [holders] : []);
        return holders;
      });
      const shareOf = (test) => expect.closeTo(kinds.filter(test).length / WORDS);
      expect(sources.map(({ alone }) => alone)).toEqual(
        sources.map((_, i) => shareOf((kind) => kind.join() === `${i}`)),
      );
      expect(shared).toEqual(shareOf(({ length }) => length > 1));
    }),
  );
});
