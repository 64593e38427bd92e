// A database server can go away at any call, and a COMMIT may then have been carried out or not.
import { expect, test } from 'vitest';
import { Problem } from '../../src/contract/problem.js';
import { ScanRequest } from '../../src/contract/scan.js';
import { Browser } from '../../src/crawl/render/browser.js';
import { Scanner } from '../../src/crawl/scan/scanner.js';
import { runOwnScan } from '../../src/crawl/scan/scans.js';
import { Watcher } from '../../src/crawl/watch/watcher.js';
import { LocalCoordinator } from '../../src/store/local-coordinator.js';
import { startService } from '../support/service.js';
import { pageOf, redirect, startListedSite } from '../support/site.js';

const AWAY = new Problem('store_unavailable', 'The database cannot be reached.');
const PAGES = { '/a': pageOf('a'), '/copy': pageOf('a'), '/moved': redirect('/b'), '/gone': undefined };

/** The service's catalog, with a store whose call of this number fails. */
function failingAt(number, { catalog }, isCarriedOut) {
  const { store } = catalog;
  let calls = 0;
  const failing =
    (owner, method) =>
    async (...args) => {
      if ((calls += 1) !== number) return owner[method](...args);
      if (isCarriedOut) await owner[method](...args);
      throw AWAY;
    };
  const wrapped = (owner, ...methods) => Object.fromEntries(methods.map((method) => [method, failing(owner, method)]));
  const leases = new LocalCoordinator();
  const coordinator = { ...wrapped(leases, 'take', 'renew'), release: leases.release.bind(leases) };
  return {
    catalog: { ...catalog, store: { ...wrapped(store, 'read', 'write', 'writeTo'), coordinator } },
    hasFailed: () => calls >= number,
  };
}

/** As if enough time had passed. */
function endLeases({ catalog: { store } }, name) {
  return store.writeTo(name, async (writer) => {
    const collection = await writer.collection(name);
    const round = collection && (await writer.watches.of(collection.key))?.round;
    const scans = round
      ? [await writer.scans.get(round)]
      : collection
        ? await writer.scans.list(collection.key, 2 ** 31, 10)
        : [];
    for (const scan of scans) if (scan) await writer.scans.save({ ...scan, heldUntil: 0 });
  });
}

/** Runs `work` with a failure at each call in turn, and again without if that stopped it. */
async function atEachCall(service, isCarriedOut, { prepare, work, check }) {
  let number = 0;
  for (let hasFailed = true; hasFailed;) {
    const name = `c${(number += 1)}`;
    await prepare?.(name);
    const run = async (catalog) => {
      const scanner = new Scanner(catalog, service.scanner.transport, new Browser(null));
      await work(catalog, scanner, name).finally(() => scanner.stop());
    };
    const faulty = failingAt(number, service, isCarriedOut);
    await run(faulty.catalog).catch(async (error) => {
      expect(error).toBe(AWAY);
      await endLeases(service, name);
      await run(service.catalog);
    });
    await check(`/v1/collections/${name}`);
    hasFailed = faulty.hasFailed();
  }
  expect(number).toBeGreaterThan(15);
}

test.each([false, true])('a scan outlasts a failure of any call (carried out: %s)', async (isCarriedOut) => {
  const site = await startListedSite(PAGES, { '/b': pageOf('b') });
  const service = await startService({ background: false });
  const request = ScanRequest.parse({ url: site.origin });
  await atEachCall(service, isCarriedOut, {
    work: async (catalog, scanner, name) =>
      (await runOwnScan(catalog, scanner, name, request, { mayResume: true })).ended,
    async check(path) {
      expect((await service.list(`${path}/scans`, 10)).at(-1)).toMatchObject({
        ...{ status: 'done', errors: [], found: 5 },
        counts: { stored: 3, redirected: 1, gone: 1, failed: 0, pending: 0 },
      });
      expect(await service.clusters('', path)).toEqual([[`${site.origin}/a`, `${site.origin}/copy`]]);
    },
  });
});

test.each([false, true])('a watch outlasts a failure of any call (carried out: %s)', async (isCarriedOut) => {
  const site = await startListedSite(PAGES, { '/b': pageOf('b') });
  const service = await startService({ background: false });
  let now = Date.now();
  await atEachCall(service, isCarriedOut, {
    prepare: (name) =>
      service.call('PUT', `/v1/collections/${name}/watch`, { url: site.sitemap, dailyBudget: 100_000 }),
    async work(catalog, scanner) {
      for (now = Date.now(); now < Date.now() + 15 * 60_000; now += 6 * 60_000)
        await new Watcher(catalog, scanner, () => now).runDue();
    },
    async check(path) {
      const outcomes = (await service.list(`${path}/urls`, 10)).map(({ outcome }) => outcome);
      expect([outcomes.includes('failed'), outcomes.includes('pending')], path).toEqual([false, false]);
      expect((await service.call('GET', path)).pages).toBe(3);
      await service.call('DELETE', path);
    },
  });
});
