import type { Outcome } from '../../contract/scan.js';
import { packLinks, unpackLinks } from '../packing.js';
import type { FetchRecord, ScanSitemap, ScanUrl, ScanWriter, StoredScan } from '../scans.js';
import type { Connection } from './connection.js';
import { scanReads as reads, scanWrites as writes, sitemapColumns, urlColumns } from './scan-statements.js';
import { listsOf } from './statement.js';

export class PostgresScans implements ScanWriter {
  readonly #db: Connection;

  constructor(db: Connection) {
    this.#db = db;
  }

  find(collection: number, id: string): Promise<StoredScan | undefined> {
    return this.#db.first(reads.find, { collection, id });
  }

  get(scan: number): Promise<StoredScan | undefined> {
    return this.#db.first(reads.get, { scan });
  }

  list(collection: number, before: number, limit: number): Promise<StoredScan[]> {
    return this.#db.all(reads.list, { collection, before, limit });
  }

  async unfinished(runner: StoredScan['runner'], limit: number): ReturnType<ScanWriter['unfinished']> {
    const rows = await this.#db.all(reads.unfinished, { runner, limit });
    return rows.map(({ collectionName, ...scan }) => ({ scan, collectionName }));
  }

  url(scan: number, url: string): Promise<ScanUrl | undefined> {
    return this.#db.first(reads.url, { scan, url });
  }

  urls(scan: number, after: string, limit: number, outcome?: Outcome): Promise<ScanUrl[]> {
    return this.#db.all(reads.urls, { scan, after, limit, outcome });
  }

  pendingUrls(scan: number, place: number, limit: number): Promise<ScanUrl[]> {
    return this.#db.all(reads.pendingUrls, { scan, place, limit });
  }

  sitemaps(scan: number, after: string, limit: number): ReturnType<ScanWriter['sitemaps']> {
    return this.#db.all(reads.sitemaps, { scan, after, limit });
  }

  nextSitemap(scan: number): Promise<ScanSitemap | undefined> {
    return this.#db.first(reads.nextSitemap, { scan });
  }

  async pagesFound(scan: number, keys: number[]): Promise<number[]> {
    const found = new Set((await this.#db.all(reads.pagesFound, { scan, keys })).map(({ key }) => key));
    return keys.filter((key) => found.has(key));
  }

  async fetchRecord(collection: number, url: string): Promise<FetchRecord | undefined> {
    const row = await this.#db.first(reads.fetchRecord, { collection, url });
    return row && { ...row, links: unpackLinks(row.links) };
  }

  fetchedUrls(collection: number, after: string, limit: number): ReturnType<ScanWriter['fetchedUrls']> {
    return this.#db.all(reads.fetchedUrls, { collection, after, limit });
  }

  async create(scan: Omit<StoredScan, 'key'>): Promise<StoredScan> {
    return { ...scan, key: (await this.#db.all(writes.create, scan))[0].key };
  }

  save(scan: StoredScan): Promise<void> {
    return this.#db.send(writes.save, { ...scan });
  }

  async deleteSome(scan: number, limit: number): Promise<boolean> {
    for (const rows of writes.deleteRows) if ((await this.#db.count(rows, { scan, limit })) === limit) return false;
    await this.#db.send(writes.delete, { scan });
    return true;
  }

  deleteCollection(collection: number): Promise<void> {
    return this.#db.sendEach(writes.deleteCollection, { collection });
  }

  async addUrls(scan: number, urls: ScanUrl[]): Promise<Outcome[]> {
    return (await this.#db.all(writes.addUrls, { scan, ...listsOf(urlColumns, urls) })).map(({ outcome }) => outcome);
  }

  setOutcome(scan: number, url: string, outcome: Outcome, detail: string | null): Promise<void> {
    return this.#db.send(writes.setOutcome, { scan, url, outcome, detail });
  }

  addSitemaps(scan: number, sitemaps: ScanSitemap[]): Promise<number> {
    return this.#db.count(writes.addSitemaps, { scan, ...listsOf(sitemapColumns, sitemaps) });
  }

  async markRead(scan: number, url: string): Promise<boolean> {
    return (await this.#db.count(writes.markRead, { scan, url })) > 0;
  }

  putFetchRecord(collection: number, record: FetchRecord): Promise<void> {
    return this.#db.send(writes.putFetchRecord, { collection, ...record, links: packLinks(record.links) });
  }

  deleteFetchRecord(collection: number, url: string): Promise<void> {
    return this.#db.send(writes.deleteFetchRecord, { collection, url });
  }
}
