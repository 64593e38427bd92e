import fc from 'fast-check';
import { expect, test } from 'vitest';
import { straightened } from '../../../src/advice/redirects/plan.js';

const at = (name) => `https://site.example/${name}`;
const redirects = (...pairs) => pairs.map(([from, to]) => ({ from: at(from), to: at(to) }));

test("a redirect goes past the site's own, and those that lead to it are shortened", () => {
  const existing = redirects(['b', 'c'], ['old', 'a'], ['other', 'c'], ['', 'a']);
  expect(straightened(redirects(['a', 'b']), existing)).toEqual(redirects(['a', 'c'], ['old', 'c']));
});

test('a redirect that the site would send back is dropped', () => {
  expect(straightened(redirects(['a', 'b']), redirects(['b', 'a']))).toEqual([]);
});

test('a chain of 100,000 is followed once', () => {
  const chain = Array.from({ length: 100_000 }, (_, i) => ({ from: at(i), to: at(i + 1) }));
  expect(new Set(straightened(chain, []).map(({ to }) => to))).toEqual(new Set([at(100_000)]));
});

test('no target is redirected again, by the plan or by the site', () => {
  const some = fc.uniqueArray(fc.tuple(fc.nat(9), fc.nat(9)), { selector: ([from]) => from });
  fc.assert(
    fc.property(some, some, (advised, existing) => {
      const plan = straightened(redirects(...advised), redirects(...existing));
      const moved = new Set([...plan, ...redirects(...existing)].map(({ from }) => from));
      expect(plan.filter(({ to }) => moved.has(to))).toEqual([]);
      expect(new Set(plan.map(({ from }) => from)).size).toBe(plan.length);
    }),
  );
});
