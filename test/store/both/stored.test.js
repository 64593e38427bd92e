import { describe, expect, test } from 'vitest';
import { MOST_PAGES_IF_RARE } from '../../../src/store/fingerprints.js';
import { valueOf } from '../../support/database.js';
import { DEFAULT, startService } from '../../support/service.js';
import { startSite } from '../../support/site.js';
import { article } from '../../support/texts.js';

describe('what is stored', () => {
  const pages = Array.from({ length: MOST_PAGES_IF_RARE + 1 }, (_, i) => ({
    id: `p${i}`,
    html: `<p>${article(1, 2)}`,
  }));

  test.each([
    ['its pages', pages.map(({ id }) => `${DEFAULT}/pages/${id}`)],
    ['a collection', [DEFAULT]],
  ])('leaves no row after deleting %s', async (_, paths) => {
    const { store, call, file } = await startService();
    const counts = () =>
      Promise.all(
        ['pages', 'contents', 'shingles', 'signatures', 'pairs', 'sentences', 'repeats'].map((table) =>
          valueOf(file, `SELECT count(*) FROM ${table}`),
        ),
      );
    await store(pages);
    expect(await counts()).not.toContain(0);
    for (const path of paths) await call('DELETE', path);
    expect(await counts()).toEqual([0, 0, 0, 0, 0, 0, 0]);
  });

  test('includes the HTML until keepHtml is off', async () => {
    const { store, call, file } = await startService();
    await store([pages[0]]);
    expect(await valueOf(file, 'SELECT count(html) FROM contents')).toBe(1);
    await call('PUT', DEFAULT, { settings: { keepHtml: false } });
    await store([pages[1]]);
    expect(await valueOf(file, 'SELECT count(html) FROM contents')).toBe(0);
  });
});

test('an event is not kept once it is delivered, since it quotes pages', async () => {
  const [{ store, call, file }, site] = [await startService(), await startSite({ '/': 'Thanks' })];
  await call('POST', `${DEFAULT}/webhooks`, { url: site.origin });
  await store([{ id: 'a', text: article(1) }]);
  await call('POST', `${DEFAULT}/pages`, { id: 'b', text: article(1) });
  const ofEnded = (value) => valueOf(file, `SELECT ${value} FROM deliveries WHERE due_at IS NULL`);
  await expect.poll(() => ofEnded('count(*)'), { timeout: 60_000 }).toBe(1);
  expect(await ofEnded('length(body)')).toBe(0);
});
