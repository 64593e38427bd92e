import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NOTHING_READ, carriedOver, differences } from '../../../src/findings/changes/compare.js';
import { FindingIndex } from '../../../src/findings/changes/identity.js';
import { bounded } from '../../../src/findings/changes/result.js';

const PAGES = [...'abcdef'];
const copy = (id, kind, ...pairs) => ({ id, kind, urls: [], pairs: pairs.map(([url, of]) => ({ url, of })) });

test.each([
  ['a copy that becomes part of a mirror', copy(1, 'duplicate', 'ba'), copy(2, 'mirror', 'ba', 'dc', 'fe'), true],
  ['a pair that is turned round', copy(1, 'duplicate', 'ba'), copy(2, 'duplicate', 'ab'), true],
  ['two mirrors of one original', copy(1, 'mirror', 'ba'), copy(2, 'mirror', 'ca'), false],
  [
    'stitched pages with one source',
    { id: 1, kind: 'stitched', urls: [...'ac'] },
    { id: 2, kind: 'stitched', urls: [...'bc'] },
    false,
  ],
  [
    'two rivals of one page',
    { id: 1, kind: 'competing', urls: [...'ab'] },
    { id: 2, kind: 'competing', urls: [...'ac'] },
    false,
  ],
  ['two faults of one page', { id: 1, kind: 'thin', urls: ['a'] }, { id: 2, kind: 'orphan', urls: ['a'] }, false],
])('%s', (_, earlier, later, isSame) => {
  expect(new FindingIndex([earlier]).has(later)).toBe(isSame);
});

/** A site whose faulty pages are one finding, under an id that changes with them. */
function scanOf({ faulty, read }, earlier) {
  const urls = faulty.filter((page) => read.includes(page));
  const findings = urls.length === 0 ? [] : [{ id: urls.join(), kind: 'thin', urls }];
  return carriedOver(earlier, { ...NOTHING_READ, pages: read.map((page) => [page, 'same']), findings }, () => false);
}

test('through any partial scans, a fault is open exactly while some page had it when it was last read', () => {
  const scan = fc.record({ faulty: fc.subarray(PAGES), read: fc.subarray(PAGES) });
  fc.assert(
    fc.property(fc.array(scan, { minLength: 1, maxLength: 6 }), (scans) => {
      let earlier = NOTHING_READ;
      const lastSeen = new Map();
      for (const one of [...scans, { faulty: [], read: PAGES }]) {
        for (const page of one.read) lastSeen.set(page, one.faulty.includes(page));
        const later = scanOf(one, earlier);
        const { pages, findings } = differences(earlier, later);
        const open = new Set([...later.findings, ...later.unchecked].flatMap(({ urls }) => urls));
        for (const [page, isFaulty] of lastSeen) expect(!isFaulty || open.has(page)).toBe(true);
        for (const { urls } of findings.fixed) expect(urls.filter((page) => lastSeen.get(page))).toEqual([]);
        expect(pages.removed).toEqual([]);
        expect(differences(later, later).findings).toMatchObject({ new: [], fixed: [] });
        earlier = later;
      }
      expect(earlier.unchecked).toEqual([]);
    }),
  );
});

test('findings that there was no room for are not fixed', () => {
  const findings = PAGES.map((page) => ({ id: page, kind: 'thin', urls: [page] }));
  const whole = { ...NOTHING_READ, pages: PAGES.map((page) => [page, 'same']), findings, notes: [] };
  const cut = bounded(whole, 2 * JSON.stringify(findings[0]).length);
  expect(cut).toMatchObject({ findings: findings.slice(0, 2), notes: [expect.stringContaining('4 findings')] });
  expect(
    differences(
      whole,
      carriedOver(whole, cut, () => true),
    ).findings.fixed,
  ).toEqual([]);
});
