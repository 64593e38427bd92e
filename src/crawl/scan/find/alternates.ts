// Keeps the `hreflang` alternates that sitemaps give their pages.
import type { Catalog } from '../../../catalog/catalog.js';
import type { ListedAlternates } from '../../../store/sites.js';
import type { Writer } from '../../../store/store.js';
import { walk } from '../../../util/walk.js';
import type { ScanTransaction } from '../record/transaction.js';

/** What this needs of its scan's job. */
interface Owner {
  catalog: Catalog;
  collection: number;
  key: number;
  change(work: (transaction: ScanTransaction) => Promise<void>): Promise<void>;
}

/**
 * A page may be in several sitemaps, such as one for news. The first that gives it alternates counts, and it loses them
 * only once all are read, so that sitemaps which have not changed change nothing.
 */
export class SitemapAlternates {
  readonly #job: Owner;
  readonly #declared = new Set<string>();
  /** Those of this run. A scan that goes on after a stop does not read the others again. */
  readonly #sitemaps = new Set<string | null>();

  constructor(job: Owner) {
    this.#job = job;
  }

  async note(writer: Writer, sitemap: string, pages: (Partial<ListedAlternates> & { url: string })[]): Promise<void> {
    // A feed or a list of URLs cannot give alternates, so its silence takes none away.
    if (/sitemap/i.test(sitemap) || pages.some(({ alternates }) => alternates !== undefined))
      this.#sitemaps.add(sitemap);
    for (const { url, alternates } of pages) {
      if (alternates === undefined || this.#declared.has(url)) continue;
      this.#declared.add(url);
      await writer.sites.setAlternates(this.#job.collection, url, alternates);
    }
  }

  /** Of the pages that are now listed without any. */
  async dropOthers(): Promise<void> {
    const { catalog, collection, key } = this.#job;
    const following = (after: string, limit: number): Promise<ListedAlternates[]> =>
      catalog.store.read(({ sites }) => sites.listedAlternates(collection, after, limit));
    for await (const rows of walk(following, ({ url }) => url)) {
      const others = rows.filter(({ url }) => !this.#declared.has(url));
      if (others.length === 0) continue;
      await this.#job.change(async ({ writer }) => {
        for (const { url } of others) {
          const row = await writer.scans.url(key, url);
          if (row?.via === 'list' && this.#sitemaps.has(row.foundIn))
            await writer.sites.setAlternates(collection, url, []);
        }
      });
    }
  }
}
