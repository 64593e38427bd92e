import { LRUCache } from 'lru-cache';
import { Alignable } from '../match/align.js';
import { similarityOf } from '../match/similarity.js';
import type { PageRow, Reader } from '../store/store.js';
import { splitWords } from '../text/words.js';

/** At some 30 bytes a word. */
const CACHED_WORDS = 4_000_000;
const WORDS_OF_OVERHEAD = 50;
const CACHED_SIMILARITIES = 100_000;

export interface CachedText {
  digest: string;
  alignable: Alignable;
  shingles: number[];
}

/**
 * The words and similarities of recently compared pages. They are keyed by content, so no write in any process
 * makes them stale, and the copies of a text are aligned with another text only once.
 */
export class TextCache {
  readonly #similarities = new LRUCache<string, number>({ max: CACHED_SIMILARITIES });
  readonly #texts = new LRUCache<string, CachedText>({
    maxSize: CACHED_WORDS,
    sizeCalculation: ({ alignable }): number => alignable.words.length + WORDS_OF_OVERHEAD,
  });

  async of(reader: Reader, page: PageRow): Promise<CachedText> {
    const known = this.#texts.get(page.digest);
    return (
      known ??
      this.add(page, splitWords((await reader.analysis(page.key)).text).hashes, await reader.shingles(page.key))
    );
  }

  add({ digest }: PageRow, wordHashes: Int32Array, shingles: number[]): CachedText {
    const cached = this.#texts.get(digest) ?? { digest, alignable: new Alignable(wordHashes), shingles };
    this.#texts.set(digest, cached);
    return cached;
  }

  similarity(a: CachedText, b: CachedText): number {
    const pair = a.digest < b.digest ? a.digest + b.digest : b.digest + a.digest;
    const similarity = this.#similarities.get(pair) ?? similarityOf(a.alignable, b.alignable);
    this.#similarities.set(pair, similarity);
    return similarity;
  }
}
