import { expect, test } from 'vitest';
import { Client, paginate } from '../../src/client/index.js';
import { startService } from '../support/service.js';
import { pageOf, startListedSite } from '../support/site.js';
import { article, paragraph } from '../support/texts.js';

const apiKey = 'the-administrators-key-0123456789';

async function connect() {
  const service = await startService({ keys: [apiKey] });
  const requests = [];
  function record(request) {
    requests.push(`${request.method} ${new URL(request.url).pathname}`);
    return fetch(request);
  }
  return { service, requests, client: new Client({ url: service.url, apiKey, fetch: record, timeoutMs: Infinity }) };
}

const read = (stream) => new Response(stream).text();

async function usePages(client) {
  const page = { url: 'https://example.com/a b?c=d/e', text: article(1, 2) };
  expect((await client.health()).status).toBe('ok');
  expect((await client.analyze({ html: '<p>High water</p>' }, { blocks: true })).blocks).toHaveLength(1);
  expect((await client.compare(page, page, { method: 'summary' })).duplicate).toBe(true);
  expect((await client.putCollection('blog', { threshold: 0.7 })).settings.threshold).toBe(0.7);
  const { id } = (await client.addPage('blog', { ...page, publishedAt: new Date(0) })).page;
  expect(await client.getPage('blog', id)).toMatchObject({ id, publishedAt: '1970-01-01T00:00:00.000Z' });
  expect((await client.check('blog', { text: page.text })).verdict).toBe('duplicate');
  expect((await client.prepublish('default', { text: page.text }, { also: ['blog'] })).decision).toBe('block');
  expect((await client.publish('blog', page, { since: '2026-01-01' })).decision).toBe('allow');
  expect((await client.addBatch('blog', [{ id: 7, text: page.text }])).created).toBe(1);
  expect((await client.getMatches('blog', 7)).matches).toMatchObject([{ id }]);
  expect((await client.getBlocks('blog', id, { exclude: ['nav', 'aside'] })).blocks).toHaveLength(2);
  expect((await client.getLinks('blog', id)).inlinks).toBe(0);
  expect((await client.sideBySide('blog', id, { text: page.text })).comparison.relation).toBe('exact');
  expect((await client.getOverview('blog', { threshold: 0.9 })).pages.duplicates).toBe(1);
  const [cluster] = (await client.listClusters('blog', { resolved: false })).items;
  expect((await client.getCluster('blog', cluster.id, { limit: 1 })).items).toHaveLength(1);
  expect(await read(await client.exportClusters('blog', 'csv'))).toContain(cluster.id);
  expect((await client.changeCluster('blog', cluster.id, { primary: '7' })).primaryBy).toBe('pinned');
  expect((await client.listUrls('blog', { url: page.url })).items).toMatchObject([{ url: id, linkRank: 1 }]);
  expect(await read(await client.exportUrls('blog', 'csv'))).toContain(id);
  expect((await client.importTraffic('blog', `Page,Clicks,Impressions\n${id},3,40`)).matched).toBe(1);
  await client.clearTraffic('blog');
  expect((await client.getTraffic('blog')).urls).toBe(0);
  expect((await client.listFindings('blog')).items).toMatchObject([{ kind: 'duplicate' }]);
  expect(await read(await client.exportFindings('blog', 'csv'))).toContain('duplicate');
  expect(await read(await client.exportRedirects('blog', 'nginx'))).toContain('pageprint');
  expect((await client.importCollection('copy', await client.exportCollection('blog'))).pages).toBe(2);
  await client.deleteCollection('copy');
  expect(await client.getMetrics()).toContain('pageprint_pages 2');
  await client.deletePage('blog', id);
  expect((await client.listPages('blog')).items).toMatchObject([{ id: '7' }]);
  expect((await client.getCollection('blog')).pages).toBe(1);
  await client.deleteCollection('blog');
  expect((await client.listCollections()).items).toMatchObject([{ name: 'default' }]);
}

async function useTemplate(client) {
  await client.addBatch(
    'shop',
    [1, 2, 3, 4, 5, 6].map((seed) => ({ id: seed, text: article(seed, seed + 10, 'terms') })),
  );
  await expect.poll(async () => (await client.listRepeatedBlocks('shop')).total, { timeout: 60_000 }).toBe(1);
  const [{ id }] = (await client.listRepeatedBlocks('shop')).items;
  expect((await client.ruleOnBlock('shop', id, false)).decidedBy).toBe('user');
  await client.withdrawRuling('shop', id);
}

async function useScans(client, origin) {
  const { id } = await client.startScan('default', { urls: [`${origin}/healthz`], ignoreRobots: true });
  await expect.poll(async () => (await client.getScan('default', id)).finishedAt, { timeout: 60_000 }).not.toBeNull();
  expect((await client.listScans('default')).items).toMatchObject([{ id }]);
  expect((await client.listScanUrls('default', id)).items).toHaveLength(1);
  expect(await read(await client.exportScanUrls('default', id, 'ndjson'))).toContain('/healthz');
  expect((await client.getScanChanges('default', id, { limit: 1 })).scan.id).toBe(id);
  expect((await client.getScanSummary('default')).lastDone).toBe(id);
  expect((await client.cancelScan('default', id)).id).toBe(id);
  expect((await client.testRobots({ robots: 'User-agent: *\nDisallow: /', url: '/a' })).allowed).toBe(false);
}

