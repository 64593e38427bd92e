import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pdfTextOf } from '../../../src/core/documents/pdf-text.js';
import { runAt, typeset } from '../../support/documents.js';
import { paragraph } from '../../support/texts.js';

const read = (pages, title) =>
  pdfTextOf({ title, sheets: pages.map((runs, i) => ({ page: i + 1, height: 842, runs })) });
const textOf = (...pages) => read(pages).text;
const linesAt = (y, ...lines) => lines.map((line, i) => runAt(line, 50, y + 12 * i));
const flat = (text) => text.replaceAll('\n', ' ');
const rowByRow = (runs) => runs.toSorted((a, b) => a.y - b.y || a.left - b.left);

const BODY = [1, 2, 3, 4, 5, 6].map((seed) => paragraph(seed, 64));

describe('running heads', () => {
  test.each([
    ['a head and a foot', () => [runAt('Harbour Papers', 50, 40, 8), runAt('All rights reserved', 50, 800, 8)]],
    ['a number that starts late', (i) => [runAt(`Harbour Papers, page ${i + 17} of 90`, 50, 800)]],
    ['a head of two lines', () => linesAt(40, 'Harbour Papers', 'Spring issue')],
    ['left and right pages', (i) => [runAt(i % 2 ? 'Harbour Papers' : 'A. Writer', 50, 40)]],
    ['a section beside the number', (i) => [runAt(paragraph(i + 50, 2), 50, 40), runAt(`${i + 1}`, 500, 40)]],
    ['a section before a bar', (i) => [runAt(`${paragraph(i + 50, 2)} | ${i + 1}`, 50, 800)]],
    ['Roman numbers', (i) => [runAt(['i', 'ii', 'iii', 'iv'][i], 290, 800)]],
  ])('%s is left out, and paragraphs go on past it', (_, marginsOf) => {
    const pages = typeset(BODY, { rows: 12 }).map((runs, i) => [...marginsOf(i), ...runs]);
    expect([pages.length, textOf(...pages)]).toEqual([4, BODY.join('\n')]);
  });

  test.each([
    ['numbered chapters', (i) => runAt(`Chapter ${i + 1}`, 50, 60, 18)],
    ['a footnote on each page', (i) => runAt(`${i + 1} ${paragraph(i + 50, 5)}`, 50, 780, 8)],
    ['rows of figures', (i) => runAt(`${7 * i * i} 12 ${100 - 9 * i}`, 50, 60)],
  ])('%s are no running heads', (_, runOf) => {
    const text = textOf(...typeset(BODY, { rows: 12 }).map((runs, i) => [...runs, runOf(i)]));
    for (const i of [0, 1, 2, 3]) expect(text).toContain(runOf(i).text);
  });
});

