import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Client } from '../../src/client/index.js';
import { ACCESS_LOG, furnish, prose, startSmallSite } from '../fixtures/furnish.js';
import { startService } from '../support/service.js';
import { pageOf, startSite, urlset } from '../support/site.js';

const NAME = 'site';

async function connect(options) {
  // With a clock of its own, the watch runs no rounds.
  const service = await startService({ now: Date.now, ...options });
  const client = new Client({ url: service.url, apiKey: options?.keys?.[0], timeoutMs: Infinity });
  const exported = async (name, query) => new Response(await client.exportCollection(name, query)).text();
  const storedNames = async () =>
    (await service.catalog.store.read((reader) => reader.collections('', 100))).map(({ name }) => name);
  return { ...service, client, exported, storedNames };
}

async function furnished(settings) {
  const [service, site] = [await connect(), await startSmallSite()];
  onTestFinished(site.stop);
  await furnish(service.client, NAME, site.origin, settings);
  return { ...service, site };
}

async function allThatShows({ client }, name) {
  const { items } = await client.listPages(name);
  return {
    settings: (await client.getCollection(name)).settings,
    pages: await Promise.all(items.map(({ id }) => client.getPage(name, id))),
    links: await Promise.all(items.map(({ id }) => client.getLinks(name, id))),
    clusters: await client.listClusters(name),
    template: await client.listRepeatedBlocks(name),
    findings: await client.listFindings(name),
    webhooks: await client.listWebhooks(name),
  };
}

const recordsIn = (file) => file.trimEnd().split('\n').map(JSON.parse);

test.each([true, false])('an import shows all that its source showed, with keepHtml %s', async (keepHtml) => {
  const [source, target] = [await furnished({ keepHtml }), await connect()];
  const file = await source.exported(NAME, { secrets: true });
  expect(await target.client.importCollection(NAME, gzipSync(file))).toEqual({
    ...{ collection: NAME, pages: 12, rulings: 1, choices: 3, traffic: 2, webhooks: 1 },
    ...{ watch: true, warnings: [] },
  });
  expect(await allThatShows(target, NAME)).toEqual(await allThatShows(source, NAME));
  expect(await target.exported(NAME, { secrets: true })).toBe(file);

  const pages = recordsIn(file).filter(({ type }) => type === 'page');
  expect(pages.slice(0, 2).map(({ id }) => id)).toEqual(['zebra', 'aardvark']);
  expect((await target.client.importTraffic(NAME, ACCESS_LOG, { site: 'shop.example' })).repeated).toBe(3);
  const { id } = await target.client.startScan(NAME, { url: `${source.site.origin}/sitemap.xml` });
  await expect
    .poll(async () => (await target.client.getScan(NAME, id)).counts, { timeout: 60_000 })
    .toMatchObject({ unchanged: 3, stored: 0 });
});

test('secrets leave only when they are asked for, and what needs them is not imported without', async () => {
  const { exported, client } = await furnished();
  await client.createWebhook(NAME, { url: 'http://127.0.0.1:9/in-path?token=in-query' });
  const secrets = /whsec_|open-sesame|in-path|in-query/g;
  expect((await exported(NAME, { secrets: true })).match(secrets)).toHaveLength(5);
  const file = await exported(NAME);
  expect(file).not.toMatch(secrets);
  expect(await client.importCollection('copy', file)).toMatchObject({
    ...{ pages: 12, watch: false, webhooks: 0 },
    warnings: [
      expect.stringMatching(/^The watch .* without secrets/),
      ...Array(2).fill(expect.stringMatching(/^The webhook/)),
    ],
  });
});

test("a token in a sitemap's address is a secret, and a scan after the import still knows the sitemap's pages", async () => {
  const { exported, client } = await connect();
  const routes = { '/a': pageOf('a', { links: ['/b'] }), '/b': pageOf('b') };
  const site = await startSite(routes);
  const url = `${site.origin}/maps/all.xml?token=in-query`;
  const scan = async (name, paths) => {
    routes['/maps/all.xml?token=in-query'] = urlset(paths.map((path) => site.origin + path));
    const { id } = await client.startScan(name, { url, followLinks: true });
    await expect.poll(async () => (await client.getScan(name, id)).status, { timeout: 60_000 }).toBe('done');
  };
  await scan(NAME, ['/a', '/b']);
  await client.putWatch(NAME, { url });
  expect(await exported(NAME, { secrets: true })).toContain(url);
  const file = await exported(NAME);
  expect(file).not.toContain('in-query');
  expect((await client.importCollection('copy', file)).warnings).toEqual([expect.stringMatching(/^The watch /)]);

  await scan('copy', ['/a']);
  const addresses = recordsIn(await exported('copy', { secrets: true })).filter(({ type }) => type === 'address');
  expect(addresses.map(({ listedBy }) => listedBy)).toEqual([url, null]);
});

test("a collection's own administrator gets no secrets", async () => {
  const { client, url } = await connect({ keys: ['owner'] });
  const { key } = await client.createKey({ name: 'editor', access: { default: 'admin' } });
  const refused = new Client({ url, apiKey: key }).exportCollection('default', { secrets: true });
  await expect(refused).rejects.toMatchObject({ code: 'forbidden' });
});

test('an export is of one moment, and a page of several parts comes back whole', async () => {
  const { client } = await connect();
  const long = `${'😀'.repeat(600_000)} ${prose(1)}`;
  await client.addBatch('a', [
    { id: 'long', text: ` ${long}` },
    { id: 'last', text: prose(2) },
  ]);
  const stream = await client.exportCollection('a');
  await client.deletePage('a', 'last');
  expect((await client.importCollection('b', stream)).pages).toBe(2);
  expect((await client.getPage('b', 'long')).text === (await client.getPage('a', 'long')).text).toBe(true);
});

