import type { Catalog } from '../../catalog/catalog.js';
import type { Client } from '../../client/client.js';
import { Problem } from '../../contract/problem.js';
import { isUnfinished, type Scan, type ScanRequest } from '../../contract/scan.js';
import { AddressRule } from '../../crawl/fetch/addresses.js';
import { FolderTransport } from '../../crawl/fetch/folder.js';
import { Network } from '../../crawl/fetch/network.js';
import { Browser } from '../../crawl/render/browser.js';
import type { ResultTask } from '../../crawl/scan/keep.js';
import { Scanner } from '../../crawl/scan/scanner.js';
import { runOwnScan } from '../../crawl/scan/scans.js';
import { resultToKeep } from '../../findings/changes/keep.js';
import { warn } from '../print.js';
import { STOP_SIGNALS } from '../signals.js';
import { followScan } from './follow.js';
import type { ScanTarget } from './target.js';

interface Performance {
  collection: string;
  request: ScanRequest;
  target: ScanTarget;
  allowHost: string[];
  browser: string | undefined;
  restart: boolean;
  /** A scan in this process then keeps none. */
  skipsFindings?: boolean;
}

/** Runs a scan in this process if `catalog` is open here, else on the service. It is unfinished if it was interrupted. */
export async function performScan(client: Client, catalog: Catalog | undefined, what: Performance): Promise<Scan> {
  let interrupt = (): void => {};
  const interrupted = new Promise<void>((resolve) => (interrupt = resolve));
  for (const signal of STOP_SIGNALS) process.on(signal, interrupt);
  const unlisten = (): void => STOP_SIGNALS.forEach((signal) => process.off(signal, interrupt));
  try {
    return await (catalog
      ? scanHere(client, catalog, what, interrupted, unlisten)
      : scanOnService(client, what, interrupted));
  } finally {
    unlisten();
  }
}

async function scanHere(
  client: Client,
  catalog: Catalog,
  what: Performance,
  interrupted: Promise<void>,
  unlisten: () => void,
): Promise<Scan> {
  const { collection, request, target, allowHost, restart } = what;
  const network = new Network(new AddressRule(target.host === undefined ? allowHost : [...allowHost, target.host]));
  const transport = target.folder ? new FolderTransport(target.folder) : network;
  const browser = new Browser(what.browser);
  // The findings hold this thread, so a listener would hear Ctrl-C only after them. A killed scan goes on as well.
  const resultTask: ResultTask = async (...args) => {
    await browser.close();
    unlisten();
    return resultToKeep(...args);
  };
  const scanner = new Scanner(catalog, transport, browser, {
    isAlone: true,
    resultTask: what.skipsFindings ? undefined : resultTask,
  });
  try {
    // A folder's files may have been built again since.
    const mayResume = !restart && target.folder === undefined;
    const { id, isResumed, ended } = await runOwnScan(catalog, scanner, collection, request, { mayResume });
    if (isResumed) warn('Going on with the scan that was interrupted. --restart starts it anew.');
    const scan = await followScan(client, collection, id, Promise.race([ended, interrupted]));
    if (isUnfinished(scan)) await scanner.stop();
    await ended;
    return await client.getScan(collection, id);
  } finally {
    await scanner.stop();
    await network.close();
  }
}

async function scanOnService(client: Client, what: Performance, interrupted: Promise<void>): Promise<Scan> {
  const { collection, request, target } = what;
  if (target.folder !== undefined)
    throw new Problem('invalid_request', 'A service cannot read this folder. Send its pages with "pageprint add".');
  const { id } = await client.startScan(collection, request);
  const scan = await followScan(client, collection, id, interrupted);
  return isUnfinished(scan) ? client.cancelScan(collection, id) : scan;
}
