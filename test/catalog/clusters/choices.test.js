import { expect, test } from 'vitest';
import { DEFAULT, startService } from '../../support/service.js';
import { paragraph } from '../../support/texts.js';
import { elementsOf, visitorOf } from '../../support/visitor.js';

const TRIAL = '?threshold=0.3';
const page = (id) => ({
  id,
  text: ['shared', 'common', `${id[0]}1`, `${id[0]}2`].map((seed) => paragraph(seed)).join('\n'),
});

/** Two clusters, which a lower threshold joins. */
async function setUp() {
  const service = await startService();
  await service.call('PUT', DEFAULT, { settings: { threshold: 0.8 } });
  await service.store(['a1', 'a2', 'b1', 'b2'].map(page));
  const listed = async (query = '') =>
    (await service.call('GET', `${DEFAULT}/clusters${query}`)).items.sort((a, b) => a.primary.localeCompare(b.primary));
  const change = async (place, what, query = '') =>
    service.call('PUT', `${DEFAULT}/clusters/${(await listed(query))[place].id}${query}`, what);
  expect([(await listed()).length, (await listed(TRIAL)).length]).toEqual([2, 1]);
  return { ...service, listed, change };
}

test("a pin under a trial threshold, and taking it away, leave another cluster's pin", async () => {
  const { listed, change } = await setUp();
  await change(1, { primary: 'b2' });
  expect((await change(0, { primary: 'a2' }, TRIAL)).primary).toBe('a2');
  expect((await listed()).map(({ primary }) => primary)).toEqual(['a2', 'b2']);
  await change(0, { primary: null }, TRIAL);
  expect((await listed()).map(({ primary }) => primary)).toEqual(['a1', 'b2']);
});

test("an acceptance under a trial threshold, and withdrawing it, leave another cluster's", async () => {
  const { listed, change } = await setUp();
  await change(1, { accepted: true });
  expect((await change(0, { accepted: true }, TRIAL)).resolved).toBe(true);
  await change(0, { accepted: false }, TRIAL);
  expect((await listed()).map(({ resolved }) => resolved)).toEqual([false, true]);
});

test('accepting under a stricter threshold leaves the whole cluster accepted', async () => {
  const { call, listed, change } = await setUp();
  await call('PUT', DEFAULT, { settings: { threshold: 0.3 } });
  await change(0, { accepted: true });
  await change(0, { accepted: true }, '?threshold=0.8');
  expect(await listed()).toMatchObject([{ size: 4, resolved: true }]);
});

test('a page that joined after the cluster was shown is not accepted with it', async () => {
  const { url, store, listed } = await setUp();
  const [visitor, path] = [visitorOf(url), `/c/default/clusters/${(await listed())[0].id}`];
  const shownFields = async () => {
    const inputs = elementsOf((await visitor.read(path)).html, '<input>').map(({ attribs }) => attribs);
    return Object.fromEntries(inputs.flatMap(({ name, value }) => (name === 'version' ? [[name, value]] : [])));
  };
  const fields = await shownFields();
  await store([page('a3')]);
  const refused = await visitor.post(path, 'accept', fields);
  expect([refused.status, refused.text]).toEqual([409, expect.stringContaining('joined')]);
  expect((await listed())[0].resolved).toBe(false);
  await visitor.post(path, 'accept', await shownFields());
  expect((await listed())[0].resolved).toBe(true);
});

test.each([
  ['/c/default/clusters?method=summary&threshold=0.3', 'adopt', {}],
  ['/c/default/settings', 'save', { method: 'summary', threshold: '0.3', 'shown.threshold': '0.8' }],
])('saving a method at %s saves no threshold that the form hides', async (path, action, fields) => {
  const { url, call } = await setUp();
  await visitorOf(url).post(path, action, fields);
  expect((await call('GET', DEFAULT)).settings).toMatchObject({ method: 'summary', threshold: 0.8 });
});
