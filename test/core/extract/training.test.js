import { expect, test } from 'vitest';
import { outlineOf } from '../../../src/core/extract/blocks/outline.js';
import { decodeForest, predict } from '../../../src/core/extract/model/forest.js';
import { fitForest } from '../../../training/fit-forest.js';
import { labelBlocks } from '../../../training/labels.js';
import { foldsOf } from '../../../training/pages.js';
import { ORCHARD, paragraphs } from '../../support/texts.js';

test("a teaser that repeats the article's first words is not labelled as main text", () => {
  const blocks = [ORCHARD[0].slice(0, 60), 'Home page', ORCHARD[0], 'Picking', ORCHARD[1]].map((text) => ({ text }));
  const labels = labelBlocks({ text: [ORCHARD[0], 'Picking', ORCHARD[1]].join('\n') }, { blocks });
  expect(labels.map(({ label }) => label)).toEqual([0, 0, 1, 1, 1]);
});

test('wanted snippets label the paragraphs between them, and what is far from their element', () => {
  const far = '<p>Elsewhere</p>'.repeat(7);
  const outline = outlineOf(`<div>${paragraphs(ORCHARD)}</div><div>${far}</div>`);
  const labels = labelBlocks({ with: ['orchard on the hill', 'last bottle'], without: [] }, outline);
  expect(labels.map((one) => one?.label)).toEqual([1, 1, 1, ...Array(6).fill(undefined), 0]);
});

test('trees learn a rule of two columns, and the same trees each time', () => {
  const examples = Array.from({ length: 400 }, (_, i) => {
    const row = Float32Array.of(i % 20, Math.floor(i / 20) / 10);
    return { row, label: Number(row[0] >= 7 && row[1] < 1.25), weight: 1 };
  });
  const settings = { trees: 20, leaves: 4, rate: 0.3, ridge: 1, leastHessian: 0.1, columnShare: 1, sampleSize: 300 };
  const trees = fitForest(examples, 2, settings);
  const forest = decodeForest(trees);
  expect(examples.map(({ row }) => Math.round(predict(forest, row, 0)))).toEqual(examples.map(({ label }) => label));
  expect(fitForest(examples, 2, settings)).toEqual(trees);
});

test('no site both teaches and is held out', () => {
  const pages = Array.from({ length: 90 }, (_, i) => ({ site: `site${i % 30}` }));
  const folds = foldsOf(pages, 5);
  expect(folds.flatMap(({ held }) => held)).toHaveLength(pages.length);
  for (const { held, rest } of folds)
    expect(held.filter(({ site }) => rest.some((page) => page.site === site))).toEqual([]);
});
