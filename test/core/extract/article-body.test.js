import { expect, test } from 'vitest';
import { extract } from '../../../src/core/extract/extract.js';
import { ORCHARD, article, paragraphs, webPage } from '../../support/texts.js';

const TEXT = ORCHARD.join('\n');
const script = (json) => `<script type="application/ld+json">${json}</script>`;
const page = (data, body = '<div id="app"></div>') => webPage(body, script(JSON.stringify(data)));
const textOf = (html, selection) => extract(html, 'html', selection).text;

test.each([
  ['plain text', { articleBody: TEXT }],
  ['HTML', { articleBody: paragraphs(ORCHARD) }],
  ['escaped HTML', { articleBody: paragraphs(ORCHARD).replaceAll('<', '&lt;') }],
  ['a list of paragraphs', { articleBody: ORCHARD }],
  ['a node of a graph', { '@graph': [{ '@type': 'WebSite' }, { articleBody: TEXT }] }],
  [
    'the one of several that the title names',
    [
      { headline: 'Plums', articleBody: article(1) },
      { headline: 'Hill Notes', articleBody: TEXT },
    ],
  ],
])('an article that is only in JSON-LD is read: %s', (_, data) => {
  const { text, blocks, leanHtml } = extract(page(data), 'html', undefined, true);
  expect(text).toBe(TEXT);
  expect(blocks.at(-1)).toEqual({ text: ORCHARD[2], kept: true, reason: 'content', element: 'body > script' });
  expect(textOf(leanHtml)).toBe(TEXT);
});

test('it takes the place of a lead and a notice, under the headline', () => {
  const shell = `<main><h1>Pears</h1><p>${ORCHARD[0]}</p><p>Sign in to read on.</p></main>`;
  expect(textOf(page({ articleBody: TEXT }, shell))).toBe(`Pears\n${TEXT}`);
});

test('a page with a text of its own keeps that', () => {
  const own = article(1, 2);
  expect(textOf(page({ articleBody: article(3, 4, 5, 6) }, paragraphs(own.split('\n'))))).toBe(own);
});

test('what a selector leaves out does not come back', () => {
  const html = page({ articleBody: TEXT }, `<main>${paragraphs(ORCHARD)}</main><p>Pears</p>`);
  expect(textOf(html, { include: [], exclude: ['main'] })).toBe('Pears');
});

test.each([`{"articleBody": "${ORCHARD[0]}`, '{"articleBody": {"a": null}}', `${'['.repeat(50_000)}"articleBody"`])(
  'broken JSON-LD hides no other (%#)',
  (json) => expect(textOf(webPage('', script(json) + script(JSON.stringify({ articleBody: TEXT }))))).toBe(TEXT),
);

test('other JSON-LD is not kept', () => {
  expect(extract(page({ name: 'Pear press' }), 'html').leanHtml).not.toContain('Pear press');
});
