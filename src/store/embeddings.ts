import type { Stretch } from '../core/fingerprint/stretches.js';
import type { Resemblance } from '../core/meaning/resemblance.js';

/** What a page's text gave under one model. It goes when the page or its template changes. */
export interface Embedding {
  page: number;
  /** In words. */
  sentences: Stretch[];
  /** Packed: its heading's, and then each sentence's. Empty if it has no sentence. */
  vectors: Uint8Array;
  /** The model's mark, those of the whole page, and then those of each passage. */
  signs: Uint8Array;
  /** To pages that were embedded before it. Some may be gone. */
  resemblances: Resemblance[];
}

export interface EmbeddingReader {
  count(collection: number, model: string): Promise<number>;
  /** Up to `limit` of the pages that have none and are not stale, in the order of their ids. */
  lacking(collection: number, model: string, afterId: string, limit: number): Promise<{ key: number; id: string }[]>;
  /** In the order in which they were stored. A key is never used again. */
  signs(
    collection: number,
    model: string,
    afterKey: number,
    limit: number,
  ): Promise<({ key: number } & Pick<Embedding, 'page' | 'signs'>)[]>;
  /** Undefined if it is gone. */
  vectors(key: number): Promise<Pick<Embedding, 'page' | 'sentences' | 'vectors'> | undefined>;
  resemblances(collection: number, model: string): Promise<Pick<Embedding, 'page' | 'resemblances'>[]>;
}

export interface EmbeddingWriter extends EmbeddingReader {
  /** In place of any that the page has. */
  put(collection: number, model: string, embedding: Embedding): Promise<void>;
}
