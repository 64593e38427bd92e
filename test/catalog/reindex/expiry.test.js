import { expect, onTestFinished, test, vi } from 'vitest';
import { html, startAdviser } from '../../findings/support.js';
import { DEFAULT } from '../../support/service.js';

const until = (date) => html([1, 2], { head: `<meta name="robots" content="unavailable_after: ${date}">` });

test('a date that has passed is noindex, and sending the page again changes nothing', async () => {
  const { call } = await startAdviser();
  const page = { id: 'offer', html: until('2020-09-21') };
  expect(await call('POST', '/v1/analyze', page)).toMatchObject({ noindex: true });
  expect(await call('POST', `${DEFAULT}/pages`, page)).toMatchObject({ page: { noindex: true } });
  expect(await call('POST', `${DEFAULT}/pages`, page)).toMatchObject({ status: 'unchanged' });
});

test('a date that passes later resolves a cached cluster', async () => {
  const { call, put, catalog } = await startAdviser(undefined, { background: false });
  await put({ '/a': html([1, 2]), '/b': until('2190-01-01') });
  const resolvers = async () => (await call('GET', `${DEFAULT}/clusters`)).items.map(({ resolvedBy }) => resolvedBy);
  await catalog.background.finish();
  expect(await resolvers()).toEqual([[]]);

  vi.useFakeTimers({ toFake: ['Date'], now: new Date('2190-01-02') });
  onTestFinished(() => vi.useRealTimers());
  await catalog.background.finish();
  expect(await resolvers()).toEqual([['noindex']]);
});
