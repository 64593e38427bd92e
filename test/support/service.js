import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import { closeCatalog, openCatalog } from '../../src/catalog/open.js';
import { AddressRule } from '../../src/crawl/fetch/addresses.js';
import { Network } from '../../src/crawl/fetch/network.js';
import { Browser } from '../../src/crawl/render/browser.js';
import { Scanner } from '../../src/crawl/scan/scanner.js';
import { Watcher } from '../../src/crawl/watch/watcher.js';
import { resultToKeep } from '../../src/findings/changes/keep.js';
import { startServer } from '../../src/http/server.js';
import { isPostgres } from '../../src/store/location.js';
import { openPostgresStore } from '../../src/store/postgres/postgres-store.js';
import { openSqliteStore } from '../../src/store/sqlite/sqlite-store.js';
import { Dispatcher } from '../../src/webhooks/dispatcher.js';
import { catalogWithWorkers } from '../../src/workers/workers.js';
import { traceStatements } from './database.js';
import { startHttpsProxy } from './https.js';
import { hasPostgres, newDatabase } from './postgres.js';

export const DEFAULT = '/v1/collections/default';

/** A thread cannot load TypeScript. */
export const WORKER = new URL('../../dist/workers/entry.js', import.meta.url);

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'pageprint-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Where a test keeps its data: in PostgreSQL in the project of that name, and else in a SQLite file. */
export const newLocation = async () => (hasPostgres ? newDatabase() : join(temporaryFolder(), 'pages.db'));

export const storeAt = (location, options) =>
  (isPostgres(location) ? openPostgresStore : openSqliteStore)(location, options);

/** The service on a loopback port and a new database, until the test ends. `file` may be a PostgreSQL URL. */
export async function startService({
  trace,
  keys = [],
  publicUrl,
  file,
  background = true,
  allowHosts = ['127.0.0.1'],
  // None, unless a test is about rendering.
  browser = new Browser(null),
  webhooks,
  now,
  admission,
  lockPatienceMs,
  entriesPerRun,
  // The threads' stores take none of these options.
  workers = process.env.WORKERS === '1' && !(trace ?? lockPatienceMs ?? entriesPerRun),
} = {}) {
  file ??= await newLocation();
  const proxy = process.env.BEHIND_HTTPS === '1' && publicUrl === undefined ? await startHttpsProxy() : undefined;
  if (trace && isPostgres(file)) traceStatements(trace);
  const opened = await openCatalog(await storeAt(file, { trace, lockPatienceMs, entriesPerRun }));
  const catalog = workers ? catalogWithWorkers(opened.store, file, { serves: true, entry: WORKER }) : opened;
  const logged = [];
  const log = pino({ level: 'debug' }, { write: (line) => logged.push(line) });
  const network = new Network(new AddressRule(allowHosts));
  const scanner = new Scanner(catalog, network, browser, { resultTask: resultToKeep });
  const watcher = new Watcher(catalog, scanner, now);
  const dispatcher = new Dispatcher(catalog, new AddressRule(allowHosts), webhooks);
  const server = await startServer(catalog, {
    host: '127.0.0.1',
    port: 0,
    keys,
    publicUrl: proxy ? new URL(proxy.url) : publicUrl,
    log,
    scanner,
    watcher,
    admission,
  });
  // A test that keeps the clock also runs the rounds.
  const loops = [catalog.background, catalog.embedder, scanner, dispatcher, ...(now ? [] : [watcher])];
  if (background) for (const loop of loops) loop.start((err) => log.error({ err }));
  async function stopAll() {
    await Promise.all([server.stop(), scanner.stop(), watcher.stop(), dispatcher.stop()]);
    await Promise.all([network.close(), closeCatalog(catalog)]);
  }
  let stopped;
  const stop = () => (stopped ??= stopAll());
  onTestFinished(stop);
  if (proxy) proxy.target = server.url;
  return {
    ...apiAt(server.url),
    url: (proxy ?? server).url,
    file,
    logged,
    catalog,
    scanner,
    watcher,
    dispatcher,
    stop,
  };
}

export function apiAt(url) {
  /** A string, buffer or stream travels as it is; anything else as JSON. */
  async function send(method, path, body, headers = {}) {
    const isRaw = typeof body === 'string' || body instanceof Uint8Array || body instanceof ReadableStream;
    const response = await fetch(url + path, {
      method,
      headers: { ...(body !== undefined && { 'content-type': 'application/json' }), ...headers },
      body: isRaw ? body : JSON.stringify(body),
      duplex: 'half',
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const isJson = /[/+]json/.test(response.headers.get('content-type') ?? '');
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(bytes) : bytes.toString() };
  }

  async function call(...request) {
    const { status, body } = await send(...request);
    if (status >= 300) throw new Error(`${request[0]} ${request[1]} answered ${status}: ${JSON.stringify(body)}`);
    return body;
  }

  const batch = (lines, collection = DEFAULT) =>
    call('POST', `${collection}/pages/batch`, lines, { 'content-type': 'application/x-ndjson' });

  const store = (pages, collection) => batch(pages.map((page) => JSON.stringify(page)).join('\n'), collection);

  /** Each cluster as its sorted ids, the clusters sorted too. */
  async function clusters(query = '', collection = DEFAULT) {
    const groups = new Map();
    for (const line of (await call('GET', `${collection}/clusters?format=ndjson&${query}`))
      .split('\n')
      .filter(Boolean)) {
      const { cluster, id } = JSON.parse(line);
      groups.set(cluster, [...(groups.get(cluster) ?? []), id]);
    }
    return sortedGroups([...groups.values()]);
  }

  /** Every item of a list, `limit` at a time. */
  async function list(path, limit) {
    const items = [];
    for (let cursor = ''; cursor !== null;) {
      const page = await call('GET', `${path}?limit=${limit}&cursor=${cursor}`);
      items.push(...page.items);
      cursor = page.next;
    }
    return items;
  }

  /** Waits until no page is left to reindex. */
  async function settled(collection = DEFAULT) {
    while ((await call('GET', collection)).rederiving !== null) await sleep(10);
  }

  /** Waits for a scan's end, and gives it with its URLs, and their outcomes and details by path. */
  async function scanEnded(id) {
    const path = `${DEFAULT}/scans/${id}`;
    while ((await call('GET', path)).finishedAt === null) await sleep(20);
    const urls = await list(`${path}/urls`, 1000);
    const byPath = (field) => Object.fromEntries(urls.map((row) => [row.url.replace(/^.+?\/\/[^/]+/, ''), row[field]]));
    return { ...(await call('GET', path)), urls, outcomes: byPath('outcome'), details: byPath('detail') };
  }

  const scan = async (request) => scanEnded((await call('POST', `${DEFAULT}/scans`, request)).id);

  return { url, send, call, batch, store, clusters, list, settled, scan, scanEnded };
}

export const sortedGroups = (groups) => groups.map((group) => group.toSorted()).sort();

/** The groups of two or more that comparing every pair gives. */
export function groupsByAllPairs(items, isDuplicate) {
  let groups = [];
  for (const item of items) {
    const joined = groups.filter((group) => group.some((other) => isDuplicate(item, other)));
    groups = [...groups.filter((group) => !joined.includes(group)), [item, ...joined.flat()]];
  }
  return groups.filter((group) => group.length > 1);
}
