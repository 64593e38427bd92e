import { LRUCache } from 'lru-cache';
import { Alignable } from '../match/align.js';
import type { PageRow, Reader } from '../store/store.js';
import { splitWords } from '../text/words.js';

/** At some 30 bytes a word. */
const CACHED_WORDS = 2_000_000;
const WORDS_OF_OVERHEAD = 50;

export interface CachedText {
  alignable: Alignable;
  shingles: number[];
}

/** The words of recently compared pages. They are keyed by content, so no write in any process makes them stale. */
export class TextCache {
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

  add(page: PageRow, wordHashes: Int32Array, shingles: number[]): CachedText {
    const cached = { alignable: new Alignable(wordHashes), shingles };
    this.#texts.set(page.digest, cached);
    return cached;
  }
}
