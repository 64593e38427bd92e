import { isRecord, recordsIn, type Doc } from './host.js';

/** Any other node stands on lines of its own, so a kind that is unknown here never glues two words together. */
const INLINE = new Set<unknown>(['text', 'link', 'autolink', 'mark', 'hashtag', 'code-highlight']);

const BOOKKEEPING = new Set(['id', 'blockName', 'blockType']);

/** Without a block's schema, this tells its prose from its choices, addresses and ids. */
const PROSE = /\S\s+\S|[^\p{ASCII}]/u;

const isLexical = (value: unknown): value is { root: Doc } => isRecord(value) && isRecord(value.root);

function textOfValue(value: unknown): string {
  if (typeof value === 'string') return PROSE.test(value) ? value : '';
  if (isLexical(value)) return textOfNode(value.root);
  if (Array.isArray(value)) return value.map(textOfValue).join('\n');
  // A relation's text belongs to the other document.
  if (!isRecord(value) || 'relationTo' in value || ('id' in value && 'updatedAt' in value)) return '';
  // Some databases reorder the keys of JSON, and the text must be the same before and after it is saved.
  const names = Object.keys(value).sort();
  return textOfValue(names.filter((name) => !BOOKKEEPING.has(name)).map((name) => value[name]));
}

function textOfNode(node: Doc): string {
  if (node.type === 'tab') return ' ';
  if (node.type === 'inlineBlock') return ` ${textOfValue(node.fields).replaceAll('\n', ' ')} `;
  if (node.type === 'block') return `\n${textOfValue(node.fields)}\n`;
  if (typeof node.text === 'string') return node.text;
  const inner = recordsIn(node.children).map(textOfNode).join('');
  return INLINE.has(node.type) ? inner : `\n${inner}\n`;
}

export const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.replace(/\s+/g, ' ').trim())
    .filter(Boolean);

/** The text of a Lexical editor's state, a block a line. */
export const lexicalLines = (state: unknown): string[] => (isLexical(state) ? linesOf(textOfNode(state.root)) : []);
