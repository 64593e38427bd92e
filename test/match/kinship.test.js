import fc from 'fast-check';
import { expect, test } from 'vitest';
import { largestDistinctSet } from '../../src/match/kinship.js';

test('the largest distinct set is as large as any subset that qualifies', async () => {
  const items = [0, 1, 2, 3, 4, 5, 6, 7];
  const subsets = Array.from({ length: 256 }, (_, bits) => items.filter((item) => bits & (1 << item)));
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.boolean(), { minLength: 64, maxLength: 64 }),
      fc.integer({ min: 1, max: 5 }),
      async (table, most) => {
        const differ = (a, b) => table[8 * Math.min(a, b) + Math.max(a, b)];
        const qualifies = (set) => set.every((a, i) => set.slice(0, i).every((b) => differ(a, b)));
        const found = await largestDistinctSet(items, most, async (one, others) =>
          others.filter((other) => differ(one, other)),
        );
        const largest = Math.max(...subsets.filter(qualifies).map((set) => set.length));
        expect([qualifies(found), found.length]).toEqual([true, Math.min(most, largest)]);
      },
    ),
  );
});
