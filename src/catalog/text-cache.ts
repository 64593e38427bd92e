import { LRUCache } from 'lru-cache';
import { blanked } from '../fingerprint/ignored.js';
import { md5 } from '../fingerprint/md5.js';
import { sentencesOf, type Sentence } from '../fingerprint/sentences.js';
import { Counted } from '../match/counted.js';
import { kinshipOf, type Kinship } from '../match/kinship.js';
import { similarityOf } from '../match/similarity.js';
import { maskKey } from '../match/template.js';
import { View } from '../match/view.js';
import type { PageRow, Reader } from '../store/store.js';
import { splitWords } from '../text/words.js';

/** At some 40 bytes a word. */
const CACHED_WORDS = 1_000_000;
const WORDS_OF_OVERHEAD = 50;
const CACHED_PAIRS = 100_000;

export interface CachedText {
  digest: string;
  all: View;
  sentences: Sentence[];
  /** Under the mask that it was last asked for with. */
  masked?: MaskedText;
}

export interface MaskedText {
  key: string;
  counted: Counted;
}

const pairKey = (a: string, b: string): string => (a < b ? `${a} ${b}` : `${b} ${a}`);

/**
 * The words of recently compared pages, and how they compare. They are keyed by content, so no write in any process
 * makes them stale, and the copies of a text are aligned with another text only once.
 */
export class TextCache {
  readonly #similarities = new LRUCache<string, number>({ max: CACHED_PAIRS });
  readonly #kinships = new LRUCache<string, Kinship>({ max: CACHED_PAIRS });
  readonly #texts = new LRUCache<string, CachedText>({
    maxSize: CACHED_WORDS,
    sizeCalculation: ({ all }): number => all.words.length + WORDS_OF_OVERHEAD,
  });

  async of(reader: Reader, page: PageRow): Promise<CachedText> {
    const known = this.#texts.get(page.digest);
    if (known !== undefined) return known;
    const text = blanked(await reader.analysis(page.key));
    const words = splitWords(text);
    return this.add({ digest: page.digest, all: new View(words.hashes, []), sentences: sentencesOf(text, words) });
  }

  known(digest: string): CachedText | undefined {
    return this.#texts.get(digest);
  }

  add(text: CachedText): CachedText {
    const cached = this.#texts.get(text.digest) ?? text;
    this.#texts.set(text.digest, cached);
    return cached;
  }

  /** A page's text under its mask. `text` saves reading one that is too long for the cache. */
  async masked(reader: Reader, page: PageRow, text?: CachedText): Promise<MaskedText> {
    const cached = text ?? (await this.of(reader, page));
    const mask = maskKey(page.mask);
    const key = mask === '' ? page.digest : md5(page.digest + mask);
    if (cached.masked?.key !== key) cached.masked = { key, counted: new Counted(cached.all, page.mask) };
    return cached.masked;
  }

  similarity(a: MaskedText, b: MaskedText): number {
    const pair = pairKey(a.key, b.key);
    const similarity = this.#similarities.get(pair) ?? similarityOf(a.counted, b.counted);
    this.#similarities.set(pair, similarity);
    return similarity;
  }

  async kinship(reader: Reader, a: PageRow, b: PageRow): Promise<Kinship> {
    if (a.digest === b.digest) return 'twins';
    const pair = pairKey(a.digest, b.digest);
    const kinship =
      this.#kinships.get(pair) ?? kinshipOf((await this.of(reader, a)).all, (await this.of(reader, b)).all);
    this.#kinships.set(pair, kinship);
    return kinship;
  }
}
