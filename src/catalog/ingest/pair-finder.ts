import { isTrigram } from '../../core/fingerprint/trigram-sample.js';
import {
  TRIGRAMS_NEEDED,
  rankCandidates,
  shinglesNeeded,
  trigramCandidates,
  type Candidate,
} from '../../core/match/candidates.js';
import type { CountedWords } from '../../core/match/counted.js';
import { SIMILARITY_FLOOR } from '../../core/match/similarity.js';
import type { Inserted, PageRow } from '../../store/pages.js';
import type { Pair } from '../../store/pairs.js';
import type { Reader } from '../../store/store.js';
import { intersection } from '../../util/lists.js';
import { countedKeyOf, type CachedText, type CountedText, type TextCache } from '../text-cache.js';
import { CandidateSampler, MOST_FOLLOWERS } from './sampler.js';

const MOST_CANDIDATES = 256;

/** Two pages overlap from this many shared shingles, which is a sentence or two, unless they are copies. */
const OVERLAP_SHINGLES = 3;
const COPY_SIMILARITY = 0.8;

/**
 * A new page with frequent shingles that is this similar to so many of its nearest pages is compared with no more:
 * those are tied
 * to whatever else it would find. Should one of them go, it is paired again in full.
 */
const NEAR_COPY_SIMILARITY = 0.95;
const ENOUGH_NEAR_COPIES = 2;

type LookUp = Inserted['pagesWithShingles'];

interface Candidates {
  /** The pages that share rare shingles with it, the likeliest first. */
  ranked: Candidate<number>[];
  /** The pages that share its trigrams, as a heavily edited copy does. */
  edited: number[];
  /** Those that share enough to overlap. */
  sharing: number[];
  /** Its frequent shingles, if they are enough to make a pair. */
  frequentShingles: number[] | undefined;
  /** False for a page that cannot be worth aligning. It spares reading the pages that share a phrase by chance. */
  mayPair: (other: PageRow) => boolean;
}

/** Similarities that are known, by the keys of both counted texts. So no write makes one untrue. */
export type Scores = Map<string, number>;

/** What is needed of a page, which may not be stored yet. */
type PageToPair = Pick<PageRow, 'key' | 'url' | 'words' | 'digest' | 'templateRanges' | 'doubtful'>;

export interface FoundPairs {
  pairs: Pair[];
  /** The pages that share passages with it, and are no copies. */
  overlapping: number[];
  /** Whether it was compared with only a sample of its candidates. */
  sampled: boolean;
}

/** Finds the scored pairs from which clusters are read, on one snapshot or within one transaction. */
export class PairFinder {
  readonly #reader: Reader;
  readonly #collection: number;
  readonly #texts: TextCache;
  /** Shingles found to be frequent, so that each page of a batch need not count them again. */
  readonly #frequent = new Set<number>();

  constructor(reader: Reader, texts: TextCache, collection: number) {
    this.#reader = reader;
    this.#collection = collection;
    this.#texts = texts;
  }

  /** Of a page that has none yet. It aligns only what `scores` lacks, and adds that to them. */
  async findNew(page: PageToPair, text: CachedText, lookUp: LookUp, scores: Scores): Promise<FoundPairs> {
    return this.#find(page, [], await this.#texts.counted(this.#reader, page, text), lookUp, scores, text);
  }

  /** Those that a stored page lacks. */
  async findMissing(page: PageRow): Promise<FoundPairs> {
    const lookUp: LookUp = (shingles) => this.#reader.pagesWithShingles(this.#collection, shingles, page.key);
    const own = await this.#texts.counted(this.#reader, page);
    return this.#find(page, await this.#partnersOf(page), own, lookUp, new Map());
  }

  /**
   * Call it before a page loses its pairs. A partner that was compared with only a sample may have relied on that
   * page, and must be paired again afterwards.
   */
  async dependantsOf(page: PageRow): Promise<PageRow[]> {
    const partners = await this.#reader.pageRows(await this.#partnersOf(page));
    this.#frequent.clear();
    const distance = ({ words }: PageRow): number => Math.abs(words - page.words);
    return partners
      .filter(({ sampled }) => sampled)
      .sort((a, b) => distance(a) - distance(b))
      .slice(0, MOST_FOLLOWERS);
  }

  async #partnersOf(page: PageRow): Promise<number[]> {
    return (await this.#reader.pairsOf(this.#collection, page.key)).map(({ other }) => other);
  }

