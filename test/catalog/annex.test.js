import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LONG_TEXT_WORDS } from '../../src/catalog/annex.js';
import { serve } from '../support/program.js';
import { DEFAULT, startService, temporaryFolder } from '../support/service.js';
import { article } from '../support/texts.js';

const seeds = Array.from({ length: LONG_TEXT_WORDS / 50 }, (_, i) => i);
const long = { id: 'long', text: article(...seeds) };

test('jobs on a very long page give the same answers from the annex as from the main thread', async () => {
  const withAnnex = await serve(['--db', join(temporaryFolder(), 'pages.db')]);
  const without = await startService();
  async function expectSame(status, ...request) {
    const [theirs, ours] = await Promise.all([withAnnex.send(...request), without.send(...request)]);
    expect([theirs.status, theirs.headers.get('location')]).toEqual([status, ours.headers.get('location')]);
    expect(JSON.stringify(theirs.body) === JSON.stringify(ours.body)).toBe(true);
    return theirs.body;
  }
  const excerpt = { id: 'excerpt', text: article(7, 8) };

  await expectSame(404, 'POST', '/v1/collections/none/check', long);
  await expectSame(201, 'POST', `${DEFAULT}/pages`, { id: 'short', text: article(3) });
  expect(await expectSame(201, 'POST', `${DEFAULT}/pages`, long)).toMatchObject({ matches: [{ id: 'short' }] });
  await expectSame(200, 'POST', `${DEFAULT}/pages`, long);
  expect(await expectSame(200, 'POST', `${DEFAULT}/check`, excerpt)).toMatchObject({ matches: [{ id: 'long' }] });
  await expectSame(200, 'POST', `${DEFAULT}/prepublish`, { ...long, id: 'draft' });
  await expectSame(201, 'POST', `${DEFAULT}/pages`, { ...long, id: 'copy' });
  expect(await withAnnex.clusters()).toEqual([['copy', 'long']]);
  for (const id of ['long', 'copy']) await expectSame(204, 'DELETE', `${DEFAULT}/pages/${id}`);
  expect(await expectSame(200, 'POST', `${DEFAULT}/check`, excerpt)).toMatchObject({ matches: [] });
  expect(await withAnnex.clusters()).toEqual([]);
});
