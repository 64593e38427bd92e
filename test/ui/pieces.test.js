import fc from 'fast-check';
import { expect, test } from 'vitest';
import { piecesByLine, marked, uncovered } from '../../src/ui/pieces.js';

const offset = fc.nat(45);
const texts = fc.string({
  unit: fc.constantFrom('a', 'é', '7', '.', ' ', '\n', '\r', '\t'),
  maxLength: 40,
  size: 'max',
});
/** They overlap, may be empty and may pass the text's end. Each is of its own kind. */
const marks = fc
  .array(fc.tuple(offset, fc.nat(15)), { maxLength: 6 })
  .map((all) => all.map(([start, length], kind) => ({ kind, start, end: start + length })));

const kindAt = (all, at) => all.find(({ start, end }) => start <= at && at < end)?.kind;
const offsetsIn = (start, end) => Array.from({ length: end - start }, (_, i) => start + i);

test('overlapping marks become plain runs, and the earlier mark wins', () => {
  const all = [...marked('changed', [{ start: 4, end: 7 }]), ...marked('shared', [{ start: 0, end: 15 }])];
  expect(piecesByLine('one two six\n\n  ten', all)).toEqual([
    [
      { start: 0, text: 'one ', kind: 'shared' },
      { start: 4, text: 'two', kind: 'changed' },
      { start: 7, text: ' six', kind: 'shared' },
    ],
    [{ start: 15, text: 'ten', kind: undefined }],
  ]);
});

test('the pieces spell each line that is not blank, whatever the marks and cuts', () => {
  fc.assert(
    fc.property(texts, marks, fc.array(offset), (text, all, cuts) => {
      const lines = piecesByLine(text, all, cuts).map((pieces) => pieces.map((piece) => piece.text).join(''));
      expect(lines).toEqual(text.split(/[\r\n]/).flatMap((line) => line.trimStart() || []));
    }),
  );
});

test('each character is in a piece at its own offset, of the first mark that covers it', () => {
  fc.assert(
    fc.property(texts, marks, (text, all) => {
      for (const { start, text: part, kind } of piecesByLine(text, all).flat()) {
        expect(text.slice(start, start + part.length)).toBe(part);
        expect(new Set(offsetsIn(start, start + part.length).map((at) => kindAt(all, at)))).toEqual(new Set([kind]));
      }
    }),
  );
});

test('a line is cut at each cut and change of mark, and nowhere else', () => {
  fc.assert(
    fc.property(texts, marks, fc.array(offset), (text, all, cuts) => {
      for (const pieces of piecesByLine(text, all, cuts)) {
        const inside = offsetsIn(pieces[0].start + 1, pieces.at(-1).start + pieces.at(-1).text.length);
        expect(pieces.slice(1).map(({ start }) => start)).toEqual(
          inside.filter((at) => cuts.includes(at) || kindAt(all, at) !== kindAt(all, at - 1)),
        );
      }
    }),
  );
});

test('what is uncovered is in order, starts at a word, and gives each letter to its first mark', () => {
  fc.assert(
    fc.property(texts, marks, (text, all) => {
      const left = uncovered(text, all);
      left.forEach(({ start, end }, i) => {
        expect(text.slice(start, end)).toMatch(/^[aé7]/);
        expect(end).toBeLessThanOrEqual(left[i + 1]?.start ?? text.length);
      });
      for (const { index } of text.matchAll(/[aé7]/g)) expect(kindAt(left, index)).toBe(kindAt(all, index));
    }),
  );
});
