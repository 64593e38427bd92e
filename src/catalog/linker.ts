import { intersection, rankCandidates, shinglesNeeded } from '../match/candidates.js';
import type { Counted } from '../match/counted.js';
import { SIMILARITY_FLOOR } from '../match/similarity.js';
import type { PageRow, Pair, Writer } from '../store/store.js';
import { CrowdSampler, MOST_FOLLOWERS } from './crowds.js';
import { pace } from './pace.js';
import type { CachedText, TextCache } from './text-cache.js';

const MOST_CANDIDATES = 256;

/** Two pages overlap from this many shared shingles, which is a sentence or two, unless they are copies. */
const OVERLAP_SHINGLES = 3;
const COPY_SIMILARITY = 0.8;

/** Keeps the scored pairs from which clusters are read, within one transaction. */
export class Linker {
  readonly #writer: Writer;
  readonly #collection: number;
  readonly #texts: TextCache;
  /** Shingles found to have a crowd, so that each page of a batch need not count it again. */
  readonly #common = new Set<number>();

  constructor(writer: Writer, texts: TextCache, collection: number) {
    this.#writer = writer;
    this.#collection = collection;
    this.#texts = texts;
  }

  /** Scores a page that was just inserted. */
  linkNew(page: PageRow, text: CachedText): Promise<void> {
    return this.#link(page, [], text);
  }

  /** Scores the pairs that a page lacks. */
  async link(page: PageRow): Promise<void> {
    await this.#link(page, await this.#partnersOf(page));
  }

  /**
   * Call it before a page loses its pairs. A partner that was compared with only a sample may have relied on that
   * page, and must be linked again afterwards.
   */
  async dependantsOf(page: PageRow): Promise<PageRow[]> {
    const partners = await this.#writer.pageRows(await this.#partnersOf(page));
    this.#common.clear();
    const distance = ({ words }: PageRow): number => Math.abs(words - page.words);
    return partners
      .filter(({ sampled }) => sampled)
      .sort((a, b) => distance(a) - distance(b))
      .slice(0, MOST_FOLLOWERS);
  }

  async #partnersOf(page: PageRow): Promise<number[]> {
    return (await this.#writer.pairsOf(this.#collection, page.key)).map(({ other }) => other);
  }

  async #link(page: PageRow, partners: number[], text?: CachedText): Promise<void> {
    const own = await this.#texts.masked(this.#writer, page, text);
    const { candidates, sharing, sampled } = await this.#candidatesOf(page, own.counted);
    const paired = new Set(partners);
    const pairs: Pair[] = [];
    for (const other of await this.#writer.pageRows(candidates.filter((key) => !paired.has(key)))) {
      if (page.url !== null && other.url === page.url) continue;
      const theirs = await this.#texts.masked(this.#writer, other);
      if (!isWorthAligning(own.counted, theirs.counted)) continue;
      const similarity = this.#texts.similarity(own, theirs);
      if (similarity >= SIMILARITY_FLOOR) pairs.push({ page: page.key, other: other.key, similarity });
      await pace();
    }
    await this.#writer.addPairs(this.#collection, pairs);
    for (const { other, similarity } of pairs) if (similarity >= COPY_SIMILARITY) paired.add(other);
    const overlapping = sharing.filter((key) => !paired.has(key));
    if (overlapping.length > 0) await this.#writer.sites.addOverlapping(this.#collection, [page.key, ...overlapping]);
    if (sampled !== page.sampled) await this.#writer.setSampled(this.#collection, page.key, sampled);
  }

  async #candidatesOf(
    page: PageRow,
    counted: Counted,
  ): Promise<{ candidates: number[]; sharing: number[]; sampled: boolean }> {
    const { shingles } = counted.searched;
    const uncounted = shingles.filter((shingle) => !this.#common.has(shingle));
    const holders = await this.#writer.shingleHolders(this.#collection, uncounted, page.key);
    for (const shingle of holders.common) this.#common.add(shingle);
    const common = shingles.filter((shingle) => this.#common.has(shingle));
    const needed = shinglesNeeded(shingles.length);
    // With fewer common shingles than a pair needs, every pair also shares a rare one.
    const isInCrowd = common.length >= needed;
    const crowd = isInCrowd
      ? await new CrowdSampler(this.#writer, this.#texts, this.#collection).sample(page, common)
      : [];
    const fewest = shinglesNeeded(counted.own.shingles.length);
    const all = rankCandidates(holders.hits);
    const sharing = all
      .slice(0, MOST_CANDIDATES)
      .flatMap((one) => (one.keys.length >= OVERLAP_SHINGLES ? one.page : []));
    const ranked = all.filter(({ keys }) => keys.length + common.length >= fewest);
    const candidates = new Set([...crowd, ...ranked.slice(0, MOST_CANDIDATES).map((candidate) => candidate.page)]);
    return { candidates: [...candidates], sharing, sampled: isInCrowd || ranked.length > MOST_CANDIDATES };
  }
}

/** The test is the same from either side, so that the order of arrival makes no difference. */
function isWorthAligning(a: Counted, b: Counted): boolean {
  const [ofA, ofB] = [a.own.shingles, b.own.shingles];
  return (a.isBare && b.isBare) || intersection(ofA, ofB).length >= shinglesNeeded(ofA.length + ofB.length);
}
