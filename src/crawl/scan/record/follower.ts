import { LRUCache } from 'lru-cache';
import { ENOUGH_WORDS } from '../../../core/match/verdict.js';
import type { ScanUrl } from '../../../store/scans.js';
import type { Reader } from '../../../store/store.js';
import type { ScanJob } from '../job.js';
import { foundBy } from '../plan.js';
import { isAboveIncluded, isBelow, isSameSite, looksLikeFile, pdfsLinkedBy } from '../scope.js';
import { ownPageAt } from '../visit/answer.js';
import type { UrlVisit } from '../visit/visitor.js';
import { EmptyShapes, MOST_FOUND_BY_LINKS, endlessByAddress } from './endless.js';
import type { ScanTransaction } from './transaction.js';

/** Most links are a menu's, and were seen a page ago. */
const RECENT_CHARACTERS = 2_000_000;
const LINKS_AT_ONCE = 1000;

const EMPTY_SIMILARITY = 0.6;

const ENDLESS_NOTE = 'Some links seem to have no end, as in a calendar. They are among the skipped URLs.';

/** Queues the links of the pages that a scan has read. */
export class Follower {
  readonly #job: ScanJob;
  readonly #shapes = new EmptyShapes();
  readonly #recent = new LRUCache<string, true>({
    maxSize: RECENT_CHARACTERS,
    sizeCalculation: (_, url): number => url.length,
  });

  constructor(job: ScanJob) {
    this.#job = job;
  }

  /** Why a queued URL is no longer worth fetching, if it is not. */
  refusal({ url, via }: ScanUrl): string | undefined {
    const refusal = via === 'barrenLink' ? this.#shapes.refusal(url) : undefined;
    if (refusal !== undefined) this.#job.note(ENDLESS_NOTE);
    return refusal;
  }

  async follow(transaction: ScanTransaction, { row, trail, answer }: UrlVisit): Promise<void> {
    const { followsLinks, root } = transaction.progress;
    const url = trail[trail.length - 1];
    if (answer.kind === 'other' || row.via === 'earlierScan') return;
    if (row.via !== 'root' && !isSameSite(url, root?.url ?? row.url)) return;
    if (!followsLinks) {
      const references = answer.kind === 'page' ? answer.page.references : answer.references;
      // A list that came with the request is all that was asked for.
      if (references === undefined || this.#job.plan.url === null) return;
      return this.#queue(transaction, pdfsLinkedBy(url, references), {
        via: 'link',
        depth: row.depth + 1,
        foundIn: url,
      });
    }
    const isBare = await isEmpty(transaction.writer, this.#job.collection, url);
    this.#shapes.count(url, isBare, row.via === 'barrenLink');
    const most = Math.max(MOST_FOUND_BY_LINKS, this.#job.plan.maxPages ?? 0);
    if (foundBy(transaction.progress) >= most)
      return transaction.note(
        `Links were not followed beyond ${most.toLocaleString('en')} URLs. A higher maxPages goes on.`,
      );
    const via = isBare ? 'barrenLink' : 'link';
    return this.#queue(transaction, answer.fetched.links ?? [], { via, depth: row.depth + 1, foundIn: url });
  }

  async #queue(
    transaction: ScanTransaction,
    all: string[],
    found: Pick<ScanUrl, 'via' | 'depth' | 'foundIn'>,
  ): Promise<void> {
    const folder = transaction.progress.root?.path ?? '';
    const links = all.filter((link) => this.#recent.get(link) === undefined && isBelow(link, folder));
    for (let start = 0; start < links.length; start += LINKS_AT_ONCE) {
      const some = links.slice(start, start + LINKS_AT_ONCE);
      await transaction.add(
        some.map((link) => ({ ...found, url: link, refusal: this.#refusalOfLink(link, found.depth) })),
      );
      for (const link of some) this.#recent.set(link, true);
    }
  }

  #refusalOfLink(url: string, depth: number): string | undefined {
    const excluded = isAboveIncluded(this.#job.plan, url) ? undefined : this.#job.exclusion(url);
    const unwanted = excluded ?? (looksLikeFile(url) ? 'is no web page, by its name' : undefined);
    if (unwanted !== undefined) return unwanted;
    const endless = endlessByAddress(url, depth);
    if (endless !== undefined) this.#job.note(ENDLESS_NOTE);
    return endless;
  }
}

export async function isEmpty(reader: Reader, collection: number, url: string): Promise<boolean> {
  const page = await ownPageAt(reader, collection, url);
  if (page === undefined || page.words < ENOUGH_WORDS) return page !== undefined;
  if (!page.sampled) return false;
  return (await reader.pairsOf(collection, page.key)).some(({ similarity }) => similarity >= EMPTY_SIMILARITY);
}
