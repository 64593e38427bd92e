import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readMarkdown } from '../../src/formats/documents/markdown.js';
import { words } from '../support/texts.js';

test.each([
  ['A [tide](https://a.example/b_(c) "Its title") ![a wave](/wave.png) turns.', 'A tide turns.'],
  [
    'A [tide][1] <https://a.example/b> turns.[^a]\n\n[1]: https://a.example/c\n\n[^a]: Twice a day.',
    'A tide turns.\nTwice a day.',
  ],
  ['A [tide](data:text/plain,secret) &amp; an **e**bb\nturn<br>here.', 'A tide & an ebb turn here.'],
  ['| High | Low |\n|---|---|\n| 6 | 12 |', 'High\nLow\n6\n12'],
  ['```js title="a"\nlet tide = [a](b);\n```\n\n`[c](d)`', 'let tide = [a](b);\n[c](d)'],
  ['Use a <script> tag, <!-- no --> and go on.\n\nTo the end.', 'Use a tag, and go on.\nTo the end.'],
  ['<div class="note">\nA [tide](/a/b).\n</div>\n\n<script>hidden()</script>\n\n<!-- a note -->', 'A tide.'],
  [
    "import { Chart } from './chart'\nexport const a = 1\n\n<Chart at={{ x: 1 }} />\n\nimport duties rose.",
    'import duties rose.',
  ],
  [
    '{{< figure src="a.png" >}}\nA [tide]({{< ref "b c" >}}) {% include a.html %}[turns]({{ site.url }}/a).',
    'A tide turns.',
  ],
  ['## Tides {#tides}\n\n:::note\n- [x] Ebb\n\n:::\n\n> [!TIP]\n> Flow', 'Tides\nEbb\nFlow'],
  ['---\n\nA rule came first.\n\n---\nThen more.', 'A rule came first.\nThen more.'],
])('%j has the text %j', (markdown, text) => {
  expect(readMarkdown(markdown).text).toBe(text);
});

test.each([
  ['---\ntitle: "Tides: a guide"\ndescription: >\n  Ebb\n  and flow\n---', 'Tides: a guide', 'Ebb and flow'],
  ['\ufeff--- \r\n# A comment\r\ntitle: 1984\r\n...', '1984'],
  ['+++\ntitle = "Tides"\n[params]\ntitle = "Other"\n+++', 'Tides'],
  ['+++\ntitle = Tides\n+++', 'Heading'],
  ['---\ntags: [a\n---', 'Heading'],
  ['---\ntitle: Tides: a guide\n---', 'Heading'],
  ['', 'Heading'],
])('the front matter %j is no text, and gives the title %j', (front, title, description) => {
  expect(readMarkdown(`${front}\n# Heading\nText.`)).toEqual({ text: 'Heading\nText.', title, description });
});

test('a text has the same words however it is marked up', () => {
  const inline = fc.constantFrom(
    '$&',
    '*$&*',
    '**$&**',
    '`$&`',
    '[$&](/a/b)',
    '[$&][r]',
    '<b>$&</b>',
    '$& ![c](d.png)',
  );
  const block = fc.tuple(fc.constantFrom('', '# ', '> ', '- ', '1. '), fc.array(inline, { minLength: 1 }));
  const holds = (blocks, newline) => {
    const texts = blocks.map(([, marks], seed) => words(seed, marks.length));
    const marked = blocks.map(
      ([start, marks], i) => start + texts[i].map((word, w) => word.replace(/.+/, marks[w])).join(' '),
    );
    const markdown = [...marked, '[r]: https://a.example/r'].join(newline + newline);
    expect(readMarkdown(markdown).text).toBe(texts.map((text) => text.join(' ')).join('\n'));
  };
  fc.assert(fc.property(fc.array(block), fc.constantFrom('\n', '\r\n', '\r'), holds), { seed: 1, numRuns: 60 });
});
