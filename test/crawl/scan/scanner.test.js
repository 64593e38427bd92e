import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { pruneScans } from '../../../src/crawl/scan/prune.js';
import { valueOf } from '../../support/database.js';
import { serve } from '../../support/program.js';
import { DEFAULT, startService, temporaryFolder } from '../../support/service.js';
import { barrier, pageOf, startListedSite } from '../../support/site.js';

const SCANS = `${DEFAULT}/scans`;
const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 20 });

/** A site of 40 pages, the last a copy of the first. The second half answers only once `open` is called. */
async function halfOpenSite() {
  const { open, behind } = barrier();
  const pages = Array.from({ length: 40 }, (_, i) => [`/${i}`, i < 20 ? pageOf(i) : behind(pageOf(i % 39))]);
  return Object.assign(await startListedSite(Object.fromEntries(pages)), { open });
}

async function startHalfway({ call }, site, request) {
  const { id } = await call('POST', SCANS, { url: site.sitemap, ...request });
  await until(async () => (await call('GET', `${SCANS}/${id}`)).counts.stored === 20);
  return id;
}

test('a scan is accepted at once, shows its progress, and lets checks through', async () => {
  const [site, service] = await Promise.all([halfOpenSite(), startService()]);
  const { status, headers, body } = await service.send('POST', '/v1/collections/new/scans', { url: site.sitemap });
  expect([status, body.status, body.found]).toEqual([202, 'queued', 0]);
  const path = new URL(headers.get('location'), `${service.url}/v1/collections/new/scans`).pathname;
  await until(async () => (await service.call('GET', path)).counts.stored === 20);
  expect(await service.call('GET', path)).toMatchObject({ status: 'running', found: 40, counts: { pending: 20 } });
  expect((await service.call('POST', '/v1/collections/new/check', { html: pageOf(3) })).verdict).toBe('duplicate');
  expect((await service.send('GET', `${SCANS}/${body.id}`)).body.code).toBe('scan_not_found');
});

test('cancelling keeps what was stored, and asks for no more', async () => {
  const [site, service] = await Promise.all([halfOpenSite(), startService()]);
  const id = await startHalfway(service, site);
  const cancelled = await service.call('DELETE', `${SCANS}/${id}`);
  expect(cancelled).toMatchObject({ status: 'cancelled', counts: { stored: 20, pending: 20 } });
  site.open();
  await service.scan({ urls: [`${site.origin}/0`] });
  expect(await service.call('DELETE', `${SCANS}/${id}`)).toEqual(cancelled);
  expect((await service.call('GET', DEFAULT)).pages).toBe(20);
  expect(site.asked('/39')).toEqual([]);
});

test('deleting the collection ends its scan, and leaves no row of it', async () => {
  const [site, service] = await Promise.all([halfOpenSite(), startService()]);
  await startHalfway(service, site);
  await service.call('DELETE', DEFAULT);
  site.open();
  await until(() => service.scanner.isIdle);
  await service.stop();
  for (const table of ['pages', 'scans', 'scan_urls', 'scan_sitemaps', 'fetches'])
    expect(await valueOf(service.file, `SELECT count(*) FROM ${table}`), table).toBe(0);
  expect(service.logged.filter((line) => line.includes('"err"'))).toEqual([]);
});

describe.each(['SIGKILL', 'SIGTERM'])('after %s', (signal) => {
  test('a scan goes on where it was, with its credentials', async () => {
    const site = await halfOpenSite();
    const args = ['--db', join(temporaryFolder(), 'pages.db'), '--allow-host', '127.0.0.1'];
    const first = await serve(args);
    const id = await startHalfway(first, site, { headers: { 'X-Preview': 'sesame' } });
    first.child.kill(signal);
    await first.ended;
    site.open();
    const second = await serve(args);
    expect(await second.scanEnded(id)).toMatchObject({ status: 'done', found: 40, counts: { stored: 40 } });
    expect([site.asked('/sitemap.xml').length, site.asked('/19').length]).toEqual([1, 1]);
    expect(site.asked('/39')[0].headers['x-preview']).toBe('sesame');
    expect(await second.clusters()).toEqual([[`${site.origin}/0`, `${site.origin}/39`]]);
  });
});

