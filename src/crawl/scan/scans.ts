// What people do with scans: start, watch, cancel, and list their URLs.
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Catalog } from '../../catalog/catalog.js';
import { existingCollection, existingScan, writableCollection } from '../../catalog/collections.js';
import { keyAfter, keyBefore, listed, type Paging } from '../../catalog/paging.js';
import type { List } from '../../contract/answers.js';
import {
  isUnfinished,
  type Outcome,
  type Scan,
  type ScannedUrl,
  type ScanRequest,
  type ScanSummary,
} from '../../contract/scan.js';
import { scanSummaryOf } from '../../contract/scan-summary.js';
import type { ScanUrl, StoredScan } from '../../store/scans.js';
import type { Reader, Writer } from '../../store/store.js';
import { described } from './described.js';
import { hold, isUnheld, newHolder } from './lease.js';
import { credentialsOf, noProgress, scanPlanOf } from './plan.js';
import { ScanTransaction } from './record/transaction.js';
import type { Scanner } from './scanner.js';
import { exclusionBy } from './scope.js';

const URLS_AT_ONCE = 1000;
const RECENT_SCANS = 100;

/** What an interrupted command found longer ago than this is too old to be part of today's answer. */
const RESUMABLE_MS = 2 * 24 * 3600_000;

const describedUrl = ({ url, outcome, detail, foundIn }: ScanUrl): ScannedUrl => ({ url, outcome, detail, foundIn });

const scanIn = async (reader: Reader, name: string, id: string): Promise<StoredScan> =>
  existingScan(reader, await existingCollection(reader, name), id);

async function create(
  writer: Writer,
  name: string,
  request: ScanRequest,
  runner: StoredScan['runner'],
): Promise<StoredScan> {
  const plan = scanPlanOf(request);
  const credentials = credentialsOf(request);
  const scan = await writer.scans.create({
    ...{ id: randomUUID(), status: 'queued', runner, plan, progress: noProgress(plan) },
    ...{ holder: null, heldUntil: 0, createdAt: Date.now(), startedAt: null, finishedAt: null },
    collection: (await writableCollection(writer, name)).key,
    credentials: runner === 'service' ? credentials : null,
  });
  const { urls = [], sitemaps = [] } = request;
  const transaction = new ScanTransaction(writer, scan);
  const exclusion = exclusionBy(plan);
  for (let start = 0; start < Math.max(urls.length, sitemaps.length); start += URLS_AT_ONCE) {
    const some = urls.slice(start, start + URLS_AT_ONCE);
    await transaction.add(some.map((url) => ({ url, via: 'list', depth: 0, foundIn: null, refusal: exclusion(url) })));
    await transaction.addSitemaps(sitemaps.slice(start, start + URLS_AT_ONCE), 1);
  }
  await writer.scans.save(scan);
  return scan;
}

/** Queues a scan for a service. */
export async function queueScan(
  { store }: Catalog,
  scanner: Scanner | undefined,
  name: string,
  request: ScanRequest,
): Promise<Scan> {
  const scan = await store.writeTo(name, (writer) => create(writer, name, request, 'service'));
  scanner?.wake();
  return described(scan);
}

interface OwnScan {
  id: string;
  /** Whether it goes on where the same command was interrupted. */
  isResumed: boolean;
  /** Resolves when the scan has ended, or the scanner was stopped. */
  ended: Promise<void>;
}

/** Runs a scan in this process, for a command. Its credentials are never stored. */
export async function runOwnScan(
  { store }: Catalog,
  scanner: Scanner,
  name: string,
  request: ScanRequest,
  { mayResume }: { mayResume: boolean },
): Promise<OwnScan> {
  const plan = scanPlanOf(request);
  const { scan, isResumed } = await store.writeTo(name, async (writer) => {
    const { key } = await writableCollection(writer, name);
    const left = (await writer.scans.list(key, Number.MAX_SAFE_INTEGER, RECENT_SCANS)).filter(
      (old) => old.runner === 'command' && isUnfinished(old) && isUnheld(old) && old.plan.source === plan.source,
    );
    // Users lower the concurrency of a scan that they had to stop, or give it a login.
    const free = { concurrency: 0, hasCredentials: false };
    const isSame = (old: StoredScan): boolean => isDeepStrictEqual({ ...old.plan, ...free }, { ...plan, ...free });
    const resumed = left.find((old) => mayResume && isSame(old) && old.createdAt > Date.now() - RESUMABLE_MS);
    for (const old of left) if (old !== resumed) await cancel(writer, old);
    const own = resumed ?? (await create(writer, name, request, 'command'));
    hold(own, newHolder());
    await writer.scans.save(own);
    return { scan: { ...own, plan }, isResumed: resumed !== undefined };
  });
  return { id: scan.id, isResumed, ended: scanner.run(scan, name, credentialsOf(request)) };
}

export function getScan({ store }: Catalog, name: string, id: string): Promise<Scan> {
  return store.read(async (reader) => described(await scanIn(reader, name, id)));
}

export function listScans({ store }: Catalog, name: string, paging: Paging): Promise<List<Scan>> {
  const before = keyBefore(paging);
  return store.read(async (reader) => {
    const scans = await reader.scans.list((await existingCollection(reader, name)).key, before, paging.limit + 1);
    const { items, next } = listed(scans, paging, ({ key }) => String(key));
    return { items: items.map(described), next };
  });
}

export function getScanSummary({ store }: Catalog, name: string, only?: string): Promise<ScanSummary> {
  return store.read(async (reader) => {
    const collection = await existingCollection(reader, name);
    if (only !== undefined) return scanSummaryOf([described(await existingScan(reader, collection, only))], 'The scan');
    return scanSummaryOf(
      (await reader.scans.list(collection.key, Number.MAX_SAFE_INTEGER, RECENT_SCANS)).map(described),
    );
  });
}

async function cancel(writer: Writer, scan: StoredScan): Promise<void> {
  await new ScanTransaction(writer, scan).end('cancelled');
  return writer.scans.save(scan);
}

/** What it has stored stays. A scan that has ended is left as it is. */
export async function cancelScan(
  { store }: Catalog,
  scanner: Scanner | undefined,
  name: string,
  id: string,
): Promise<Scan> {
  const scan = await store.writeTo(name, async (writer) => {
    const current = await scanIn(writer, name, id);
    if (isUnfinished(current)) await cancel(writer, current);
    return current;
  });
  await scanner?.drop(scan.key);
  return described(scan);
}

export function listScanUrls(
  { store }: Catalog,
  name: string,
  id: string,
  options: Paging & { outcome?: Outcome },
): Promise<List<ScannedUrl>> {
  return store.read(async (reader) => {
    const { key } = await scanIn(reader, name, id);
    const rows = await reader.scans.urls(key, keyAfter(options), options.limit + 1, options.outcome);
    return listed(rows.map(describedUrl), options, ({ url }) => url);
  });
}

/** Every URL of a scan, some at a time. No snapshot is held for a slow receiver. */
export async function exportScanUrls(
  { store }: Catalog,
  name: string,
  id: string,
  outcome: Outcome | undefined,
): Promise<AsyncGenerator<ScannedUrl[]>> {
  const { key } = await store.read((reader) => scanIn(reader, name, id));
  const following = (url: string): Promise<ScanUrl[]> =>
    store.read(({ scans }) => scans.urls(key, url, URLS_AT_ONCE, outcome));
  async function* rows(): AsyncGenerator<ScannedUrl[]> {
    for (let some = await following(''); some.length > 0; some = await following(some[some.length - 1].url))
      yield some.map(describedUrl);
  }
  return rows();
}
