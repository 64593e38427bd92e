import fc from 'fast-check';
import { Tokenizer } from 'htmlparser2';
import { expect, test } from 'vitest';
import { tokenize } from '../../../src/core/extract/html/tokenize.js';

const ASKED = ['a', 'b', 'p'];
const RAW = ['style', 'title', 'textarea', 'xmp'];

/** Gathers events, joining adjacent texts. */
function recorder() {
  const events = [];
  const text = (piece) => {
    if (typeof events.at(-1) === 'string') events[events.length - 1] += piece;
    else if (piece !== '') events.push(piece);
  };
  return { events, text };
}

function ours(html) {
  const { events, text } = recorder();
  tokenize(html, {
    startTag(written, attributes) {
      const name = written.toLowerCase();
      events.push({ name, values: ASKED.map((asked) => attributes.get(asked)) });
      return RAW.includes(name) ? name : undefined;
    },
    endTag: (name) => events.push({ end: name.toLowerCase() }),
    text,
    ballast() {},
    allowsCdata: () => false,
  });
  return events;
}

function reference(html) {
  const { events, text } = recorder();
  const nameAt = (start, end) => html.slice(start, end).toLowerCase();
  let name, attribute, value, values;
  const open = () => events.push({ name, values: ASKED.map((asked) => values.get(asked)) });
  const callbacks = {
    onopentagname: (start, end) => ([name, values] = [nameAt(start, end), new Map()]),
    onattribname: (start, end) => ([attribute, value] = [nameAt(start, end), '']),
    onattribdata: (start, end) => (value += html.slice(start, end)),
    onattribentity: (codePoint) => (value += String.fromCodePoint(codePoint)),
    onattribend: () => values.has(attribute) || values.set(attribute, value),
    onopentagend: open,
    onselfclosingtag: open,
    onclosetag: (start, end) => events.push({ end: nameAt(start, end) }),
    ontext: (start, end) => events.at(-1)?.name === 'style' || text(html.slice(start, end)),
    ontextentity: (codePoint) => text(String.fromCodePoint(codePoint)),
  };
  const tokenizer = new Tokenizer({}, new Proxy(callbacks, { get: (all, key) => all[key] ?? (() => {}) }));
  tokenizer.write(html);
  tokenizer.end();
  return events;
}

test('gives the tokens that htmlparser2 gives', () => {
  const pieces = [
    ...['<p', '<P ', '<a b=', ' a', ' B', '=', '"', "'", '/', '>', '>', '>', ' ', '\n', '< ', '</p>', '</ x>', '</>'],
    ...['<!-- ', ' -->', '<!-->', ' --!>', '<!doctype', '<?', '&amp;', '&lt', '&#233;', '&x ', 'x', '水'],
    ...RAW.flatMap((name) => [`<${name}>`, `</${name.toUpperCase()} >`]),
  ];
  // The two differ in what they make of a source that ends within a tag.
  const soup = fc
    .array(fc.constantFrom(...pieces), { maxLength: 25, size: 'max' })
    .map((parts) => `${parts.join('')} "'>"'>.`);
  fc.assert(
    fc.property(soup, (html) => void expect(ours(html)).toEqual(reference(html))),
    { numRuns: 3000 },
  );
});

test.each(['a<p', 'a<p b="c>d', 'a</p', 'a<!-- b', 'a<!b'])('drops the markup that %s ends in', (html) => {
  expect(ours(html)).toEqual(['a']);
});

test('reads past a ">" in a value of an end tag', () => {
  expect(ours('</p a=">">b')).toEqual([{ end: 'p' }, 'b']);
});