  /** `fresh` is the text of a new page. */
  async #find(
    page: PageToPair,
    partners: number[],
    own: CountedText,
    lookUp: LookUp,
    scores: Scores,
    fresh?: CachedText,
  ): Promise<FoundPairs> {
    const { ranked, edited, sharing, frequentShingles, mayPair } = await this.#candidatesOf(own.counted, lookUp);
    const [tried, pairs] = [new Set(partners), [] as Pair[]];
    const score = async (candidates: number[]): Promise<void> => {
      const untried = candidates.filter((key) => !tried.has(key) && tried.add(key));
      for (const other of untried.length === 0 ? [] : await this.#reader.pageRows(untried)) {
        if (!mayPair(other) || (page.url !== null && other.url === page.url)) continue;
        const similarity = await this.#similarity(own, other, scores);
        if (similarity >= SIMILARITY_FLOOR) pairs.push({ page: page.key, other: other.key, similarity });
      }
    };
    const likeliest = ranked.slice(0, MOST_CANDIDATES);
    let rest = [...likeliest.map((one) => one.page), ...edited.filter((key) => key !== page.key)];
    if (frequentShingles !== undefined) {
      const sampler = new CandidateSampler(this.#reader, this.#texts, this.#collection);
      if (fresh !== undefined) this.#texts.add(fresh);
      const firstSample = await sampler.firstSample(page, frequentShingles);
      const closest = likeliest.filter(({ keys }, i) => i === 0 || keys.length >= OVERLAP_SHINGLES);
      await score([...firstSample.neighbours.map(([, key]) => key), ...closest.map((one) => one.page)]);
      const isShortest = firstSample.shortest.some(([, key]) => key === page.key);
      const nearCopies = pairs.filter(({ similarity }) => similarity >= NEAR_COPY_SIMILARITY).length;
      if (fresh !== undefined && nearCopies >= ENOUGH_NEAR_COPIES && !isShortest) rest = [];
      else await score(await sampler.sample(page, frequentShingles, firstSample));
    }
    await score(rest);
    if (fresh !== undefined && pairs.length > 0) this.#texts.add(fresh);
    const copies = new Set(partners);
    for (const { other, similarity } of pairs) if (similarity >= COPY_SIMILARITY) copies.add(other);
    const overlapping = sharing.filter((key) => !copies.has(key));
    return { pairs, overlapping, sampled: frequentShingles !== undefined || ranked.length > MOST_CANDIDATES };
  }

  async #similarity(own: CountedText, other: PageRow, scores: Scores): Promise<number> {
    const pair = `${own.key} ${countedKeyOf(other)}`;
    const known = scores.get(pair);
    if (known !== undefined) return known;
    const theirs = await this.#texts.counted(this.#reader, other);
    const similarity = isWorthAligning(own.counted, theirs.counted) ? this.#texts.similarity(own, theirs) : 0;
    scores.set(pair, similarity);
    return similarity;
  }

  async #candidatesOf(counted: CountedWords, lookUp: LookUp): Promise<Candidates> {
    const { shingles, keys } = counted.searched;
    const known = this.#frequent;
    const found = await lookUp(known.size === 0 ? keys : keys.filter((key) => !known.has(key)));
    for (const shingle of found.frequent) known.add(shingle);
    const frequent = known.size === 0 ? [] : shingles.filter((shingle) => known.has(shingle));
    const own = counted.own.shingles.length;
    const fewest = shinglesNeeded(own);
    // With fewer frequent shingles than a pair needs, every pair also shares a rare one.
    const frequentShingles = frequent.length >= shinglesNeeded(shingles.length) ? frequent : undefined;
    const frequentTrigrams =
      frequentShingles === undefined ? counted.searched.trigrams.filter((key) => known.has(key)) : [];
    // Two pages stand for all that have a frequent trigram, as one may be the page itself.
    const shortest =
      frequentTrigrams.length < TRIGRAMS_NEEDED
        ? []
        : await this.#reader.shortestPagesWith(this.#collection, frequentTrigrams, 0, 2);
    const edited = new Set(trigramCandidates(found.hits.concat(shortest)).slice(0, MOST_CANDIDATES));
    const all = rankCandidates(found.hits.filter(([key]) => !isTrigram(key)));
    const rare = new Map(all.map(({ page, keys }) => [page, keys.length]));
    return {
      ranked: all.filter(({ keys }) => keys.length + frequent.length >= fewest),
      sharing: all.slice(0, MOST_CANDIDATES).flatMap((one) => (one.keys.length >= OVERLAP_SHINGLES ? one.page : [])),
      edited: [...edited],
      frequentShingles,
      mayPair: ({ key, ownShingles }) =>
        counted.needsTemplate ||
        edited.has(key) ||
        (rare.get(key) ?? 0) + frequent.length >= shinglesNeeded(own + ownShingles),
    };
  }
}

/** The test is the same from either side, so that the order of arrival makes no difference. */
function isWorthAligning(a: CountedWords, b: CountedWords): boolean {
  const [ofA, ofB] = [a.own.shingles, b.own.shingles];
  return (
    (a.needsTemplate && b.needsTemplate) ||
    intersection(ofA, ofB).length >= shinglesNeeded(ofA.length + ofB.length) ||
    intersection(a.own.trigrams, b.own.trigrams).length >= TRIGRAMS_NEEDED
  );
}
