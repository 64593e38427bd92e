import { intersection, rankCandidates, shinglesNeeded, type Hit } from '../match/candidates.js';
import { SIMILARITY_FLOOR } from '../match/similarity.js';
import type { PageRow, Pair, Writer } from '../store/store.js';
import type { Incoming } from './intake.js';
import { pace } from './pace.js';
import type { CachedText, TextCache } from './text-cache.js';

/** Up to this many holders of a shingle are all compared with each other. */
export const CROWD = 64;

/** In a larger crowd, a page is compared with its neighbours in length. They form a chain through all of it. */
const NEIGHBOURS = 2;

const MOST_CANDIDATES = 256;

/** Inserts and deletes pages within one transaction, and keeps the scored pairs from which clusters are read. */
export class Linker {
  readonly writer: Writer;
  readonly collection: number;
  readonly #texts: TextCache;
  /** Shingles found to have a crowd, so that each page of a batch need not count it again. */
  readonly #common = new Set<number>();

  constructor(writer: Writer, texts: TextCache, collection: number) {
    this.writer = writer;
    this.collection = collection;
    this.#texts = texts;
  }

  async insert(page: Incoming): Promise<void> {
    const row = await this.writer.insertPage(this.collection, page);
    await this.#link(row, this.#texts.add(row, page.wordHashes, page.shingles), []);
  }

  /** A partner that was compared with only a sample may have relied on this page, and is linked again. */
  async delete(page: PageRow): Promise<void> {
    const partners = await this.writer.pageRows(await this.#partnersOf(page));
    await this.writer.deletePage(this.collection, page.key);
    this.#common.clear();
    for (const partner of partners.filter(({ sampled }) => sampled)) {
      await this.#link(partner, await this.#texts.of(this.writer, partner), await this.#partnersOf(partner));
    }
  }

  async #partnersOf(page: PageRow): Promise<number[]> {
    return (await this.writer.pairsOf(this.collection, page.key)).map(({ other }) => other);
  }

  async #link(page: PageRow, own: CachedText, partners: number[]): Promise<void> {
    const { candidates, sampled } = await this.#candidatesOf(page, own.shingles);
    const paired = new Set(partners);
    const pairs: Pair[] = [];
    for (const other of await this.writer.pageRows(candidates.filter((key) => !paired.has(key)))) {
      if (page.url !== null && other.url === page.url) continue;
      const theirs = await this.#texts.of(this.writer, other);
      // The test is the same from either side, so that the order of arrival makes no difference.
      const needed = shinglesNeeded(own.shingles.length + theirs.shingles.length);
      if (intersection(own.shingles, theirs.shingles).length < needed) continue;
      const similarity = this.#texts.similarity(own, theirs);
      if (similarity >= SIMILARITY_FLOOR) pairs.push({ page: page.key, other: other.key, similarity });
      await pace();
    }
    await this.writer.addPairs(this.collection, pairs);
    if (sampled !== page.sampled) await this.writer.setSampled(page.key, sampled);
  }

  async #candidatesOf(page: PageRow, shingles: number[]): Promise<{ candidates: number[]; sampled: boolean }> {
    const uncounted = shingles.filter((shingle) => !this.#common.has(shingle));
    const holders = await this.writer.shingleHolders(this.collection, uncounted, CROWD, page.key);
    for (const shingle of holders.common) this.#common.add(shingle);
    const common = shingles.filter((shingle) => this.#common.has(shingle));
    const needed = shinglesNeeded(shingles.length);
    // With fewer common shingles than a pair needs, every pair also shares a rare one.
    const isInCrowd = common.length >= needed;
    const candidates = rankCandidates([...holders.hits, ...(isInCrowd ? await this.#neighboursOf(page, common) : [])])
      .filter(({ keys }) => keys.length + common.length >= needed)
      .map((candidate) => candidate.page);
    return {
      candidates: candidates.slice(0, MOST_CANDIDATES),
      sampled: isInCrowd || candidates.length > MOST_CANDIDATES,
    };
  }

  /** A crowd's shingles mostly lead to the same pages, so those that the first neighbours all hold are not looked up. */
  async #neighboursOf(page: PageRow, common: number[]): Promise<Hit<number>[]> {
    const first = await this.writer.shingleNeighbours(this.collection, common.slice(0, 1), page, NEIGHBOURS);
    let heldByAll = common;
    for (const neighbour of await this.writer.pageRows(first.map(([, key]) => key))) {
      heldByAll = intersection(heldByAll, (await this.#texts.of(this.writer, neighbour)).shingles);
    }
    const covered = new Set(heldByAll);
    const others = common.filter((shingle) => !covered.has(shingle));
    return [...first, ...(await this.writer.shingleNeighbours(this.collection, others, page, NEIGHBOURS))];
  }
}
