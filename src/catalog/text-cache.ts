import { LRUCache } from 'lru-cache';
import { TextView } from '../core/align/view.js';
import type { Analysis } from '../core/fingerprint/analysis.js';
import { blanked } from '../core/fingerprint/ignored.js';
import { md5 } from '../core/fingerprint/md5.js';
import { sentencesOf } from '../core/fingerprint/sentences.js';
import { inWords } from '../core/fingerprint/stretches.js';
import { comparable, type Comparable } from '../core/match/comparable.js';
import { CountedWords } from '../core/match/counted.js';
import { similarityOf } from '../core/match/similarity.js';
import { templateKey } from '../core/template/ranges.js';
import type { PageText } from '../core/template/wording.js';
import { splitWords } from '../core/text/words.js';
import type { PageRow } from '../store/pages.js';
import type { Reader } from '../store/store.js';

/** At some 50 bytes a word. */
const CACHED_WORDS = 500_000;
const WORDS_OF_OVERHEAD = 50;
const CACHED_PAIRS = 100_000;

/** A page of this many words is a candidate in many checks. They are kept apart, with room for the longest. */
const LONG_PAGE = 10_000;
const CACHED_LONG_WORDS = 3_000_000;

export interface CachedText extends PageText {
  digest: string;
  /** With the template ranges that it was last asked for with. */
  counted?: CountedText;
}

export interface CountedText {
  key: string;
  counted: CountedWords;
}

type CountedPage = Pick<PageRow, 'key' | 'digest' | 'templateRanges' | 'doubtful'>;

/** Equal for pages of which the same words count. */
export function countedKeyOf({ digest, templateRanges, doubtful }: CountedPage): string {
  const uncounted = templateKey(templateRanges) + (doubtful.length === 0 ? '' : JSON.stringify(doubtful));
  return uncounted === '' ? digest : md5(digest + uncounted);
}

const pairKey = (a: string, b: string): string => (a < b ? `${a} ${b}` : `${b} ${a}`);

/**
 * The words of recently compared pages, and how they compare. They are keyed by content, so no write in any process
 * makes them stale, and the copies of a text are aligned with another text only once.
 */
export class TextCache {
  readonly #similarities = new LRUCache<string, number>({ max: CACHED_PAIRS });
  readonly #differences = new LRUCache<string, boolean>({ max: CACHED_PAIRS });
  readonly #texts = new LRUCache<string, CachedText>({
    maxSize: CACHED_WORDS,
    sizeCalculation: ({ all }): number => all.words.length + WORDS_OF_OVERHEAD,
  });

  readonly #long = new LRUCache<string, Pick<Comparable, 'words' | 'counted'>>({
    maxSize: CACHED_LONG_WORDS,
    sizeCalculation: ({ words }): number => words.hashes.length + WORDS_OF_OVERHEAD,
  });

  comparable(page: CountedPage, analysis: Analysis): Comparable {
    if (analysis.words < LONG_PAGE) return comparable(analysis, page.templateRanges);
    const key = countedKeyOf(page);
    const { words, counted } = this.#long.get(key) ?? comparable(analysis, page.templateRanges);
    this.#long.set(key, { words, counted });
    return { analysis, text: analysis.text, words, counted };
  }

  async of(reader: Reader, page: Pick<PageRow, 'key' | 'digest'>): Promise<CachedText> {
    const known = this.#texts.get(page.digest);
    if (known !== undefined) return known;
    const text = blanked(await reader.analysis(page.key));
    const words = splitWords(text);
    return this.add({
      digest: page.digest,
      text,
      all: new TextView(words.hashes, []),
      sentences: sentencesOf(text, words),
    });
  }

  known(digest: string): CachedText | undefined {
    return this.#texts.get(digest);
  }

  add(text: CachedText): CachedText {
    const cached = this.#texts.get(text.digest) ?? text;
    this.#texts.set(text.digest, cached);
    return cached;
  }

  /** A page's text with its template ranges applied. `text` saves reading one that is too long for the cache. */
  async counted(reader: Reader, page: CountedPage, text?: CachedText): Promise<CountedText> {
    const cached = text ?? (await this.of(reader, page));
    const key = countedKeyOf(page);
    if (cached.counted?.key === key) return cached.counted;
    const words = page.doubtful.length === 0 ? undefined : splitWords(cached.text);
    const doubtful = words && page.doubtful.map((stretch) => inWords(stretch, words));
    return (cached.counted = { key, counted: new CountedWords(cached.all, page.templateRanges, doubtful) });
  }

  similarity(a: CountedText, b: CountedText): number {
    const pair = pairKey(a.key, b.key);
    const similarity = this.#similarities.get(pair) ?? similarityOf(a.counted, b.counted);
    this.#similarities.set(pair, similarity);
    return similarity;
  }

  /** Whether the pages of two ranks differ in subject. */
  async differ(a: string, b: string, decide: () => Promise<boolean>): Promise<boolean> {
    const pair = pairKey(a, b);
    const differ = this.#differences.get(pair) ?? (await decide());
    this.#differences.set(pair, differ);
    return differ;
  }
}
