// Lexical's nodes, as its editor saves them.
export const text = (words, format = 0) => ({ type: 'text', text: words, format, version: 1 });

export const element = (type, children, more = {}) => ({ type, children, version: 1, ...more });

export const state = (...children) => ({ root: element('root', children) });

/** A paragraph for each line. */
export const richText = (lines) => state(...lines.split('\n').map((line) => element('paragraph', [text(line)])));

export const link = (...children) =>
  element('link', children, { fields: { linkType: 'custom', url: 'https://example.com/elsewhere' } });

export const list = (...items) =>
  element(
    'list',
    items.map((children, index) => element('listitem', children, { value: index + 1, indent: 0 })),
    { listType: 'bullet', tag: 'ul', start: 1 },
  );

const cell = (children) => element('tablecell', [element('paragraph', children)]);

export const table = (...rows) =>
  element(
    'table',
    rows.map((cells) => element('tablerow', cells.map(cell))),
  );

export const block = (fields, type = 'block') => ({ type, version: 2, fields: { blockType: 'quote', ...fields } });
