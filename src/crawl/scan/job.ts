import type { Catalog } from '../../catalog/catalog.js';
import { settingsOf } from '../../catalog/collections.js';
import { changePagesFromHere } from '../../catalog/ingest/commit.js';
import type { PageWriter } from '../../catalog/ingest/page-writer.js';
import type { RenderMode } from '../../contract/render.js';
import type { Settings } from '../../contract/settings.js';
import type { StoredCollection } from '../../store/collections.js';
import type { ScanPlan, ScanProgress, StoredScan } from '../../store/scans.js';
import type { Reader, Writer } from '../../store/store.js';
import { SitemapAlternates } from './find/alternates.js';
import { SCAN_LEASE_MS } from './lease.js';
import { Losses } from './outage/losses.js';
import { ScanTransaction } from './record/transaction.js';
import { exclusionBy } from './scope.js';

/** A scan's duplicates are announced at its end, when the template is known, or after this long if it was left. */
const LONGEST_HOLD_MS = 24 * 3600_000;

/** The scan was cancelled, its collection was deleted, or another process has taken it over. */
export class ScanLost extends Error {}

/** A scan that this process holds. Each change is refused once it no longer does. */
export class ScanJob {
  readonly catalog: Catalog;
  readonly key: number;
  readonly id: string;
  readonly collection: number;
  readonly collectionName: string;
  readonly plan: ScanPlan;
  /** Whether it is a round of a watch. */
  readonly isRound: boolean;
  /** Whether it is a round that someone asked for, and waits for. */
  readonly isOnDemand: boolean;
  readonly now: () => number;
  readonly render: RenderMode;
  readonly hasBrowser: boolean;
  /** Why the plan's patterns leave a URL out, if they do. */
  readonly exclusion: (url: string) => string | undefined;
  readonly alternates = new SitemapAlternates(this);
  readonly losses = new Losses();
  /** Those that have given this process a page. */
  readonly originsRead = new Set<string>();
  readonly #holder: string | null;
  readonly #notes = new Set<string>();
  readonly #errors = new Map<string | null, string>();
  #progress: ScanProgress;

  constructor(
    catalog: Catalog,
    scan: StoredScan,
    collectionName: string,
    { now, isOnDemand = false }: { now: () => number; isOnDemand?: boolean },
    hasBrowser: boolean,
  ) {
    this.render = scan.plan.render ?? 'auto';
    this.hasBrowser = hasBrowser;
    this.now = now;
    this.catalog = catalog;
    this.key = scan.key;
    this.id = scan.id;
    this.collection = scan.collection;
    this.plan = scan.plan;
    this.isRound = scan.runner === 'watch';
    this.isOnDemand = isOnDemand;
    this.exclusion = exclusionBy(scan.plan);
    this.collectionName = collectionName;
    this.#holder = scan.holder;
    this.#progress = scan.progress;
  }

  /** As of the last change. */
  get progress(): ScanProgress {
    return this.#progress;
  }

  /** It is stored with the next change. */
  note(text: string): void {
    this.#notes.add(text);
  }

  /** It is stored with the next change. */
  error(url: string | null, detail: string): void {
    this.#errors.set(url, detail);
  }

  async settings(reader: Reader): Promise<Settings> {
    return settingsOf(await this.#ownCollection(reader));
  }

  /** A transaction on the scan's own rows. It also renews the lease. */
  change<Result>(work: (transaction: ScanTransaction) => Promise<Result> | Result): Promise<Result> {
    return this.catalog.store.writeTo(this.collectionName, (writer) => this.#held(writer, work));
  }

  /** A transaction on the collection's pages too, so that a page and its outcome are stored together or not at all. */
  edit(work: (transaction: ScanTransaction, pages: PageWriter, settings: Settings) => Promise<void>): Promise<void> {
    return changePagesFromHere(
      this.catalog,
      this.collectionName,
      (writer) => this.#ownCollection(writer),
      (pages, writer, collection) =>
        this.#held(writer, (transaction) => work(transaction, pages, settingsOf(collection))),
      { holdEventsMs: LONGEST_HOLD_MS },
    );
  }

  async #ownCollection(reader: Reader): Promise<StoredCollection> {
    const collection = await reader.collection(this.collectionName);
    if (collection?.key !== this.collection) throw new ScanLost();
    return collection;
  }

  async #held<Result>(
    writer: Writer,
    work: (transaction: ScanTransaction) => Promise<Result> | Result,
  ): Promise<Result> {
    const scan = await writer.scans.get(this.key);
    if (scan?.status !== 'running' || scan.holder !== this.#holder) throw new ScanLost();
    const transaction = new ScanTransaction(writer, scan);
    for (const text of this.#notes) if (this.#notes.delete(text)) transaction.note(text);
    for (const [url, detail] of this.#errors) if (this.#errors.delete(url)) transaction.error(url, detail);
    const result = await work(transaction);
    await writer.scans.save({ ...scan, heldUntil: scan.holder === null ? 0 : Date.now() + SCAN_LEASE_MS });
    this.#progress = scan.progress;
    return result;
  }
}
