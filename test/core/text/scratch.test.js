import fc from 'fast-check';
import { expect, test } from 'vitest';
import { md5 } from '../../../src/core/fingerprint/md5.js';
import { WordLine } from '../../../src/core/fingerprint/word-line.js';
import { HashTable } from '../../../src/core/text/hash-table.js';
import { floats, integers, unitsOf, withScratch } from '../../../src/core/text/scratch.js';
import { WordCache } from '../../../src/core/text/word-cache.js';

test('scratch arrays start as zeros, and overlap neither each other nor those of an outer piece of work', () => {
  withScratch(() => floats(100).fill(7));
  withScratch(() => {
    const outer = integers(3).fill(1);
    withScratch(() => floats(5).fill(2));
    const [small, large] = [floats(2), floats(1_000_000)];
    expect([...outer, ...small]).toEqual([1, 1, 1, 0, 0]);
    expect(large.every((value) => value === 0)).toBe(true);
  });
});

test('an array that is made outside any work lasts, also after work has failed', () => {
  expect(() => withScratch(() => integers(-1))).toThrow(RangeError);
  const lasting = integers(2).fill(5);
  expect(withScratch(() => [...unitsOf('a\ud83d')])).toEqual([0x61, 0xd83d, 0]);
  expect([...lasting]).toEqual([5, 5]);
});

test('a hash table holds what a Map holds, however few entries it expected', () => {
  const entries = fc.array(fc.tuple(fc.oneof(fc.integer(), fc.nat(9)), fc.integer({ min: 1 })), { size: 'medium' });
  fc.assert(
    fc.property(entries, fc.integer(), (pairs, other) => {
      const [table, map] = [new HashTable(0), new Map(pairs)];
      for (const [key, value] of pairs) table.set(key, value);
      return [...map.keys(), other].every((key) => table.get(key) === (map.get(key) ?? 0));
    }),
  );
});

test('a hash table keeps keys that all want one slot', () => {
  const colliding = Array.from({ length: 500_000 }, (_, key) => key).filter(
    (key) => Math.imul(key, 0x9e3779b1) >>> 22 === 0,
  );
  const table = new HashTable(0);
  for (const key of [...colliding, ...Array(600).keys()]) table.set(key, key + 1);
  expect(colliding.length).toBeGreaterThan(100);
  expect(colliding.map((key) => table.get(key) - 1)).toEqual(colliding);
});

test('a word cache gives no word the value of another that took its slot', () => {
  const cache = new WordCache(1);
  cache.set(1, 1, 'first');
  expect([cache.get(1, 1), cache.get(1, 2), cache.get(2, 1)]).toEqual(['first', undefined, undefined]);
  cache.set(2, 1, 'second');
  expect([cache.get(1, 1), cache.get(2, 1)]).toEqual([undefined, 'second']);
});

test('a line of words is their UTF-8, at any length', () => {
  const word = fc.tuple(fc.string({ unit: 'binary' }), fc.constantFrom('', 'aé水', 'ж'.repeat(9000)));
  fc.assert(
    fc.property(fc.array(word, { minLength: 1 }), (parts) => {
      const words = parts.map(([tail, head]) => head + tail);
      const line = new WordLine();
      for (const each of words) line.add(each);
      return md5(line.bytes) === md5(words.join(' '));
    }),
  );
});
