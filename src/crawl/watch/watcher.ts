import type { Catalog } from '../../catalog/catalog.js';
import type { FetchNowResult } from '../../contract/watch.js';
import type { StoredScan } from '../../store/scans.js';
import type { Reader } from '../../store/store.js';
import type { StoredWatch } from '../../store/watches.js';
import { Background } from '../../util/background.js';
import { type Clock } from '../../util/time.js';
import { hold, isUnheld, newHolder } from '../scan/lease.js';
import { deleteScan } from '../scan/prune.js';
import type { Scanner } from '../scan/scanner.js';
import { fetchNow } from './fetch-now.js';
import { ROUND_PAUSE_MS, newRound, roundMode } from './round.js';

const ROUNDS_AT_ONCE = 4;
const WATCHES_LOOKED_AT = 100;

interface Claim {
  watch: StoredWatch;
  scan: StoredScan;
  isLeftOver: boolean;
}

const roundOf = async ({ scans }: Reader, { round }: StoredWatch): Promise<StoredScan | undefined> =>
  round === null ? undefined : scans.get(round);

/** Runs the rounds of every watch. All that it knows is in the store, so any process on that store can go on. */
export class Watcher {
  readonly now: Clock;
  readonly #catalog: Catalog;
  readonly #scanner: Scanner;
  readonly #background = new Background(() => this.#takeUpOne());
  /** By collection. */
  readonly #running = new Map<number, { round: number; ended: Promise<void> }>();
  #onError: (error: unknown) => void = () => {};

  constructor(catalog: Catalog, scanner: Scanner, now: Clock = Date.now) {
    this.now = now;
    this.#catalog = catalog;
    this.#scanner = scanner;
  }

  start(onError: (error: unknown) => void): void {
    this.#onError = onError;
    this.#background.start(onError);
  }

  /** Call it once a change to a watch is committed, with the round that it cut off. */
  async changed(round: number | null): Promise<void> {
    if (round !== null) await this.#scanner.drop(round);
    this.#background.wake();
  }

  fetchNow(name: string, url: string): Promise<FetchNowResult> {
    return fetchNow(this.#catalog, this.#scanner, this.now, name, url);
  }

  /** Runs rounds until no watch is due, for a caller that keeps the clock. */
  async runDue(): Promise<void> {
    for (let next = await this.#nextDue(); next !== undefined; next = await this.#nextDue()) {
      const claim = await this.#claim(next.watch.collection, next.collectionName);
      if (claim !== undefined) await this.#run(claim, next.collectionName);
    }
  }

  /** Leaves each round for the next start. */
  async stop(): Promise<void> {
    await this.#background.stop();
    await Promise.all([...this.#running.values()].flatMap(({ round, ended }) => [this.#scanner.drop(round), ended]));
  }

  async #takeUpOne(): Promise<boolean> {
    const next = this.#running.size < ROUNDS_AT_ONCE ? await this.#nextDue() : undefined;
    if (next === undefined) return false;
    const { collection } = next.watch;
    const claim = await this.#claim(collection, next.collectionName);
    if (claim === undefined) return true;
    const run = this.#run(claim, next.collectionName).catch(this.#onError);
    this.#running.set(collection, { round: claim.scan.key, ended: run });
    void run.then(() => {
      this.#running.delete(collection);
      this.#background.wake();
    });
    return true;
  }

  #nextDue(): Promise<{ watch: StoredWatch; collectionName: string } | undefined> {
    return this.#catalog.store.read(async (reader) => {
      for (const due of await reader.watches.due(this.now(), WATCHES_LOOKED_AT)) {
        const round = await roundOf(reader, due.watch);
        if (!this.#running.has(due.watch.collection) && (round === undefined || isUnheld(round))) return due;
      }
      return undefined;
    });
  }

  /** Holds the round that a stopped process left, or else a new one. */
  #claim(collection: number, name: string): Promise<Claim | undefined> {
    return this.#catalog.store.writeTo(name, async (writer) => {
      const watch = await writer.watches.of(collection);
      if (watch === undefined || watch.dueAt > this.now()) return undefined;
      const left = await roundOf(writer, watch);
      if (left !== undefined && !isUnheld(left)) return undefined;
      const scan = left ?? (await newRound(writer, watch));
      if (scan.finishedAt === null) hold(scan, newHolder());
      await writer.scans.save(scan);
      await writer.watches.save({ ...watch, round: scan.key });
      return { watch, scan, isLeftOver: left !== undefined };
    });
  }

  async #run({ watch, scan, isLeftOver }: Claim, name: string): Promise<void> {
    const mode = roundMode(this.#scanner.transport, name, this.now, isLeftOver);
    try {
      if (scan.finishedAt === null) await this.#scanner.run(scan, name, watch.credentials, mode);
    } finally {
      await this.#clearAway(scan, name);
    }
  }

  /** An ended round has told the backlog all that it knew. */
  async #clearAway({ key, collection }: StoredScan, name: string): Promise<void> {
    const { store } = this.#catalog;
    const scan = await store.read(({ scans }) => scans.get(key));
    if (scan === undefined || scan.finishedAt === null) return;
    // A fault of our own would come again at once.
    if (scan.status === 'failed')
      await store.writeTo(name, async ({ watches }) => {
        const watch = await watches.of(collection);
        if (watch !== undefined) await watches.save({ ...watch, dueAt: this.now() + ROUND_PAUSE_MS });
      });
    await deleteScan(store, name, key);
  }
}
