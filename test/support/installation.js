// An installation in the middle of its work, and all that it answers, for the tests of a move.
import { expect, onTestFinished, vi } from 'vitest';
import { closeCatalog } from '../../src/catalog/open.js';
import { openDatabase } from '../../src/cli/connect.js';
import { Client } from '../../src/client/index.js';
import { createApp } from '../../src/http/app.js';
import { SHOP, furnish, prose, startSmallSite } from '../fixtures/furnish.js';
import { start } from './program.js';
import { startReceiver } from './receiver.js';
import { startService } from './service.js';
import { barrier, pageOf, startListedSite } from './site.js';

export const PATIENCE = { timeout: 60_000 };

/** More than are read at once. */
export const EVENTS = 260;

/** Its service has stopped, with a scan and a watch's round half done, and events waiting. `gate` holds those up. */
export async function busyInstallation({ eventCount = EVENTS } = {}) {
  const [service, small] = [await startService({ now: Date.now, keys: ['owner'] }), await startSmallSite()];
  onTestFinished(small.stop);
  const client = new Client({ url: service.url, apiKey: 'owner', timeoutMs: Infinity });
  await furnish(client, 'site', small.origin);
  await service.watcher.runDue();
  const [hook] = (await client.listWebhooks('site')).items;
  const statuses = async () => (await client.listDeliveries('site', hook.id)).items.map(({ status }) => status);
  await expect.poll(statuses, PATIENCE).not.toContain('pending');
  await service.dispatcher.stop();

  const [kept, revoked] = [
    await client.createKey({ name: 'kept', access: { '*': 'admin' }, rateLimit: 100_000 }),
    await client.createKey({ name: 'revoked', access: { site: 'check' } }),
  ];
  await client.revokeKey(revoked.id);

  const product = (i, version) => ({ url: `${SHOP}/${i}`, text: prose(`${i} ${version}`, `${i} care`, 'terms') });
  await client.addBatch(
    'default',
    Array.from({ length: 12 }, (_, i) => product(i, 'old')),
  );
  for (const i of [7, 0, 3]) await client.addPage('default', product(i, 'new'));
  await client.deletePage('default', `${SHOP}/4`);

  const receiver = await startReceiver();
  await client.putCollection('events', {});
  const { id: hookId } = await client.createWebhook('events', { url: receiver.url });
  const events = [];
  while (events.length < eventCount) events.push((await client.testWebhook('events', hookId)).id);

  const gate = barrier();
  const halting = (seed) =>
    startListedSite({ '/a': pageOf(`${seed}a`), '/b': gate.behind(pageOf(`${seed}b`)), '/c': pageOf(`${seed}c`) });
  const [scanned, watched] = [await halting('scanned'), await halting('watched')];
  const scan = await client.startScan('scanned', { url: scanned.sitemap, headers: { 'x-staging': 'let-me-in' } });
  await client.putWatch('watched', { url: watched.sitemap });
  service.watcher.start(() => {});
  for (const name of ['scanned', 'watched'])
    await expect.poll(async () => (await client.getCollection(name)).pages, PATIENCE).toBeGreaterThan(0);
  await service.stop();
  return { file: service.file, kept, revoked, receiver, events, gate, scanned, watched, scan };
}

/** What a database answers at the moment `at`. Nothing runs in it meanwhile. */
export async function answersOf(db, at) {
  const catalog = await openDatabase(db, { access: 'write' });
  vi.setSystemTime(at);
  try {
    const client = new Client({ url: 'http://localhost', fetch: createApp(catalog).fetch, timeoutMs: Infinity });
    const answers = { keys: await client.listKeys() };
    for (const collection of (await client.listCollections()).items)
      answers[collection.name] = { collection, ...(await answersIn(client, collection.name)) };
    return answers;
  } finally {
    vi.useRealTimers();
    await closeCatalog(catalog);
  }
}

async function answersIn(client, name) {
  const all = { limit: 1000 };
  async function each({ items }, ask) {
    const answers = [];
    for (const item of items) answers.push([item, await ask(item.id)]);
    return answers;
  }
  return {
    pages: await each(await client.listPages(name, all), (id) => client.getPage(name, id)),
    clusters: await client.listClusters(name),
    template: await client.listRepeatedBlocks(name),
    findings: await client.listFindings(name),
    scans: await each(await client.listScans(name), async (scan) => [
      await client.listScanUrls(name, scan),
      await client.listClusters(name, { scan }),
    ]),
    watch: await client.getWatch(name).catch(({ code }) => code),
    urls: await client.listUrls(name, all),
    webhooks: await each(await client.listWebhooks(name), (id) => client.listDeliveries(name, id, all)),
  };
}

/** `pageprint export --all --db from | pageprint import - --db to` */
export async function move(from, to) {
  const [sender, taker] = [start(['export', '--all', '--db', from], {}), start(['import', '-', '--db', to], {})];
  sender.child.stdout.pipe(taker.child.stdin.on('error', () => {}));
  const [sent, taken] = await Promise.all([sender.ended, taker.ended]);
  const complaints = taken.stderr.replace(/^Importing .*\n/gm, '');
  expect([sent.stderr, complaints, sent.code, taken.code]).toEqual(['', '', 0, 0]);
  return { file: sent.stdout, summary: taken.stdout };
}

/** Without the last, whose checksum also covers the order of fields. */
export const recordsIn = (file) => file.trimEnd().split('\n').slice(0, -1).map(JSON.parse);
