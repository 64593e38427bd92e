import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extract } from '../../../src/core/extract/extract.js';
import { selectorProblem } from '../../../src/core/extract/selectors/selector.js';
import { ORCHARD, paragraphs, webPage } from '../../support/texts.js';

const select = (html, include, exclude = []) => extract(html, 'html', { include, exclude }, true);
const STORY = paragraphs(ORCHARD);

describe('a selection', () => {
  test('includes all the text of its elements, links too, and nothing else', () => {
    expect(select(webPage(STORY), ['nav', 'footer']).text).toBe('Archive Subscribe\n© 2026 Hill Notes');
  });

  test('leaves the choice to the page where nothing matches', () => {
    expect(select(webPage(STORY), ['#absent']).text).toBe(ORCHARD.join('\n'));
  });

  test('excludes blocks and parts of lines, even included ones', () => {
    const html = '<div><p>Pears<b class="x">no</b>ripen</p><p class="x"><i>No</i></p></div>';
    expect(select(html, [], ['.x']).text).toBe('Pears ripen');
    expect(select(html, ['div', 'i'], ['.x']).text).toBe('Pears ripen');
  });

  test('includes a hidden element only if it names it or something inside it', () => {
    const html = '<div><p>Pears</p><p hidden>Plums</p></div>';
    expect([select(html, ['div']).text, select(html, ['p']).text]).toEqual(['Pears', 'Pears\nPlums']);
  });

  test.each([
    ['html > body > table > tbody > tr:nth-child(2) > td', '<title>T</title><table><tr><td>no<tr><td>yes</table>'],
    ['body > p:first-child', '<head><meta><script></script></head><body><p>yes<p>no'],
    [':root[lang|=en] > body.post > p', '<html lang="en-GB"><head><img></head><body class="post"><p>yes</p>no'],
    ['body', 'yes'],
    ['#\\31 a > .md\\:wide', '<div id="1a"><p class="md:wide">yes<p>no</div>'],
  ])('%s', (selector, html) => expect(select(html, [selector]).text).toBe('yes'));
});

describe('blocks', () => {
  test('come in order, each with its reason and its place', () => {
    const html = '<p>Before</p><div id="main"><p class="note big">Pears <b>ad</b></p></div><p>After</p>';
    expect(select(html, ['#main'], ['b']).blocks).toEqual([
      { text: 'Before', kept: false, reason: 'notIncluded', element: 'body > p' },
      { text: 'Pears', kept: true, reason: 'included', element: 'div#main > p.note.big' },
      { text: 'ad', kept: false, reason: 'excluded', element: 'div#main > p.note.big' },
      { text: 'After', kept: false, reason: 'notIncluded', element: 'body > p' },
    ]);
  });

  test('describe their place as a selector that finds them', () => {
    const html = '<p>no</p><div id="1 a"><p class="w-1/2">yes</p></div>';
    expect(select(html, [select(html, []).blocks[1].element]).text).toBe('yes');
  });

  test('of plain text are its lines', () => {
    expect(extract(' a \r\n\n \nb', 'text').blocks.map(({ text, kept }) => [text, kept])).toEqual([
      ['a', true],
      ['b', true],
    ]);
  });
});

test.each([
  [' ', /empty/],
  ['div[', /not a CSS selector/],
  ['div >', /both of its sides/],
  ['> p', /both of its sides/],
  ['p:has(a)', /:has depends on what follows/],
  ['p:not(:last-child)', /:last-child depends on what follows/],
  ['a:hover', /:hover is not supported/],
  ['p::before', /pseudo-element/],
  ['p:nth-child(2 of a)', /not a position/],
  ['[a!=b]', /not CSS/],
  ['a < b', /combinators/],
  ['svg|a', /namespaces/],
  ['p '.repeat(65), /more than 64 parts/],
  [`${':not('.repeat(5000)}p${')'.repeat(5000)}`, /deep/],
])('a selector is refused with its cause (%#)', (selector, cause) => expect(selectorProblem(selector)).toMatch(cause));