test('of two services on one database, one runs a scan and the other can cancel it', async () => {
  const [site, first] = await Promise.all([halfOpenSite(), startService()]);
  const id = await startHalfway(first, site);
  const second = await startService({ file: first.file });
  await second.scan({ urls: [`${site.origin}/0`] });
  expect(site.asked('/20')).toHaveLength(1);
  await second.call('DELETE', `${SCANS}/${id}`);
  await until(() => first.scanner.isIdle);
  expect((await first.call('GET', `${SCANS}/${id}`)).status).toBe('cancelled');
});

test('a fifth scan waits for one of four', async () => {
  const { open, behind } = barrier();
  const [site, { call, list, scanEnded }] = await Promise.all([
    startListedSite({ '/a': behind(pageOf('a')) }),
    startService(),
  ]);
  for (let i = 0; i < 5; i += 1) await call('POST', SCANS, { url: site.sitemap });
  await until(() => site.asked('/a').length === 4);
  const scans = await list(SCANS, 2);
  expect(scans.map(({ status }) => status)).toEqual(['queued', 'running', 'running', 'running', 'running']);
  open();
  expect((await scanEnded(scans[0].id)).status).toBe('done');
});

test('scans beyond the latest twenty are deleted after a day', async () => {
  const [site, { scan, list, catalog }] = await Promise.all([startListedSite({ '/a': pageOf('a') }), startService()]);
  for (let i = 0; i < 22; i += 1) await scan({ url: site.sitemap });
  const before = await list(SCANS, 100);
  expect(before).toHaveLength(22);
  await catalog.store.write(async ({ scans }) => {
    for (const old of await scans.list(1, 1000, 100)) await scans.save({ ...old, finishedAt: 1 });
  });
  await pruneScans(catalog.store, 1, 'default');
  expect((await list(SCANS, 100)).map(({ id }) => id)).toEqual(before.slice(0, 20).map(({ id }) => id));
  expect(await catalog.store.read(({ scans }) => scans.urls(1, '', 10))).toEqual([]);
});

test("a scan's URLs can be filtered, paged and exported", async () => {
  const [site, { scan, call, list }] = await Promise.all([
    startListedSite({ '/a': pageOf('a'), '/b': undefined, '/c;d': undefined }),
    startService(),
  ]);
  const { id, urls } = await scan({ url: site.sitemap });
  expect(await list(`${SCANS}/${id}/urls`, 1)).toEqual(urls);
  expect((await call('GET', `${SCANS}/${id}/urls?outcome=stored`)).items).toEqual([urls[0]]);
  expect((await call('GET', `${SCANS}/${id}/urls?outcome=gone&format=csv`)).split('\r\n')).toEqual([
    '\ufeffurl,outcome,detail,foundIn',
    `${site.origin}/b,gone,answered 404 Not Found,${site.sitemap}`,
    `"${site.origin}/c;d",gone,answered 404 Not Found,${site.sitemap}`,
    '',
  ]);
});

test.each([
  [{}, 'url: is required'],
  [{ url: 'ftp://a.example/sitemap.xml' }, 'url: must be an absolute http or https URL'],
  [{ url: 'https://a.example/', urls: [] }, 'not both'],
  [{ url: 'https://a.example/', concurrency: 0 }, 'concurrency'],
  [{ url: 'https://a.example/', maxpages: 1 }, 'maxpages'],
  [{ url: 'https://a.example/', userAgent: 'a\nb' }, 'userAgent'],
])('%j is refused', async (request, cause) => {
  const { send } = await startService({ background: false });
  const { status, body } = await send('POST', SCANS, request);
  expect([status, body.detail]).toEqual([422, expect.stringContaining(cause)]);
});

test('a page whose analysis fails costs only itself', async () => {
  const [site, { scan, catalog }] = await Promise.all([
    startListedSite({ '/a': pageOf('a'), '/b': pageOf('b') }),
    startService(),
  ]);
  const { analyse } = catalog.workers;
  catalog.workers.analyse = (pool, task, ...args) =>
    args[0].url?.endsWith('/a') ? Promise.reject(new Error('out of memory')) : analyse(pool, task, ...args);
  expect(await scan({ url: site.sitemap })).toMatchObject({
    status: 'done',
    outcomes: { '/a': 'failed', '/b': 'stored' },
    details: { '/a': 'could not be analysed: out of memory' },
  });
});
