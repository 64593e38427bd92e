import type { Outcome } from '../../contract/scan.js';
import { packLinks, unpackLinks } from '../packing.js';
import type { FetchRecord, ScanReader, ScanSitemap, ScanUrl, ScanWriter, StoredScan } from '../scans.js';
import type { Db } from './parameters.js';
import { prepareScanReads, prepareScanWrites, type ScanReads, type ScanWrites } from './scan-statements.js';

export class SqliteScanReader implements ScanReader {
  readonly #reads: ScanReads;

  constructor(db: Db) {
    this.#reads = prepareScanReads(db);
  }

  async find(collection: number, id: string): Promise<StoredScan | undefined> {
    return this.#reads.find.get({ collection, id });
  }

  async get(scan: number): Promise<StoredScan | undefined> {
    return this.#reads.get.get({ scan });
  }

  async list(collection: number, before: number, limit: number): Promise<StoredScan[]> {
    return this.#reads.list.all({ collection, before, limit });
  }

  async unfinished(runner: StoredScan['runner'], limit: number): ReturnType<ScanReader['unfinished']> {
    return this.#reads.unfinished.all({ runner, limit });
  }

  async url(scan: number, url: string): Promise<ScanUrl | undefined> {
    return this.#reads.url.get({ scan, url });
  }

  async urls(scan: number, after: string, limit: number, outcome?: Outcome): Promise<ScanUrl[]> {
    return this.#reads.urls.all({ scan, after, limit, outcome: outcome ?? null });
  }

  async pendingUrls(scan: number, after: number, limit: number): Promise<ScanUrl[]> {
    return this.#reads.pendingUrls.all({ scan, after, limit });
  }

  async sitemaps(scan: number, after: string, limit: number): ReturnType<ScanReader['sitemaps']> {
    return this.#reads.sitemaps.all({ scan, after, limit });
  }

  async nextSitemap(scan: number): Promise<ScanSitemap | undefined> {
    return this.#reads.nextSitemap.all({ scan }).at(0);
  }

  async pagesFound(scan: number, pages: number[]): Promise<number[]> {
    return this.#reads.pagesFound.all({ scan, pages: JSON.stringify(pages) }).map(({ key }) => key);
  }

  async fetchRecord(collection: number, url: string): Promise<FetchRecord | undefined> {
    const row = this.#reads.fetchRecord.get({ collection, url });
    return row && { ...row, links: unpackLinks(row.links) };
  }

  async fetchedUrls(collection: number, after: string, limit: number): ReturnType<ScanReader['fetchedUrls']> {
    return this.#reads.fetchedUrls.all({ collection, after, limit });
  }
}

export class SqliteScanWriter extends SqliteScanReader implements ScanWriter {
  readonly #writes: ScanWrites;

  constructor(db: Db) {
    super(db);
    this.#writes = prepareScanWrites(db);
  }

  async create(scan: Omit<StoredScan, 'key'>): Promise<StoredScan> {
    return { ...scan, key: Number(this.#writes.create.run(columnsOf(scan)).lastInsertRowid) };
  }

  async save(scan: StoredScan): Promise<void> {
    this.#writes.save.run(columnsOf(scan));
  }

  async deleteSome(scan: number, limit: number): Promise<boolean> {
    if (this.#writes.deleteRows.some((statement) => statement.run({ scan, limit }).changes === limit)) return false;
    this.#writes.delete.run({ scan });
    return true;
  }

  deleteCollection(collection: number): void {
    for (const statement of this.#writes.deleteCollection) statement.run({ collection });
    this.#writes.deleteAll.run({ collection });
  }

  async addUrls(scan: number, urls: ScanUrl[]): Promise<Outcome[]> {
    const rows = urls.map((row) => [
      row.url,
      row.place,
      row.via,
      row.depth,
      row.outcome,
      row.detail,
      row.foundIn,
      row.lastmod,
    ]);
    return this.#writes.addUrls.all({ scan, rows: JSON.stringify(rows) }).map(({ outcome }) => outcome);
  }

  async setOutcome(scan: number, url: string, outcome: Outcome, detail: string | null): Promise<void> {
    this.#writes.setOutcome.run({ scan, url, outcome, detail });
  }

  async addSitemaps(scan: number, sitemaps: ScanSitemap[]): Promise<number> {
    const rows = sitemaps.map(({ url, place, depth }) => [url, place, depth]);
    return this.#writes.addSitemaps.all({ scan, rows: JSON.stringify(rows) }).length;
  }

  async markRead(scan: number, url: string): Promise<boolean> {
    return this.#writes.markRead.run({ scan, url }).changes > 0;
  }

  async putFetchRecord(collection: number, record: FetchRecord): Promise<void> {
    this.#writes.putFetchRecord.run({ collection, ...record, links: packLinks(record.links) });
  }

  async deleteFetchRecord(collection: number, url: string): Promise<void> {
    this.#writes.deleteFetchRecord.run({ collection, url });
  }
}

const columnsOf = (scan: Omit<StoredScan, 'key'>): Record<string, unknown> => ({
  ...scan,
  plan: JSON.stringify(scan.plan),
  progress: JSON.stringify(scan.progress),
  credentials: scan.credentials && JSON.stringify(scan.credentials),
});