describe('against a tree', () => {
  const before = (node) => node.parent?.children.slice(0, node.parent.children.indexOf(node)) ?? [];
  const ancestors = (node) => (node.parent ? [node.parent, ...ancestors(node.parent)] : []);
  const ofType = (node) => before(node).filter(({ name }) => name === node.name);
  const RELATIVES = {
    ' ': ancestors,
    ' > ': (node) => ancestors(node).slice(0, 1),
    ' + ': (node) => before(node).slice(-1),
    ' ~ ': before,
  };
  const SIMPLE = Object.entries({
    '.a': ({ value }) => value === 'a' || value === 'b a',
    '[class]': ({ value }) => value !== undefined,
    '[class="a"]': ({ value }) => value === 'a',
    '[class|=a]': ({ value }) => value === 'a' || value === 'a-b',
    '[class^=a i]': ({ value }) => ['a', 'a-b', 'Ab'].includes(value),
    '[class$=b]': ({ value }) => value === 'a-b' || value === 'Ab',
    '[class*=" "]': ({ value }) => value === 'b a',
    ':first-child': (node) => before(node).length === 0,
    ':first-of-type': (node) => ofType(node).length === 0,
    ':nth-child(even)': (node) => before(node).length % 2 === 1,
    ':nth-child(-n + 2)': (node) => before(node).length < 2,
    ':nth-of-type(2)': (node) => ofType(node).length === 1,
  }).map(([css, fits]) => ({ css, fits }));
  const NAMES = ['div', 'section', 'span'];

  const { selector, element } = fc.letrec((tie) => ({
    nested: fc.tuple(fc.constantFrom('not', 'is', 'where'), tie('selector'), tie('selector')).map(([name, a, b]) => ({
      css: `:${name}(${a.css}, ${b.css})`,
      fits: (node) => (a.fits(node) || b.fits(node)) !== (name === 'not'),
    })),
    compound: fc
      .tuple(
        fc.constantFrom('*', '*', 'body', ...NAMES),
        fc.oneof({ maxDepth: 1 }, fc.constantFrom({ css: '', fits: () => true }, ...SIMPLE), tie('nested')),
      )
      .map(([name, { css, fits }]) => ({
        css: name + css,
        fits: (node) => (name === '*' || name === node.name) && fits(node),
      })),
    chain: fc.tuple(tie('selector'), fc.constantFrom(...Object.keys(RELATIVES)), tie('compound')).map(([a, by, b]) => ({
      css: a.css + by + b.css,
      fits: (node) => b.fits(node) && RELATIVES[by](node).some(a.fits),
    })),
    selector: fc.oneof({ maxDepth: 2 }, tie('compound'), tie('chain')),
    element: fc.record({
      name: fc.constantFrom(...NAMES),
      value: fc.constantFrom(undefined, 'a', 'b a', 'a-b', 'Ab'),
      children: fc.oneof({ maxDepth: 3 }, fc.constant([]), fc.array(tie('element'), { maxLength: 4 })),
    }),
  }));

  /** Links the nodes to their parents, and gives each a word of its own. */
  function build({ name, value, children = [] }, parent, nodes) {
    const node = { name, value, parent, word: name === 'html' || name === 'head' ? '' : `w${nodes.length}` };
    nodes.push(node);
    node.children = children.map((child) => build(child, node, nodes));
    return node;
  }
  const htmlOf = ({ name, value, word, children }) =>
    `<${name}${value ? ` class="${value}"` : ''}> ${word} ${children.map(htmlOf).join('')}</${name}>`;

  test('the stream selects the same words', () => {
    fc.assert(
      fc.property(fc.array(element, { minLength: 2, maxLength: 4 }), selector, selector, (children, wanted, banned) => {
        const nodes = [];
        const root = build({ name: 'html', children: [{ name: 'head' }, { name: 'body', children }] }, null, nodes);
        const isWithin = ({ fits }, node) => [node, ...ancestors(node)].some(fits);
        const { blocks } = select(htmlOf(root), [wanted.css], [banned.css]);
        const wordsWith = (reason) => blocks.flatMap((block) => (block.reason === reason ? block.text.split(' ') : []));
        const wordsWhere = (holds) => nodes.filter((node) => node.word && holds(node)).map(({ word }) => word);
        expect(wordsWith('excluded')).toEqual(wordsWhere((node) => isWithin(banned, node)));
        expect(wordsWith('included')).toEqual(wordsWhere((node) => isWithin(wanted, node) && !isWithin(banned, node)));
      }),
      { numRuns: 500 },
    );
  });
});
