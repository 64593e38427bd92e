import { expect, test } from 'vitest';
import { withShared } from '../../integrations/payload/src/shared-fields.js';

const pair = [
  { name: 'own', type: 'text', localized: true },
  { name: 'shared', type: 'text' },
];
const fields = [
  { type: 'row', fields: pair },
  { name: 'hero', type: 'group', fields: pair },
  { type: 'tabs', tabs: [{ name: 'help', fields: [{ name: 'faq', type: 'array', fields: pair }] }] },
  { name: 'layout', type: 'blocks', blockReferences: ['quote'] },
  { name: 'sections', type: 'array', localized: true, fields: pair },
];
const blocks = [{ slug: 'quote', fields: pair }];

function docOf(own, shared, rowIds) {
  const rows = (more) => rowIds.map((id) => ({ id, own: `${own} ${id}`, shared, ...more }));
  return { own, shared, hero: { own, shared }, help: { faq: rows() }, layout: rows({ blockType: 'quote' }) };
}

test('another locale keeps its own values at every depth, in rows that moved too, and takes the shared ones', () => {
  const stored = { ...docOf('English', 'old', [1, 2, 3]), sections: [{ shared: 'English' }] };
  const written = { ...docOf('Deutsch', 'new', [3, 1]), sections: [{ shared: 'Deutsch' }] };
  expect(withShared(fields, stored, written, blocks)).toEqual({
    ...docOf('English', 'new', [3, 1]),
    sections: stored.sections,
  });
});

test('a new row has only its shared values in another locale', () => {
  const { help } = withShared(fields, {}, docOf('Deutsch', 'new', [1]), blocks);
  expect(help.faq).toEqual([{ id: 1, shared: 'new' }]);
});
