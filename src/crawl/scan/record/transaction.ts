import { enqueue, listenersOf } from '../../../catalog/outbox.js';
import type { Outcome, ScanStatus } from '../../../contract/scan.js';
import type { ScanProgress, ScanUrl, StoredScan } from '../../../store/scans.js';
import type { Writer } from '../../../store/store.js';
import { firstCharacters } from '../../../util/strings.js';
import { described } from '../described.js';

const MOST_ERRORS = 100;
const MOST_NOTES = 20;
const LONGEST_DETAIL = 3000;

type FoundUrl = Pick<ScanUrl, 'url' | 'via' | 'depth' | 'foundIn'> & {
  /** Why it is not to be fetched. */
  refusal?: string;
  lastmod?: string;
};

/** Changes a scan's rows within one transaction, and keeps its counts in step. The caller saves `scan`. */
export class ScanTransaction {
  readonly writer: Writer;
  readonly scan: StoredScan;
  readonly progress: ScanProgress;

  constructor(writer: Writer, scan: StoredScan) {
    this.writer = writer;
    this.scan = scan;
    this.progress = scan.progress;
  }

  /** A URL that the scan already knows stays as it is. */
  async add(urls: FoundUrl[]): Promise<void> {
    if (urls.length === 0) return;
    const rows = urls.map(({ refusal, lastmod = null, ...url }): ScanUrl => {
      const outcome = refusal === undefined ? 'pending' : 'skipped';
      return { ...url, lastmod, place: this.#nextPlace(), outcome, detail: refusal ?? null };
    });
    for (const outcome of await this.writer.scans.addUrls(this.scan.key, rows)) this.progress.counts[outcome] += 1;
    const listed = urls.flatMap(({ url, via }) => (via === 'list' ? url : []));
    if (listed.length > 0) await this.writer.sites.list(this.scan.collection, listed, this.scan.plan.source ?? '');
  }

  row(url: string): Promise<ScanUrl | undefined> {
    return this.writer.scans.url(this.scan.key, url);
  }

  /** `row` must be as it stands in this transaction. */
  async settle(row: ScanUrl, outcome: Outcome, detail: string | null): Promise<void> {
    await this.writer.scans.setOutcome(
      this.scan.key,
      row.url,
      outcome,
      detail && firstCharacters(detail, LONGEST_DETAIL),
    );
    this.progress.counts[row.outcome] -= 1;
    this.progress.counts[outcome] += 1;
  }

  async addSitemaps(urls: string[], depth: number): Promise<void> {
    if (urls.length === 0) return;
    const sitemaps = urls.map((url) => ({ url, depth, place: this.#nextPlace() }));
    this.progress.sitemaps.pending += await this.writer.scans.addSitemaps(this.scan.key, sitemaps);
  }

  /** The sitemap need not have been added. */
  async sitemapRead(url: string): Promise<void> {
    await this.addSitemaps([url], 0);
    if (!(await this.writer.scans.markRead(this.scan.key, url))) return;
    this.progress.sitemaps.pending -= 1;
    this.progress.sitemaps.read += 1;
  }

  error(url: string | null, cause: string): void {
    const { errors } = this.progress;
    const detail = firstCharacters(cause, LONGEST_DETAIL);
    if (errors.some((error) => error.url === url && error.detail === detail)) return;
    if (errors.length < MOST_ERRORS) errors.push({ url, detail });
    else this.progress.omittedErrors += 1;
  }

  note(text: string): void {
    const { notes } = this.progress;
    if (notes.length < MOST_NOTES && !notes.includes(text)) notes.push(text);
  }

  async end(status: ScanStatus): Promise<void> {
    Object.assign(this.scan, { status, finishedAt: Date.now(), credentials: null, holder: null, heldUntil: 0 });
    const { writer, scan } = this;
    // An idle round must not release what a scan beside it holds back.
    if (scan.runner === 'watch' && scan.progress.fetched === 0) return;
    for (const hook of await listenersOf(writer, scan.collection, 'duplicate.found'))
      await writer.webhooks.release(hook.key, Date.now());
    if (scan.runner === 'watch') return;
    for (const hook of await listenersOf(writer, scan.collection, 'scan.finished'))
      await enqueue(writer, hook, {
        type: 'scan.finished',
        data: { collection: hook.collectionName, scan: described(scan) },
      });
  }

  #nextPlace(): number {
    this.progress.nextPlace += 1;
    return this.progress.nextPlace - 1;
  }
}
