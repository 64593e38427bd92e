// Clients that call the routes in this process, so that they answer as a service does.
import pLimit from 'p-limit';
import { catalogOn, closeCatalog, openCatalog } from '../catalog/open.js';
import { Client } from '../client/client.js';
import { Problem } from '../contract/problem.js';
import { AddressRule } from '../crawl/fetch/addresses.js';
import { Network } from '../crawl/fetch/network.js';
import { Browser } from '../crawl/render/browser.js';
import { Scanner } from '../crawl/scan/scanner.js';
import { Watcher } from '../crawl/watch/watcher.js';
import { resultToKeep } from '../findings/changes/keep.js';
import { Admission } from '../http/admission.js';
import { PROBLEM_TYPE, createApp } from '../http/app.js';
import { Metrics } from '../http/metrics.js';
import { assertChangeable, assertLocation } from '../store/database-file.js';
import { openStore } from '../store/open.js';
import type { Store } from '../store/store.js';
import { once } from '../util/once.js';
import { catalogWithWorkers } from '../workers/workers.js';

/** A program may make a thousand calls at once. They wait here, where a service would refuse some as too many. */
const CALLS_AT_ONCE = 4;

function clientOf(fetch: (request: Request) => Response | Promise<Response>): Client {
  const inTurn = pLimit(CALLS_AT_ONCE);
  return new Client({ url: 'http://localhost', timeoutMs: Infinity, fetch: (request) => inTurn(fetch, request) });
}

/** A batch, and following a scan, need no earlier page to be reindexed or embedded first. */
const UNHELD = /^POST .*\/pages\/batch$|^\w+ \/v1\/collections\/[^/]+\/scans(?:\/[^/]+)?$/;

export const clientWithoutDatabase = once(() => {
  const refuse = (): never => {
    throw new Problem('invalid_request', 'collection: needs a database. Use open(), and the method of the same name.');
  };
  const store = { read: refuse } as Partial<Store> as Store;
  return clientOf(createApp(catalogOn(store)).fetch);
});

export async function openClient(
  location: string,
  { allowHost = [], browser }: { allowHost?: readonly string[]; browser?: string },
): Promise<Client & { close(): Promise<void> }> {
  assertLocation(location, 'open()');
  assertChangeable(location);
  const network = new Network(new AddressRule([...allowHost]));
  const { store } = await openCatalog(await openStore(location));
  const catalog = catalogWithWorkers(store, location);
  const scanner = new Scanner(catalog, network, new Browser(browser), { isAlone: true, resultTask: resultToKeep });
  const [watcher, admission] = [new Watcher(catalog, scanner), new Admission()];
  const app = createApp(catalog, { scanner, watcher, admission, metrics: new Metrics(catalog, admission) });
  // A program that starts no scan must not take up those of a service on the same database.
  const startScanning = once(() => scanner.start((error) => process.emitWarning(`A scan failed: ${String(error)}`)));
  const alone = pLimit(1);
  let closing: Promise<void> | undefined;

  async function fetch(request: Request): Promise<Response> {
    if (closing !== undefined) {
      const closed = new Problem('store_unavailable', 'The database has been closed.').toDocument();
      return Response.json(closed, { status: closed.status, headers: PROBLEM_TYPE });
    }
    const call = `${request.method} ${new URL(request.url).pathname}`;
    if (/^POST .*\/scans$/.test(call)) startScanning();
    if (!UNHELD.test(call)) await alone(catchUp);
    return app.fetch(request);
  }

  /** No background does this work here, and an answer without it could miss a site's template. */
  async function catchUp(): Promise<void> {
    await catalog.background.finish();
    // The answer says what a failing model has missed.
    await catalog.embedder.finish().catch(() => {});
  }

  async function close(): Promise<void> {
    await Promise.all([scanner.stop(), watcher.stop()]);
    await Promise.all([network.close(), closeCatalog(catalog)]);
  }

  return Object.assign(clientOf(fetch), { close: () => (closing ??= close()) });
}
