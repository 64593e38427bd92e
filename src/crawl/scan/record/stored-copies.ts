import type { PageWriter } from '../../../catalog/ingest/page-writer.js';
import { prepareInBulk } from '../../../catalog/ingest/prepare.js';
import { resubmissionOf } from '../../../catalog/reindex/reindex.js';
import type { Settings } from '../../../contract/settings.js';
import type { PageRow } from '../../../store/pages.js';
import type { Writer } from '../../../store/store.js';
import type { ScanJob } from '../job.js';
import { ownPageAt } from '../visit/answer.js';

/** Notes that a stored page does not answer as itself, and gives for how long it has not: undefined the first time. */
export async function noteAbsence(job: ScanJob, { scans }: Writer, url: string): Promise<number | undefined> {
  const record = await scans.fetchRecord(job.collection, url);
  if (record === undefined) return undefined;
  if (record.awaySince !== null) return job.now() - record.awaySince;
  await scans.putFetchRecord(job.collection, { ...record, awaySince: job.now() });
  return undefined;
}

/** The pages that are stored at a scan's URLs, within one transaction. */
export class StoredCopies {
  readonly #job: ScanJob;
  readonly #writer: Writer;
  readonly #pages: PageWriter;
  readonly #settings: Settings;

  constructor(job: ScanJob, writer: Writer, pages: PageWriter, settings: Settings) {
    this.#job = job;
    this.#writer = writer;
    this.#pages = pages;
    this.#settings = settings;
  }

  at(url: string): Promise<PageRow | undefined> {
    return ownPageAt(this.#writer, this.#job.collection, url);
  }

  /** Whether a CMS or a user stored it. Such a page is theirs to delete. */
  async wasSent({ key, id, url }: PageRow): Promise<boolean> {
    if (id !== url) return true;
    // Only a fetched page has headers.
    const { headers, wasSent } = (await this.#writer.source(key)).stated;
    return headers === undefined || wasSent === true;
  }

  /** Ends the scan's interest in a URL, and deletes its page unless that was sent. */
  async remove(url: string): Promise<void> {
    const page = await this.at(url);
    if (page !== undefined && !(await this.wasSent(page))) await this.#pages.delete(page);
    await this.#writer.scans.deleteFetchRecord(this.#job.collection, url);
  }

  /** Gives a page that was sent a new address, in place of what the scan stored there. */
  async move(page: PageRow, url: string): Promise<void> {
    const source = await this.#writer.source(page.key);
    const kept = resubmissionOf({ ...page, url }, await this.#writer.analysis(page.key), source);
    const [moved] = await prepareInBulk(this.#job.catalog, this.#job.collectionName, [kept.submission]);
    await this.#pages.submit({ ...moved, stated: source.stated, analysis: kept.completed(moved.analysis) });
  }

  async duplicatesOf(page: PageRow): Promise<number[]> {
    const pairs = await this.#writer.pairsOf(this.#job.collection, page.key);
    return pairs.flatMap(({ other, similarity }) => (similarity >= this.#settings.threshold ? other : []));
  }

  async isDuplicate(page: PageRow, other: PageRow | undefined): Promise<boolean> {
    return other !== undefined && (page.digest === other.digest || (await this.duplicatesOf(page)).includes(other.key));
  }
}
