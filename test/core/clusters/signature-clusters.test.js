import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/contract/settings.js';
import { signatureClusters } from '../../../src/core/clusters/signature-clusters.js';
import { groupsByAllPairs, sortedGroups } from '../../support/service.js';

const signed = (page, fields) => ({ page, id: `p${page}`, url: null, keywords: [], segmentCount: 1, ...fields });

test('segment clusters are those that comparing all pairs gives', () => {
  const pages = fc.array(fc.uniqueArray(fc.nat(14), { minLength: 1, maxLength: 6 }), { maxLength: 14, size: 'max' });
  fc.assert(
    fc.property(pages, fc.integer({ min: 1, max: 5 }), (segmentLists, minSegments) => {
      const signedPages = segmentLists.map((segments, page) =>
        signed(page, { segments, segmentCount: segments.length }),
      );
      const groups = Array.from({ length: 15 }, (_, segment) =>
        signedPages.filter(({ segments }) => segments.includes(segment)),
      );
      const expected = groupsByAllPairs(signedPages, (a, b) => {
        return (
          a.segments.filter((segment) => b.segments.includes(segment)).length >=
          Math.min(minSegments, a.segmentCount, b.segmentCount)
        );
      });
      const found = signatureClusters(
        groups.filter((group) => group.length > 1),
        { ...DEFAULT_SETTINGS, method: 'segments', minSegments },
      );
      expect(sortedGroups(found.groups)).toEqual(sortedGroups(expected.map((group) => group.map(({ page }) => page))));
    }),
    { numRuns: 2000 },
  );
});

test('a segment that 50,000 different pages share is not searched', () => {
  const pages = Array.from({ length: 50_000 }, (_, page) => signed(page, { segmentCount: 20 }));
  expect(signatureClusters([pages], { ...DEFAULT_SETTINGS, method: 'segments' })).toEqual({
    groups: [],
    sampledPages: 0,
  });
});

test('a group too large to search in full is reported', () => {
  const pages = Array.from({ length: 300 }, (_, page) => signed(page, { keywords: [{ term: 'pear', weight: 0.1 }] }));
  const rule = { ...DEFAULT_SETTINGS, method: 'keywordSetWeighted' };
  expect(signatureClusters([pages], rule)).toMatchObject({ groups: [{ length: 300 }], sampledPages: 0 });
  expect(signatureClusters([pages], { ...rule, maxWeightDistance: 0 })).toEqual({ groups: [], sampledPages: 44 });
});