async function useWatch(client) {
  const site = await startListedSite({ '/a': pageOf('a') });
  await client.putWatch('watched', { url: site.sitemap, dailyBudget: 10 });
  expect((await client.getWatch('watched')).dailyBudget).toBe(10);
  expect((await client.listWatchChanges('watched', { kind: 'gone' })).items).toEqual([]);
  expect(await new Response(await client.exportWatchChanges('watched', 'csv')).text()).toContain('foundAt,kind');
  await expect.poll(async () => (await client.getCollection('watched')).pages, { timeout: 60_000 }).toBe(1);
  expect((await client.fetchNow('watched', `${site.origin}/a`)).outcome).toBe('unchanged');
  await client.deleteWatch('watched');
}

async function useMigration(client) {
  const from = 'https://old.example/a';
  await client.addPage('old', { url: from, text: article(1) });
  await client.addPage('new', { url: 'https://new.example/b', text: article(1) });
  await client.chooseSuccessor('old', from, null, { to: 'new' });
  expect((await client.listMigration('old', { to: 'new' })).counts.none).toBe(1);
  await client.withdrawSuccessor('old', from);
  expect(await read(await client.exportMigration('old', 'nginx', { to: 'new' }))).toContain('1 written');
}

async function useKeys(client) {
  expect((await client.getCaller()).access).toEqual({ '*': 'admin' });
  const { id } = await client.createKey({ name: 'cms', access: { blog: 'write' } });
  expect((await client.listKeys()).items).toMatchObject([{ id }]);
  expect((await client.revokeKey(id)).revokedAt).not.toBeNull();
}

async function useWebhooks(client, origin) {
  const { id } = await client.createWebhook('default', { url: `${origin}/healthz` });
  expect((await client.listWebhooks('default')).items).toMatchObject([{ id }]);
  const delivery = await client.testWebhook('default', id);
  expect((await client.listDeliveries('default', id)).items).toMatchObject([{ id: delivery.id }]);
  await client.deleteWebhook('default', id);
}

test('every operation of the OpenAPI document is reached by the method that has its id', async () => {
  const { client, service, requests } = await connect();
  const sentBy = {};
  const watched = new Proxy(client, {
    get:
      (_, name) =>
      async (...args) => {
        const answer = await client[name](...args);
        sentBy[name] = requests.at(-1);
        return answer;
      },
  });
  for (const use of [usePages, useTemplate, useScans, useWatch, useMigration, useKeys, useWebhooks])
    await use(watched, service.url);
  const { paths } = await service.call('GET', '/openapi.json');
  const expected = Object.fromEntries(
    Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, { operationId }]) => [
        operationId,
        expect.stringMatching(`^${method.toUpperCase()} ${path.replace(/\{\w+\}/g, '[^/]+')}$`),
      ]),
    ),
  );
  const exports = {
    exportClusters: expected.listClusters,
    exportScanUrls: expected.listScanUrls,
    exportUrls: expected.listUrls,
    exportWatchChanges: expected.listWatchChanges,
    exportMigration: expected.listMigration,
    exportFindings: expected.listFindings,
  };
  expect(sentBy).toEqual({ health: 'GET /healthz', ...expected, ...exports });
  expect(Object.getOwnPropertyNames(Client.prototype).sort()).toEqual(['constructor', ...Object.keys(sentBy)].sort());
});

test('a long batch takes several requests, and its pages are listed only as far as they are read', async () => {
  const { client, requests } = await connect();
  async function* pages() {
    for (let id = 1; id <= 1003; id++) yield id % 1000 === 2 ? { id } : { id, text: paragraph(id, 3) };
  }
  const result = await client.addBatch('blog', pages());
  expect(result).toMatchObject({ stored: 1001, failed: 2, errors: [{ line: 2 }, { line: 1002 }] });
  expect(requests.splice(0)).toHaveLength(2);

  const list = () => paginate((cursor) => client.listPages('blog', { cursor, limit: 400 }));
  await list().next();
  expect(requests).toHaveLength(1);
  const ids = new Set();
  for await (const { id } of list()) ids.add(id);
  expect(ids.size).toBe(1001);
});

test('a refusal has its code and status, and a rate limit its wait', async () => {
  const { client, service } = await connect();
  const { key } = await client.createKey({ name: 'slow', access: { default: 'check' }, rateLimit: 1 });
  const limited = new Client({ url: service.url, apiKey: key });
  await expect(client.getPage('default', 1)).rejects.toMatchObject({ code: 'page_not_found', status: 404 });
  const answers = await Promise.allSettled([limited.getCaller(), limited.getCaller(), limited.getCaller()]);
  const { reason } = answers.find(({ status }) => status === 'rejected');
  expect(reason).toMatchObject({ name: 'ServiceError', code: 'rate_limited', status: 429 });
  expect(reason.retryAfter).toBeGreaterThan(0);
});

test.each(['', '.', '..', undefined])('the id %j is refused, and never taken for the collection', async (id) => {
  const { client, requests } = await connect();
  await expect(client.deletePage('default', id)).rejects.toMatchObject({ code: 'invalid_request' });
  expect(requests).toEqual([]);
});