describe('an import that fails loses nothing', () => {
  async function setUp() {
    const service = await connect();
    const pages = Array.from({ length: 300 }, (_, id) => ({ id, text: prose(id).slice(0, 40), lang: 'en' }));
    await service.client.addBatch('source', pages);
    await service.client.addPage('target', { id: 'kept', text: prose('kept') });
    const file = await service.exported('source');
    const keptIds = async () => (await service.client.listPages('target')).items.map(({ id }) => id);
    return { ...service, file, lines: file.split('\n'), keptIds };
  }

  test('if the file is foreign, damaged or cut short', async () => {
    const { client, file, lines, keptIds, storedNames } = await setUp();
    const zipped = gzipSync(file);
    const having = (...records) =>
      lines.toSpliced(9, records.length, ...records.map((one) => JSON.stringify(one))).join('\n');
    const hook = { type: 'webhook', id: 'w', url: 'http://127.0.0.1/', active: false, createdAt: 1, secret: 'whsec_' };
    for (const [bad, cause] of [
      ['', /is empty/],
      ['{"id":"a","text":"A page"}\n', /does not start with.*pageprint add/],
      [Buffer.from('SQLite format 3\0\x10\0\x01\x01'), /does not start with/],
      [file.replace('"version":2', '"version":99'), /newer release \(version 99/],
      [file.slice(0, -60), /cut short/],
      [lines.slice(0, -2).join('\n'), /cut short after 302 records/],
      [zipped.subarray(0, -4), /cannot be unpacked/],
      [lines.toSpliced(9, 1).join('\n'), /written with 302 records before its end, but has 301/],
      [lines.with(9, '{"type":"pa').join('\n'), /Line 10 of the export is damaged/],
      [lines.with(9, lines[9].replace('"views":null', '"views":"many"')).join('\n'), /Line 10 .* views/],
      [lines.with(9, lines[8]).join('\n'), /the page "6" twice/],
      [lines.with(9, lines[1]).join('\n'), /second collection/],
      [having({ type: 'address', url: '/a', listedBy: null, outcome: 'stored', redirectsTo: null }), /Line 10 .* url/],
      [having({ ...hook, createdAt: 9e15 }), /Line 10 .* createdAt/],
      [having(hook, hook).replace(/,"sha256":"\w+"/, ''), /the webhook w twice/],
      [file.replace('"id":"299"', '"id":"399"'), /checksum does not match/],
      [file + file, /follows the end/],
    ]) {
      await expect(client.importCollection('target', bad, { replace: true })).rejects.toMatchObject({
        code: 'invalid_request',
        message: expect.stringMatching(cause),
      });
      expect([await keptIds(), await storedNames()]).toEqual([['kept'], ['default', 'source', 'target']]);
    }
  });

  test('if the collection is in use, or another import overtakes it', async () => {
    const { client, file, lines, keptIds, storedNames } = await setUp();
    await expect(client.importCollection('target', file)).rejects.toMatchObject({ code: 'collection_not_empty' });

    const { readable, writable } = new TransformStream();
    const overtaken = client.importCollection('target', readable, { replace: true }).catch((error) => error);
    const sender = writable.getWriter();
    await sender.write(Buffer.from(`${lines.slice(0, -2).join('\n')}\n`));
    await vi.waitFor(async () => expect(await storedNames()).toHaveLength(4), { timeout: 60_000 });
    expect([await keptIds(), (await client.listCollections()).items.length]).toEqual([['kept'], 3]);

    await client.importCollection('target', file, { replace: true });
    await sender.write(Buffer.from(lines.at(-2)));
    await sender.close();
    expect((await overtaken).message).toMatch(/later import/);
    expect([(await client.getCollection('target')).pages, (await storedNames()).length]).toEqual([300, 3]);
  });
});

test('a date that its zone pushes past the four-digit years comes back', async () => {
  const { client } = await connect();
  const dates = { first: '0000-01-01T00:00+05:00', last: '9999-12-31T23:00-05:00' };
  await client.addBatch(
    'source',
    Object.entries(dates).map(([id, publishedAt]) => ({ id, publishedAt, text: id })),
  );
  await client.importCollection('copy', await client.exportCollection('source'));
  expect((await client.getPage('copy', 'first')).publishedAt).toBe('0000-01-01T00:00:00.000Z');
  expect((await client.getPage('copy', 'last')).publishedAt).toBe('9999-12-31T23:59:59.999Z');
});

test('of two equal sources, a finding names the same one after an import', async () => {
  const { client } = await connect();
  await client.addBatch('source', [
    { id: 'edited', text: prose('draft') },
    { id: 'rival', text: prose('shared', 'r1', 'r2', 'r3', 'r4') },
    { id: 'other', text: prose('lent', 'o1', 'o2', 'o3', 'o4') },
  ]);
  await client.addPage('source', { id: 'edited', text: prose('shared', 'e1', 'e2', 'e3', 'e4') });
  await client.addPage('source', { id: 'stitched', text: prose('shared', 'own', 'lent') });
  await client.importCollection('copy', await client.exportCollection('source'));
  const findings = await client.listFindings('source');
  expect(findings.items.flatMap(({ sources = [] }) => sources.map(({ url }) => url)).sort()).toEqual([
    'edited',
    'other',
  ]);
  expect(await client.listFindings('copy')).toEqual(findings);
});
