import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linkRanks } from '../../../src/core/clusters/link-rank.js';

/** Each page as its links' weights, by target. */
function ranksOf(pages) {
  const ranks = linkRanks(
    pages.map((links) => ({
      targets: Uint32Array.from(Object.keys(links)),
      weights: Uint8Array.from(Object.values(links)),
    })),
  );
  return [...ranks];
}

test('two pages that link to a third, which links back to one', () => {
  // From a = 0.05 + 0.85c, b = 0.05 and c = 0.05 + 0.85(a + b).
  const c = (0.05 + 0.85 * 0.1) / (1 - 0.85 ** 2);
  expect(ranksOf([{ 2: 1 }, { 2: 1 }, { 0: 1 }])).toEqual([0.05 + 0.85 * c, 0.05, c].map((x) => expect.closeTo(x, 5)));
});

test("the ranks add up to 1, and one more of the surfer's steps leaves them as they are", () => {
  const graphs = fc.integer({ min: 1, max: 12 }).chain((count) => {
    const links = fc.dictionary(fc.nat(count - 1).map(String), fc.integer({ min: 1, max: 200 }));
    return fc.array(links, { minLength: count, maxLength: count });
  });
  fc.assert(
    fc.property(graphs, (pages) => {
      const ranks = ranksOf(pages);
      const chance = (links, to) => {
        const total = Object.values(links).reduce((a, b) => a + b, 0);
        return total === 0 ? 1 / pages.length : 0.15 / pages.length + (0.85 * (links[to] ?? 0)) / total;
      };
      const next = ranks.map((_, to) => pages.reduce((sum, links, from) => sum + ranks[from] * chance(links, to), 0));
      expect(ranks.reduce((a, b) => a + b)).toBeCloseTo(1, 9);
      expect(next).toEqual(ranks.map((rank) => expect.closeTo(rank, 5)));
    }),
  );
});
