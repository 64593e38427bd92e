import { expect, test, vi } from 'vitest';
import { commitPages } from '../../../src/catalog/ingest/commit.js';
import { prepareChecked, preparePages } from '../../../src/catalog/ingest/prepare.js';
import { submissionOf } from '../../../src/catalog/ingest/submission.js';
import { catalogOn } from '../../../src/catalog/open.js';
import { DEFAULT, startService } from '../../support/service.js';
import { article } from '../../support/texts.js';

const CHECK = { kind: 'check', limit: 10 };
const copy = (id, last) => ({ id, text: article(1, 2, 3, 4, 5, last) });

/** Prepares a copy of the stored page, and gives what commits it as the writer's thread would: with nothing cached. */
async function prepared(request, pageOf = copy) {
  const service = await startService({ workers: false });
  await service.store([pageOf('old', -10)]);
  const page = submissionOf(pageOf('new', -11));
  const packed = await (request
    ? prepareChecked(service.catalog, 'default', page, request)
    : preparePages(service.catalog, 'default', [page]));
  const writing = catalogOn(service.catalog.store);
  const aligned = vi.spyOn(writing.texts, 'similarity');
  const commit = () => commitPages(writing, 'default', structuredClone(packed), request);
  return { ...service, commit, aligned };
}

test('the transaction aligns nothing that was stored before the snapshot', async () => {
  const { commit, aligned, clusters } = await prepared(CHECK);
  expect(await commit()).toMatchObject({ statuses: ['created'] });
  expect([aligned.mock.calls.length, await clusters()]).toEqual([0, [['new', 'old']]]);
});

test('nor does it align a long page of a batch', async () => {
  const long = (id, last) => ({ id, text: article(...Array(100).keys(), last) });
  const { commit, aligned, clusters } = await prepared(undefined, long);
  expect(await commit()).toEqual({ statuses: ['created'] });
  expect([aligned.mock.calls.length, await clusters()]).toEqual([0, [['new', 'old']]]);
});

test('a copy that was stored after the snapshot is aligned, paired and in the answer', async () => {
  const { commit, aligned, clusters, store } = await prepared(CHECK);
  await store([copy('between', 12)]);
  const { matches } = JSON.parse((await commit()).answer);
  expect(matches.map(({ id }) => id).sort()).toEqual(['between', 'old']);
  expect([aligned.mock.calls.length, await clusters()]).toEqual([1, [['between', 'new', 'old']]]);
});

test.each([
  ['deleted', ({ call }) => call('DELETE', `${DEFAULT}/pages/old`)],
  ['rewritten', ({ store }) => store([{ id: 'old', text: article(20, 21) }])],
])('a copy that was %s after the snapshot is neither paired nor in the answer', async (_, change) => {
  const service = await prepared(CHECK);
  await change(service);
  expect(JSON.parse((await service.commit()).answer)).toMatchObject({ verdict: 'unique', matches: [] });
  expect(await service.clusters()).toEqual([]);
});

test('a threshold that was set after the snapshot decides the answer', async () => {
  const { commit, call } = await prepared(CHECK);
  await call('PUT', DEFAULT, { settings: { threshold: 0.99 } });
  expect(JSON.parse((await commit()).answer).matches).toMatchObject([{ id: 'old', duplicate: false }]);
});

test.each([{ keywordCount: 3 }, { keepHtml: false }])('pages prepared before %o are not stored', async (settings) => {
  const { commit, call } = await prepared();
  await call('PUT', DEFAULT, { settings });
  expect([await commit(), (await call('GET', DEFAULT)).pages]).toEqual(['outdated', 1]);
});
