import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/contract/settings.js';
import { md5 } from '../../../src/core/fingerprint/md5.js';
import { comparable } from '../../../src/core/match/comparable.js';
import { compare } from '../../../src/core/match/compare.js';
import { markingsOf } from '../../../src/core/match/markings.js';
import { NO_TEMPLATE } from '../../../src/core/template/ranges.js';
import { analysisOf, article, paragraph, words } from '../../support/texts.js';

/** The markings of `a`, and the text of each. */
function marking(a, b) {
  const [left, right] = [a, b].map((text) => comparable(analysisOf(text)));
  const markings = markingsOf(left, NO_TEMPLATE, compare(left, right, DEFAULT_SETTINGS));
  const textsOf = (kind) => markings[kind].map(({ start, end }) => left.text.slice(start, end));
  return { ...markings, textsOf, analysis: left.analysis };
}

const ORIGINAL = words('original', 120);
const edits = fc.uniqueArray(fc.nat(ORIGINAL.length - 1), { maxLength: 25 });
const edited = (places) => ORIGINAL.map((word, i) => (places.includes(i) ? `new${i}` : word)).join(' ');

test('shared passages are marked in UTF-16 units, and nothing else', () => {
  const { textsOf, changed, template } = marking(`😀 ${article(1, 2, 3)}`, article(3, 4, 1));
  expect([textsOf('shared'), changed, template]).toEqual([[paragraph(1), paragraph(3)], [], []]);
});

test('neighbouring changed words are one mark', () => {
  expect(marking(edited([30, 31, 80]), edited([])).textsOf('changed')).toEqual(['new30 new31', 'new80']);
});

test('another currency or sign is marked as changed', () => {
  const around = (price, cold) => `${paragraph(1)} It costs ${price} and keeps at ${cold} degrees. ${paragraph(2)}`;
  expect(marking(around('$10', '-18'), around('€10', '+18')).textsOf('changed')).toEqual(['$10', '-18']);
});

test('a text without words has no marks', () => {
  expect(marking('…', article(1))).toMatchObject({ template: [], shared: [], changed: [], segmentPlaces: [] });
});

test('marks are in order and within the text, and an edit in a shared passage is always marked as changed', () => {
  fc.assert(
    fc.property(edits, (places) => {
      const text = edited(places);
      const { shared, changed, segmentPlaces, textsOf } = marking(text, edited([]));
      for (const stretches of [shared, changed, segmentPlaces]) {
        const edges = [0, ...stretches.flatMap(({ start, end }) => [start, end]), text.length];
        expect(edges).toEqual(edges.toSorted((a, b) => a - b));
      }
      for (const { start, end } of changed)
        expect(shared.some((one) => one.start <= start && end <= one.end)).toBe(true);
      const editsIn = (kind) =>
        textsOf(kind)
          .join(' ')
          .match(/new\d+/g);
      expect(editsIn('changed')).toEqual(editsIn('shared'));
    }),
  );
});

test('each segment’s place holds the words of its signature', () => {
  fc.assert(
    fc.property(edits, (places) => {
      const { textsOf, analysis } = marking(edited(places), '');
      expect(textsOf('segmentPlaces').map(md5)).toEqual(analysis.segments);
      expect(textsOf('segmentPlaces').join(' ')).toBe(edited(places));
    }),
    { numRuns: 50 },
  );
});
