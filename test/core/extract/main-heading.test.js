import { expect, test } from 'vitest';
import { extract } from '../../../src/core/extract/extract.js';
import { ORCHARD, paragraphs } from '../../support/texts.js';

const HEADLINE = 'Forty new pear trees';
const headlineOf = (title, start, selection) =>
  extract(`<html><title>${title}</title><body>${start}${paragraphs(ORCHARD)}`, 'html', selection).headline;

test.each([
  ['an h1 that the title does not repeat', 'Page 7', `<h1>${HEADLINE}</h1>`],
  [
    "an h1 after the site's name",
    'Hill Notes',
    `<header><h1><a href="/">Hill Notes</a></h1></header><h1>${HEADLINE}</h1>`,
  ],
  [
    'an h2 that the title repeats',
    `${HEADLINE} | Hill Notes`,
    `<header><h1>Hill Notes</h1></header><h2>${HEADLINE}</h2>`,
  ],
  ["an h1 in the article's own header", 'Page 7', `<div class="post-header"><h1>${HEADLINE}</h1></div>`],
  ['an h1 in the banner that the title repeats', `${HEADLINE} | Hill Notes`, `<header><h1>${HEADLINE}</h1></header>`],
])('the headline is %s', (_, title, start) => expect(headlineOf(title, start)).toBe(HEADLINE));

test("neither the site's name nor a section's heading is a headline", () => {
  expect(
    headlineOf(`${HEADLINE} | Hill Notes`, '<header><h1>Hill Notes</h1></header><h2>Picking</h2>'),
  ).toBeUndefined();
});

test('a headline need not be kept', () => {
  expect(headlineOf('Page 7', `<h1>${HEADLINE}</h1>`, { include: ['p'], exclude: [] })).toBe(HEADLINE);
});
