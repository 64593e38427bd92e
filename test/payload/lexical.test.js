import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lexicalLines } from '../../integrations/payload/src/lexical.js';
import { block, element, link, list, state, table, text } from './nodes.js';

const word = fc.stringMatching(/^[a-zé]{2,8}$/);

/** Two words on a line, with formatting or a link that starts in the middle of the first. */
const line = fc.tuple(word, word, fc.boolean()).map(([first, second, isLinked]) => {
  const middle = text(first.slice(1), 1);
  const nodes = [text(first[0]), isLinked ? link(middle) : middle, text(` ${second}`)];
  return { nodes, lines: [`${first} ${second}`] };
});

const joined = (parts) => ({ nodes: parts.flatMap(({ nodes }) => nodes), lines: parts.flatMap(({ lines }) => lines) });
const wrapped = (wrap) => (part) => ({ nodes: [wrap(part.nodes)], lines: part.lines });

const { blocks } = fc.letrec((tie) => ({
  blocks: fc.array(tie('one'), { maxLength: 3 }).map(joined),
  one: fc.oneof(
    { maxDepth: 3 },
    fc
      .tuple(fc.constantFrom('paragraph', 'heading', 'quote', 'unknown'), line)
      .map(([type, part]) => wrapped((nodes) => element(type, nodes))(part)),
    fc.tuple(line, line).map(([a, b]) => ({ ...joined([a, b]), nodes: [table([a.nodes, b.nodes])] })),
    fc.tuple(line, tie('blocks')).map((parts) => wrapped(list)(joined(parts))),
    tie('blocks').map(wrapped((nodes) => block({ blockName: 'Not shown', body: state(...nodes) }))),
  ),
}));

test('any nesting gives each line once and in order, its words neither split nor glued', () => {
  fc.assert(fc.property(blocks, ({ nodes, lines }) => void expect(lexicalLines(state(...nodes))).toEqual(lines)));
});

test('any JSON in place of a node or of its fields gives only tidy lines', () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      const broken = state(value, { type: 'block', fields: value }, element('paragraph', value), text(value));
      for (const read of [...lexicalLines(broken), ...lexicalLines(value)]) expect(read).toMatch(/^\S+( \S+)*$/);
    }),
  );
});

test("breaks and tabs part words, and a block's choices, addresses and relations are no text", () => {
  const related = { id: 4, updatedAt: '2026-01-01', title: 'Another post' };
  const content = state(
    element('paragraph', [text('High'), { type: 'tab', text: '\t' }, text('water'), { type: 'linebreak' }, text('at')]),
    element('paragraph', [text('six'), block({ label: 'or seven' }, 'inlineBlock'), text('today')]),
    block({ style: 'info', href: 'https://example.com/a', related, rows: [{ id: 'a b', words: '潮汐' }] }),
    { type: 'upload', relationTo: 'media', value: { alt: 'A harbour wall' } },
  );
  expect(lexicalLines(content)).toEqual(['High water', 'at', 'six or seven today', '潮汐']);
});