describe('the order of reading', () => {
  test('columns come between what spans them, however they were drawn', () => {
    const [columns] = typeset(BODY.slice(0, 2), { columns: 2, rows: 14 });
    const [heading, last] = [runAt('The tides of the northern coast', 90, 70, 18), runAt(paragraph(9, 9), 50, 400)];
    expect(flat(textOf([last, ...rowByRow(columns), heading]))).toBe(
      [heading.text, ...BODY.slice(0, 2), last.text].join(' '),
    );
  });

  test('a table is read by its rows', () => {
    const rows = [
      ['Pear', 'green', '12'],
      ['Plum', 'blue', '7'],
      ['Quince', 'yellow', '30'],
      ['Sloe', 'black', '2'],
    ];
    const runs = rows.flatMap((row, y) => row.map((cell, x) => runAt(cell, 50 + 200 * x, 300 + 20 * y)));
    expect(flat(textOf(runs))).toBe(rows.flat().join(' '));
  });

  test('a word that is drawn last, or twice, is in its place once', () => {
    const runs = [runAt('The', 50, 300), runAt('turns.', 104, 300), runAt('It ebbs.', 50, 330)];
    expect(textOf([...runs, runAt('tide', 74, 300), runAt('tide', 74.3, 300)])).toBe('The tide turns.\nIt ebbs.');
  });

  test('a large initial begins the first line', () => {
    const lines = [runAt('he tide turns', 70, 300), runAt('twice a day.', 70, 312)];
    expect(textOf([runAt('T', 50, 312, 28), ...lines])).toBe('The tide turns twice a day.');
  });

  test('a hyphen in a font of its own still joins a word', () => {
    expect(textOf([runAt('The dupli', 50, 300), runAt(' \u2010', 104, 300), runAt('cate.', 50, 312)])).toBe(
      'The duplicate.',
    );
  });

  test('Hebrew is read from the right', () => {
    expect(textOf([runAt('עולם', 50, 300), runAt('שלום', 80, 300)])).toBe('שלום עולם');
  });

  test('a footnote does not cut a paragraph in two', () => {
    const [first, second] = typeset([BODY[0]], { rows: 4 });
    expect(textOf([...first, runAt('1 A note.', 50, 780, 8)], second)).toBe(`${BODY[0]}\n1 A note.`);
  });

  test('any text keeps its words in order, in any columns, with any heads', () => {
    const layouts = fc.record({
      lengths: fc.array(fc.integer({ min: 30, max: 150 }), { minLength: 3, maxLength: 12 }),
      ...{ columns: fc.integer({ min: 1, max: 3 }), rows: fc.integer({ min: 10, max: 36 }) },
      ...{ leading: fc.constantFrom(11, 12, 15, 18), isByRow: fc.boolean(), hasHeads: fc.boolean() },
    });
    const holds = ({ lengths, isByRow, hasHeads, ...layout }) => {
      const paragraphs = lengths.map((length, seed) => paragraph(seed, length));
      const pages = typeset(paragraphs, layout);
      const isHeaded = hasHeads && pages.length > 1;
      const drawn = pages.map((runs, i) => [
        ...(isHeaded ? [runAt('Harbour Papers', 50, 40), runAt(`Page ${i + 1}`, 270, 810)] : []),
        // The last column may be too short to tell from a table's.
        ...(isByRow && i < pages.length - 1 ? rowByRow(runs) : runs),
      ]);
      expect(flat(textOf(...drawn))).toBe(paragraphs.join(' '));
    };
    fc.assert(fc.property(layouts, holds), { seed: 1, numRuns: 60 });
  });

  test('no letter of a page is lost or made up, wherever it is drawn', () => {
    const place = fc.integer({ min: -100, max: 900 });
    const runs = fc.array(fc.tuple(fc.integer({ min: 1, max: 9 }), place, place, fc.nat(40)), { maxLength: 80 });
    const letters = (text) => (text.match(/\p{L}/gu) ?? []).sort().join('');
    const holds = (drawn) => {
      const page = drawn.map(([words, ...at], seed) => runAt(paragraph(seed, words), ...at));
      expect(letters(textOf(page))).toBe(letters(page.map(({ text }) => text).join('')));
    };
    fc.assert(fc.property(runs, holds), { seed: 1, numRuns: 60 });
  });
});

test.each([
  [['The pages are dupli-', 'cates of each other.'], 'The pages are duplicates of each other.'],
  [['A well-known and well-', 'known tide.'], 'A well-known and well-known tide.'],
  [['Long was the term, long-', 'term, they said.'], 'Long was the term, long-term, they said.'],
  [['It is a fine Anglo-', 'Saxon harbour.'], 'It is a fine Anglo-Saxon harbour.'],
  [['It was all there pre-', 'and post-war.'], 'It was all there pre- and post-war.'],
  [['The tide turns -', 'and turns again.'], 'The tide turns - and turns again.'],
  [['潮は一日に二回満ちて、', '二回引きます。'], '潮は一日に二回満ちて、二回引きます。'],
  [['The ﬁrst oﬃce in Z¨urich\0'], 'The first office in Zürich'],
])('the lines %j are joined as they were written', (lines, text) => {
  expect(textOf(linesAt(300, ...lines))).toBe(text);
});

test.each([
  ['Tides', 'Tides'],
  [undefined, 'High water'],
  ['Microsoft Word - tides3', 'High water'],
  ['tides.indd', 'High water'],
])('with the title %j in its metadata, a PDF is called %j', (stated, title) => {
  expect(
    read([[runAt('Issue 3', 50, 50), runAt('High water', 50, 75, 16), ...typeset([BODY[0]])[0]]], stated).title,
  ).toBe(title);
});
