import { expect, test } from 'vitest';
import { DEFAULT, startService } from '../support/service.js';
import { elementsOf, visitorOf } from '../support/visitor.js';

const SETTINGS = '/c/default/settings';

/** What a browser would send of the settings, if nothing were typed. */
function fieldsIn(html) {
  const inputs = elementsOf(html, '<input>').filter(
    ({ attribs }) => attribs.type !== 'checkbox' || 'checked' in attribs,
  );
  return Object.fromEntries([
    ...inputs.map(({ attribs }) => [attribs.name, attribs.value ?? 'on']),
    ...elementsOf(html, '<textarea>').map(({ attribs, firstChild }) => [attribs.name, firstChild.data]),
  ]);
}

test('the settings show both lists, and saving changes only the one that was edited', async () => {
  const { url, call } = await startService();
  const visitor = visitorOf(url);
  const lists = { preferredFolders: ['example.com', '/docs/'], acceptedFolders: ['/old/'] };
  await call('PUT', DEFAULT, { settings: lists });
  const shown = fieldsIn((await visitor.get(SETTINGS)).html);
  await visitor.post(SETTINGS, 'save', { ...shown, threshold: '0.7' });
  expect((await call('GET', DEFAULT)).settings).toMatchObject({ ...lists, threshold: 0.7 });
  await visitor.post(SETTINGS, 'save', { ...shown, acceptedFolders: '' });
  expect(await call('GET', DEFAULT)).toMatchObject({ settings: { ...lists, acceptedFolders: [] }, rederiving: null });
  const refused = await visitor.post(SETTINGS, 'save', { ...shown, preferredFolders: '/docs/*' });
  expect([refused.status, refused.text]).toEqual([
    422,
    expect.stringContaining('Preferred folders: entry 1: must be a host'),
  ]);
});
