import { describe, expect, test, vi } from 'vitest';
import { catalogOn } from '../../../src/catalog/open.js';
import { reindexSome } from '../../../src/catalog/reindex/reindex.js';
import { outdateOldVersions } from '../../../src/catalog/reindex/versions.js';
import { Background } from '../../../src/util/background.js';
import { execute, valueOf } from '../../support/database.js';
import { DEFAULT, startService } from '../../support/service.js';
import { ORCHARD, article, paragraph, webPage } from '../../support/texts.js';

const NOTE = article('n1', 'n2', 'n3');

/** Pages on sites of their own, so that their note is learned as no one's template. */
const noted = (count) =>
  Array.from({ length: count }, (_, i) => ({
    id: `p${i}`,
    url: `https://site${i}.example/`,
    views: i,
    html: webPage(`<main><p class="own">${paragraph(i)}</p><p class="note">${NOTE}</p></main>`),
  }));

const change = ({ call }, settings) => call('PUT', DEFAULT, { settings });
const pageOf = ({ call }, id) => call('GET', `${DEFAULT}/pages/${id}`);

describe('new settings apply to the stored pages', () => {
  test.each([
    [{ excludeSelectors: ['main > .note'] }],
    [{ includeSelectors: ['p.own'] }],
    [{ ignorePhrases: [NOTE.toUpperCase().replaceAll('.', ',')] }],
  ])('case %#, as if they had been stored under them, and can be taken back', async (settings) => {
    const service = await startService();
    const { store, call, clusters, settled } = service;
    await store(noted(3));
    const before = await pageOf(service, 'p1');
    expect(await clusters()).toEqual([['p0', 'p1', 'p2']]);

    await change(service, settings);
    await settled();
    expect([await clusters('threshold=0.2'), await clusters('method=segments')]).toEqual([[], []]);
    await call('PUT', '/v1/collections/fresh', { settings });
    const fresh = await call('POST', '/v1/collections/fresh/pages', noted(3)[1]);
    expect(await pageOf(service, 'p1')).toEqual({ ...fresh.page, words: 60, views: 1 });

    await change(service, { excludeSelectors: [], includeSelectors: [], ignorePhrases: [] });
    await settled();
    expect([await clusters(), await pageOf(service, 'p1')]).toEqual([[['p0', 'p1', 'p2']], before]);
  });

  test('progress shows, writes go on, and the work survives a restart', async () => {
    const first = await startService({ background: false });
    await first.store(noted(60));
    expect((await change(first, { excludeSelectors: ['.note'] })).rederiving).toEqual({ done: 0, total: 60 });
    await reindexSome(first.catalog);
    expect((await first.call('GET', DEFAULT)).rederiving).toEqual({ done: 50, total: 60 });
    expect((await first.call('POST', `${DEFAULT}/check`, { text: NOTE })).omitted.stalePages).toBe(10);
    await first.call('DELETE', `${DEFAULT}/pages/p59`);
    await first.store([{ id: 'p58', text: paragraph(0) }]);
    expect((await first.call('GET', '/v1/collections')).items[0].rederiving).toEqual({ done: 51, total: 59 });
    await first.stop();

    const second = await startService({ file: first.file });
    await second.settled();
    expect(await second.clusters('threshold=0.2')).toEqual([['p0', 'p58']]);
  });

  test('a service takes up the work that another process left', async () => {
    const service = await startService();
    const other = await startService({ file: service.file, background: false });
    await other.store(noted(2));
    await change(other, { excludeSelectors: ['.note'] });
    await service.settled();
    expect(await service.clusters()).toEqual([]);
  });

  test('replicas analyse each page once, and neither finishes before all is done', async () => {
    const service = await startService({ background: false });
    await service.store(noted(120));
    await change(service, { excludeSelectors: ['.note'] });
    const { store, workers } = service.catalog;
    const analyse = vi.fn(workers.analyse);
    const finish = async () => {
      await catalogOn(store, { ...workers, analyse }).background.finish();
      return store.read((reader) => reader.staleCollections());
    };
    expect(await Promise.all([finish(), finish()])).toEqual([[], []]);
    expect(analyse.mock.calls.map((call) => call.at(-1).length)).toEqual([50, 50, 20]);
  });

  test('a step neither undoes a write nor applies settings that changed while it ran', async () => {
    const service = await startService({ background: false });
    const { catalog, store } = service;
    await store(noted(2));
    const stepWhile = (meanwhile) => {
      const analyse = (...task) => catalog.workers.analyse(...task).finally(meanwhile);
      return reindexSome({ ...catalog, workers: { ...catalog.workers, analyse } });
    };
    await change(service, { includeSelectors: ['.note'] });
    await stepWhile(() => change(service, { includeSelectors: ['.own'] }));
    await stepWhile(() => store([{ id: 'p0', text: 'Newer words' }]));
    expect([(await pageOf(service, 'p0')).text, (await pageOf(service, 'p1')).text]).toEqual([
      'Newer words',
      paragraph(1),
    ]);
  });

  test('without kept HTML, a page keeps its text, takes the other settings, and the answer warns', async () => {
    const service = await startService();
    await change(service, { keepHtml: false });
    await service.store([...noted(1), { id: 'plain', text: NOTE }]);
    const { text, title, summary } = await pageOf(service, 'p0');
    const { warnings } = await change(service, { excludeSelectors: ['.note'], keywordCount: 3 });
    expect(warnings).toEqual([expect.stringContaining('(1)')]);
    await service.settled();
    expect(await pageOf(service, 'p0')).toMatchObject({ text, title, summary, keywords: [{}, {}, {}] });
    expect((await change(service, { excludeSelectors: [] })).warnings).toHaveLength(1);
  });

  test('a threshold, or a setting as it was, outdates nothing', async () => {
    const service = await startService({ background: false });
    await service.store(noted(1));
    expect((await change(service, { threshold: 0.8, keywordCount: 10, ignorePhrases: [] })).rederiving).toBeNull();
  });

  test('pages that an earlier version of the method made are reindexed on opening', async () => {
    const first = await startService();
    await first.store(noted(3));
    await first.stop();
    await execute(
      first.file,
      "UPDATE collections SET method_version = 0; UPDATE pages SET digest = 'old' || key; DELETE FROM pairs",
    );
    const second = await startService({ file: first.file });
    await second.settled();
    expect(await second.clusters()).toEqual([['p0', 'p1', 'p2']]);
  });

  test('a process leaves alone what a newer version of the method has taken over', async () => {
    const { file, store, send, catalog } = await startService({ background: false });
    await store(noted(3));
    await execute(file, 'UPDATE collections SET method_version = method_version + 1; UPDATE pages SET stale = 2');
    const refusal = { code: 'store_unavailable', detail: expect.stringContaining('newer release') };
    for (const path of [`${DEFAULT}/pages`, `${DEFAULT}/check`, '/v1/collections/new/pages'])
      expect((await send('POST', path, { text: ORCHARD[0] })).body, path).toMatchObject(refusal);
    expect((await send('GET', '/healthz')).body).toMatchObject(refusal);
    await expect(catalog.background.finish()).rejects.toThrow('newer release');
    await expect(outdateOldVersions(catalog.store)).rejects.toThrow('newer release');
    expect(await valueOf(file, 'SELECT count(*) FROM pages WHERE stale = 2')).toBe(3);
  });
});

