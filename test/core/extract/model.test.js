import { expect, test } from 'vitest';
import { outlineOf } from '../../../src/core/extract/blocks/outline.js';
import { applyRules } from '../../../src/core/extract/main-text/rules.js';
import { contextFeatures } from '../../../src/core/extract/model/context-features.js';
import { decodeForest, predict } from '../../../src/core/extract/model/forest.js';
import { measuresOf } from '../../../src/core/extract/model/measures.js';
import { firstFeatures } from '../../../src/core/extract/model/model.js';
import { TRAINED } from '../../../src/core/extract/model/trained.js';
import { ORCHARD, paragraphs, webPage } from '../../support/texts.js';

test.each([
  ['an article', webPage(paragraphs(ORCHARD))],
  ['one link', '<body><a href="/">…</a>'],
])('each block of %s has a finite value for just the features that the weights are for', (_, html) => {
  const outline = outlineOf(html);
  const measures = measuresOf(outline, applyRules(outline));
  const groups = [
    firstFeatures(measures, new Map()),
    contextFeatures(measures, new Float64Array(outline.blocks.length)),
  ];
  expect(measures.open).not.toEqual([]);
  for (const block of measures.open) {
    const names = [];
    const row = { add: (name, value) => names.push(Number.isFinite(value) ? name : `${name}=${value}`) };
    for (const add of groups) add(block, row);
    expect(names.join(' ')).toBe(TRAINED.features);
  }
});

test.each([
  [[0, 0], -1 + 0.5],
  [[0, 2], 0.25 + 0.5],
  [[1, 0], 1 + 0.5],
])('a forest adds up the leaves that %j reaches', (row, logOdds) => {
  const forest = decodeForest(['0<.5 1<2 -1 .25 1', '.5']);
  expect(predict(forest, Float32Array.of(9, ...row), 1)).toBeCloseTo(1 / (1 + Math.exp(-logOdds)));
});
