import { expect, test } from 'vitest';
import { DEFAULT, startService } from '../../support/service.js';
import { pageOf, startListedSite, startSite } from '../../support/site.js';

test('results are partial until a scan reads the whole site, and one that reads nothing changes no date', async () => {
  const site = await startListedSite({ '/a': pageOf('a'), '/b': { status: 403 } });
  const { scan, call } = await startService();
  const summary = (query = '') => call('GET', `${DEFAULT}/scan-summary?${query}`);
  expect(await summary()).toEqual({ scannedAt: null, lastDone: null, scanning: false, partial: false, warnings: [] });

  const first = await scan({ url: site.origin });
  const failed = await scan({ url: (await startSite({})).origin });
  expect(await summary()).toMatchObject({
    ...{ scannedAt: first.finishedAt, lastDone: first.id, partial: true },
    warnings: [
      { scan: first.id, detail: expect.stringContaining('could not fetch 1 URL,') },
      { scan: failed.id, detail: 'A later scan failed and read no page.' },
    ],
  });

  site.files['/b'] = pageOf('b');
  const { finishedAt } = await scan({ url: site.origin });
  expect(await summary()).toMatchObject({ scannedAt: finishedAt, partial: false, warnings: [] });
  expect((await summary(`scan=${first.id}`)).partial).toBe(true);
});

test('a collection with only a failed scan is listed once it holds anything else', async () => {
  const [{ origin: url }, { call }] = [await startSite({}), await startService()];
  const names = async () => (await call('GET', '/v1/collections')).items.map(({ name }) => name);
  const fillings = {
    hook: ['POST', '/webhooks', { url }],
    page: ['POST', '/pages', { html: pageOf('a') }],
    setting: ['PUT', '', { settings: { threshold: 0.9 } }],
    traffic: ['POST', '/traffic', `Top pages,Clicks,Impressions\n${url}/a,1,2\n`, { 'content-type': 'text/csv' }],
    watch: ['PUT', '/watch', { url }],
  };
  for (const [name, [method, path, ...sent]] of Object.entries(fillings)) {
    const collection = `/v1/collections/${name}`;
    const { id } = await call('POST', `${collection}/scans`, { url });
    const status = async () => (await call('GET', `${collection}/scans/${id}`)).status;
    await expect.poll(status, { timeout: 60_000 }).toBe('failed');
    expect(await names()).not.toContain(name);
    await call(method, collection + path, ...sent);
    expect(await names()).toContain(name);
  }
});
