import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planOf } from '../../../src/findings/redirects/plan.js';

const at = (name) => `https://site.example/${name}`;
const redirects = (...pairs) => pairs.map(([from, to]) => ({ from: at(from), to: at(to) }));

test("a chain is shortened, and the site's own redirects into it get no rule", () => {
  expect(planOf(redirects(['a', 'b'], ['b', 'c']), redirects(['account', 'a'], ['other', 'c']))).toEqual({
    redirects: redirects(['a', 'c'], ['b', 'c']),
    opposed: [],
    lengthened: redirects(['account', 'c']),
  });
});

test('a redirect that loops, or that the site would send on, is dropped', () => {
  expect(planOf(redirects(['a', 'b'], ['b', 'a'], ['c', 'd']), redirects(['d', 'login']))).toMatchObject({
    redirects: [],
    opposed: redirects(['c', 'd']),
  });
});

test('a chain of 100,000 is followed once', () => {
  const chain = Array.from({ length: 100_000 }, (_, i) => ({ from: at(i), to: at(i + 1) }));
  expect(new Set(planOf(chain, []).redirects.map(({ to }) => to))).toEqual(new Set([at(100_000)]));
});

test('no target is redirected again, by the plan or by the site', () => {
  const some = fc.uniqueArray(fc.tuple(fc.nat(9), fc.nat(9)), { selector: ([from]) => from });
  fc.assert(
    fc.property(some, some, (advised, existing) => {
      const plan = planOf(redirects(...advised), redirects(...existing)).redirects;
      const moved = new Set([...plan, ...redirects(...existing)].map(({ from }) => from));
      expect(plan.filter(({ to }) => moved.has(to))).toEqual([]);
      expect(new Set(plan.map(({ from }) => from)).size).toBe(plan.length);
    }),
  );
});
