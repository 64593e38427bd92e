import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';
import type { Catalog } from '../../catalog/catalog.js';
import { Problem } from '../../contract/problem.js';
import { isUnfinished } from '../../contract/scan.js';
import type { StoredScan } from '../../store/scans.js';
import { Background } from '../../util/background.js';
import { FolderTransport } from '../fetch/folder.js';
import { HostGates } from '../fetch/host-gate.js';
import { PoliteTransport } from '../fetch/polite.js';
import type { Transport } from '../fetch/transport.js';
import type { Browser } from '../render/browser.js';
import { ScanJob, ScanLost } from './job.js';
import type { ResultTask } from './keep.js';
import { RENEWAL_MS, hold, isUnheld, newHolder } from './lease.js';
import type { Credentials } from './plan.js';
import { pruneScans } from './prune.js';
import { runScan } from './run.js';
import type { ScanTools, Share } from './tools.js';
import { Fetcher } from './visit/fetcher.js';
import { Rendering } from './visit/rendering.js';

const SCANS_AT_ONCE = 4;
const SCANS_LOOKED_AT = 100;
const SHARED_TRANSACTION_MS = 50;

/** More would only wait for the one writer, and cost memory. */
const MOST_THREADS = 2;

/** What a scan does, through what it fetches, and by which clock. */
export interface ScanMode {
  transport: Transport;
  now: () => number;
  isOnDemand?: boolean;
  run(job: ScanJob, tools: ScanTools): Promise<void>;
}

interface ScannerOptions {
  /** A scanner that is not alone in its process leaves a thread to batches, and holds up other writes only briefly. */
  isAlone?: boolean;
  /** Without it, its scans keep no figures and findings. */
  resultTask?: ResultTask;
}

/** Runs scans. What is left of each is in the store, so any process on that store can go on with it. */
export class Scanner {
  readonly transport: Transport;
  readonly #catalog: Catalog;
  readonly #browser: Browser;
  readonly #gates: HostGates;
  readonly #share: Share;
  readonly #resultTask: ResultTask | undefined;
  readonly #background = new Background(() => this.#takeUpOne());
  readonly #running = new Map<number, { halt: AbortController; ended: Promise<void>; isRound: boolean }>();
  #onError: (error: unknown) => void = () => {};

  constructor(catalog: Catalog, transport: Transport, browser: Browser, options: ScannerOptions = {}) {
    const { isAlone = false, resultTask } = options;
    this.#resultTask = resultTask;
    this.#catalog = catalog;
    this.transport = transport;
    this.#browser = browser;
    this.#gates = new HostGates(catalog.store.coordinator);
    const threads = Math.min(MOST_THREADS, catalog.workers.threads - Number(!isAlone));
    this.#share = { turns: pLimit(Math.max(1, threads)), transactionMs: isAlone ? Infinity : SHARED_TRANSACTION_MS };
  }

  get isIdle(): boolean {
    return this.#running.size === 0;
  }

  /** From now on, runs the service's scans as they come, and those that a stopped service left. */
  start(onError: (error: unknown) => void): void {
    this.#onError = onError;
    this.#background.start(onError);
  }

  /** Call it once a new scan is committed. */
  wake(): void {
    this.#background.wake();
  }

  /** Ends the requests of a scan that was cancelled. In another process, they end when its lease is next renewed. */
  async drop(key: number): Promise<void> {
    const run = this.#running.get(key);
    run?.halt.abort(new ScanLost());
    await run?.ended;
  }

  /** Leaves each scan for the next start. */
  async stop(): Promise<void> {
    await this.#background.stop();
    await Promise.all([...this.#running.keys()].map((key) => this.drop(key)));
    await Promise.all([this.#gates.letGo(), this.#browser.close()]);
  }

  /** Runs a scan that this process holds, until it ends or is stopped. */
  run(
    scan: StoredScan,
    collectionName: string,
    credentials: Credentials,
    mode: ScanMode = { transport: this.transport, now: Date.now, run: runScan },
  ): Promise<void> {
    const halt = new AbortController();
    setMaxListeners(0, halt.signal);
    const job = new ScanJob(this.#catalog, scan, collectionName, mode, this.#browser.isInstalled);
    const run = this.#runHeld(job, credentials, mode, halt).finally(() => this.#running.delete(scan.key));
    this.#running.set(scan.key, { halt, ended: run.catch(() => {}), isRound: job.isRound });
    return run;
  }

  async #runHeld(job: ScanJob, credentials: Credentials, mode: ScanMode, halt: AbortController): Promise<void> {
    const { signal } = halt;
    const polite = new PoliteTransport(mode.transport, this.#gates, {
      concurrency: job.plan.concurrency,
      goesFirst: job.isOnDemand,
    });
    const renewal = keepHolding(job, (error) => halt.abort(error));
    try {
      const fetcher = new Fetcher(job, polite, credentials, signal);
      const rendering = new Rendering(job, this.#browser, fetcher.forPage, signal);
      const folder = mode.transport instanceof FolderTransport ? mode.transport.served : undefined;
      await mode.run(job, { fetcher, rendering, share: this.#share, signal, folder, resultTask: this.#resultTask });
    } catch (thrown) {
      // The first reason counts: what follows an abort is only its echo.
      halt.abort(thrown);
      await leave(job, signal.reason);
    } finally {
      // Scripts that no page waits for any longer may still be on their way.
      halt.abort(new ScanLost());
      await renewal.stop();
    }
    await pruneScans(this.#catalog.store, job.collection, job.collectionName);
  }

  async #takeUpOne(): Promise<boolean> {
    const { store } = this.#catalog;
    if ([...this.#running.values()].filter(({ isRound }) => !isRound).length >= SCANS_AT_ONCE) return false;
    const unfinished = await store.read(({ scans }) => scans.unfinished('service', SCANS_LOOKED_AT));
    const next = unfinished.find(({ scan }) => !this.#running.has(scan.key) && isUnheld(scan));
    if (next === undefined) return false;
    const held = await store.writeTo(next.collectionName, async ({ scans }) => {
      const scan = await scans.get(next.scan.key);
      if (scan === undefined || !isUnfinished(scan) || !isUnheld(scan)) return undefined;
      hold(scan, newHolder());
      await scans.save(scan);
      return scan;
    });
    if (held !== undefined)
      this.run(held, next.collectionName, held.credentials).then(() => this.wake(), this.#onError);
    return true;
  }
}

function keepHolding(job: ScanJob, onLost: (error: unknown) => void): { stop(): Promise<void> } {
  let renewing: Promise<void> | undefined;
  const timer = setInterval(() => {
    renewing ??= job
      .change(() => {})
      .catch(onLost)
      .finally(() => (renewing = undefined));
  }, RENEWAL_MS);
  return {
    async stop(): Promise<void> {
      clearInterval(timer);
      await renewing;
    },
  };
}

/** Trouble with the store passes, and the scan goes on once its lease has run out. Any other fault would come again. */
async function leave(job: ScanJob, reason: unknown): Promise<void> {
  if (reason instanceof Problem && reason.code === 'store_unavailable') throw reason;
  try {
    await job.change(async (transaction) => {
      if (reason instanceof ScanLost) return void (transaction.scan.holder = null);
      transaction.error(null, `pageprint failed: ${reason instanceof Error ? reason.message : String(reason)}`);
      await transaction.end('failed');
    });
  } catch (error) {
    if (!(error instanceof ScanLost)) throw error;
  }
  if (!(reason instanceof ScanLost)) throw reason;
}