test('an ignored phrase stays in the text, and a passage is found across it', async () => {
  const service = await startService();
  await change(service, { ignorePhrases: ['sign up for our letter'] });
  await service.store([{ id: 'source', text: ORCHARD.join(' ') }]);
  const text = `${ORCHARD[0]} Sign up for our letter! ${ORCHARD[1]} ${ORCHARD[2]}`;
  const { page, matches } = await service.call('POST', `${DEFAULT}/check`, { text });
  expect([page.text, page.ignored.map(({ start, end }) => text.slice(start, end))]).toEqual([
    text,
    ['Sign up for our letter'],
  ]);
  expect(matches).toMatchObject([{ relation: 'exact', similarity: 1, passages: [{ start: 0, end: text.length }] }]);
});

test('analyze shows each block with its reason, and tries selectors that no collection has', async () => {
  const { call } = await startService();
  const [page] = noted(1);
  const { text, blocks } = await call('POST', '/v1/analyze?blocks=true&excludeSelectors=.note,.other', page);
  expect(text).toBe(paragraph(0));
  expect(blocks.filter(({ element }) => element.includes('main'))).toMatchObject([
    { text, kept: true, reason: 'content' },
    { kept: false, reason: 'excluded', element: expect.stringMatching(/p\.note$/) },
  ]);
  expect(await call('POST', '/v1/analyze', page)).not.toHaveProperty('blocks');
});

test.each([
  [{ excludeSelectors: ['p', 'div:has(p)'] }, /excludeSelectors\.1: .*:has/],
  [{ includeSelectors: ['[unclosed'] }, /includeSelectors\.0/],
  [{ includeSelectors: 'main' }, /includeSelectors/],
  [{ ignorePhrases: ['…'] }, /ignorePhrases\.0: must hold a word/],
  [{ ignorePhrases: ['a '.repeat(30_000), 'b '.repeat(30_000)] }, /ignorePhrases: .*100,000 characters/],
])('bad settings are refused with their cause, case %#', async (settings, cause) => {
  const { send } = await startService();
  const { status, body } = await send('PUT', DEFAULT, { settings });
  expect([status, body.detail]).toEqual([422, expect.stringMatching(cause)]);
});

test('a failed step in the background is reported, and does not hold up a stop', async () => {
  const background = new Background(() => Promise.reject(new Error('disk full')));
  const error = await new Promise((resolve) => background.start(resolve));
  await background.stop();
  expect(error.message).toBe('disk full');
});
