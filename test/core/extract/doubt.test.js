import { expect, test } from 'vitest';
import { outlineOf } from '../../../src/core/extract/blocks/outline.js';
import { doubtfulBlocks, rangesOf } from '../../../src/core/extract/main-text/doubt.js';
import { applyRules } from '../../../src/core/extract/main-text/rules.js';
import { measuresOf } from '../../../src/core/extract/model/measures.js';
import { paragraph, paragraphs } from '../../support/texts.js';

const BODY = [1, 2, 3].map((seed) => paragraph(seed));
const BESIDE = [4, 5].map((seed) => paragraph(seed, 20));

/** The doubtful parts of a page of which all is kept, given the chance of each paragraph. */
function doubtfulOf(body, chances, head = '') {
  const outline = outlineOf(
    `${head}<article><h1>Pears</h1>${paragraphs(body)}</article><div>${paragraphs(BESIDE)}</div>`,
  );
  const { blocks } = outline;
  const kept = blocks.map(() => true);
  const doubtful = doubtfulBlocks(measuresOf(outline, applyRules(outline)), Float64Array.of(0.5, ...chances), kept);
  const text = blocks.map((block) => block.text).join('\n');
  return rangesOf(blocks, new Set(doubtful)).map(({ start, end }) => text.slice(start, end));
}

test('a block must be likelier beside the running text than in it, and neighbours share a range', () => {
  expect(doubtfulOf(BODY, [0.6, 0.9, 0.9, 0.9, 0.9])).toEqual([BODY[0], BESIDE.join('\n')]);
  expect(doubtfulOf(BODY, [0.9, 0.9, 0.9, 0.97, 0.97])).toEqual([]);
});

test('an unlikely paragraph between sure ones is sure', () => {
  expect(doubtfulOf(BODY, [0.9, 0.6, 0.9, 0.97, 0.97])).toEqual([]);
});

test('a page without a running text has no doubtful text', () => {
  expect(doubtfulOf([paragraph(1, 20)], [0.9, 0.6, 0.6])).toEqual([]);
  expect(doubtfulOf(BODY, [0.9, 0.9, 0.9, 0.6, 0.6], '<meta property="og:type" content="product">')).toEqual([]);
});
