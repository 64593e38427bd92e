import { intersection, rankCandidates, shinglesNeeded } from '../match/candidates.js';
import { SIMILARITY_FLOOR } from '../match/similarity.js';
import type { PageRow, Pair, Writer } from '../store/store.js';
import { CROWD, CrowdSampler, MOST_FOLLOWERS } from './crowds.js';
import type { Incoming } from './intake.js';
import { pace } from './pace.js';
import type { CachedText, TextCache } from './text-cache.js';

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
    const distance = ({ words }: PageRow): number => Math.abs(words - page.words);
    const dependants = partners.filter(({ sampled }) => sampled).sort((a, b) => distance(a) - distance(b));
    for (const partner of dependants.slice(0, MOST_FOLLOWERS)) {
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
    const crowd = isInCrowd
      ? await new CrowdSampler(this.writer, this.#texts, this.collection).sample(page, common)
      : [];
    const ranked = rankCandidates(holders.hits).filter(({ keys }) => keys.length + common.length >= needed);
    const candidates = new Set([...crowd, ...ranked.slice(0, MOST_CANDIDATES).map((candidate) => candidate.page)]);
    return { candidates: [...candidates], sampled: isInCrowd || ranked.length > MOST_CANDIDATES };
  }
}
