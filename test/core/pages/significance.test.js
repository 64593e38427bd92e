import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pageTextOf } from '../../../src/catalog/template/ranges.js';
import { DEFAULT_SETTINGS } from '../../../src/contract/settings.js';
import { analyze } from '../../../src/core/match/analyze.js';
import { significanceOf } from '../../../src/core/pages/significance.js';
import { templateRangesOf } from '../../../src/core/template/ranges.js';
import { article, paragraph, words } from '../../support/texts.js';

const [BODY, TERMS] = [article(1, 2, 3), paragraph('terms', 45)];

const analysed = (content, fields) => analyze({ content, format: 'text', ...fields }, DEFAULT_SETTINGS);
const LEARNED = new Map(analysed(TERMS).sentences.flatMap(({ keys }) => keys.map((key) => [key, 'learned'])));

function versionOf(page) {
  const { text, ...fields } = typeof page === 'string' ? { text: page } : page;
  const version = analysed(text, fields);
  return {
    ...version,
    templateRanges: templateRangesOf({ ...version.analysis, url: null }, pageTextOf(version), LEARNED),
  };
}

const judged = (before, after) => significanceOf(versionOf(before), versionOf(after));
const lines = (count, lineOf) => Array.from({ length: count }, (_, i) => lineOf(i)).join('\n');
const ideographs = (from, count) => String.fromCodePoint(...Array.from({ length: count }, (_, i) => 0x4e00 + from + i));

test.each([
  ['a date', `Friday, 31 October 2025\n${BODY}`, `Saturday, 1 November 2025\n${BODY}`],
  ['a date on a page of a few words', 'Opening soon. Friday, 31 October', 'Opening soon. Saturday, 1 November'],
  ['counters', `${BODY}\n1,204 views, 17 likes, 3 shares`, `${BODY}\n1,377 views, 21 likes, 4 shares`],
  [
    'the ages of comments',
    BODY + lines(30, (i) => ` ${i} days ago.`),
    BODY + lines(30, (i) => ` ${i + 40} weeks ago.`),
  ],
  ['a typo', BODY, BODY.replace(words(2, 1)[0], 'mended')],
  ['the order of paragraphs', BODY, article(3, 1, 2)],
  ['a new template in place of the old', `${BODY}\n${TERMS}`, `${BODY}\n${paragraph('new terms', 70)}`],
  ['a template that goes', `${TERMS}\n${BODY}`, BODY],
  ['a template that comes', BODY, `${TERMS}\n${BODY}`],
  ['a number in the title', { text: BODY, title: 'Tides (9)' }, { text: BODY, title: 'Tides (1,010)' }],
  ['a date in Chinese', `${ideographs(0, 300)}。十月三十一日`, `${ideographs(0, 300)}。十一月一日`],
])('is not significant: %s', (_, before, after) => expect(judged(before, after)).toBe('minor'));

test.each([
  ['a new sentence', BODY, `${BODY}\n${paragraph('new', 10)}`],
  ['a lost paragraph', BODY, article(1, 2)],
  ['a paragraph in a very long page', paragraph(1, 20_000), `${paragraph(1, 20_000)}\n${paragraph(2)}`],
  ['a table of new prices', BODY + lines(100, (i) => ` ${i}.`), BODY + lines(100, (i) => ` ${i + 500}.`)],
  ['a page of a few words', 'Coming soon', 'Sold out'],
  ['a page that goes blank', BODY, ''],
  ['new text beside a new template', `${BODY}\n${TERMS}`, `${BODY}\n${paragraph('new terms', 45)}\n${paragraph(4)}`],
  ['the template of a page that is nothing else', `Leeds.\n${TERMS}`, `Leeds.\n${paragraph('new terms', 45)}`],
  ['the title', { text: BODY, title: 'Tides' }, { text: BODY, title: 'Tides today' }],
  ['the description', { text: BODY, description: 'Tides' }, BODY],
  ['a sentence in Chinese', `${ideographs(0, 300)}。`, `${ideographs(0, 300)}。${ideographs(500, 20)}。`],
])('is significant: %s', (_, before, after) => expect(judged(before, after)).toBe('significant'));

test.each(['<link rel="canonical" href="https://a.example/b">', '<meta name="robots" content="noindex">'])(
  'is significant: %s',
  (tag) => {
    const page = (head) => ({ text: `<head>${head}</head><p>${BODY}`, format: 'html', url: 'https://a.example/a' });
    expect(judged(page(''), page(tag))).toBe('significant');
  },
);

test('without a template, a change is as significant as its undoing, and no text differs from itself', () => {
  const texts = fc.array(fc.tuple(fc.nat(6), fc.integer({ min: 1, max: 12 })), { maxLength: 8 });
  const textOf = (parts) => parts.map(([seed, count]) => paragraph(seed, count)).join('\n');
  fc.assert(
    fc.property(texts, texts, (a, b) => {
      expect(judged(textOf(a), textOf(b))).toBe(judged(textOf(b), textOf(a)));
      expect(judged(textOf(a), `${textOf(a)}\n`)).toBe('minor');
    }),
  );
});

test("much new text in the template's place is not taken on trust", () =>
  expect(judged(`${paragraph(1)}\n${TERMS}`, `${paragraph(1)}\n${paragraph('rewritten', 80)}`)).toBe('doubtful'));
