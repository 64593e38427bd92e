// A collection's embedded pages that are nearest to a text.
import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import type { PageVectors } from '../../core/meaning/resemblance.js';
import { unpackVectors } from '../../core/meaning/vectors.js';
import type { StoredCollection } from '../../store/collections.js';
import { SignIndex } from '../../store/sign-index.js';
import type { Reader } from '../../store/store.js';

const LOADED_AT_ONCE = 2000;
const KEPT_COLLECTIONS = 32;
const NEAREST = 8;

/** A cosine of about 0.45. */
const FURTHEST = 0.35;

export type Near = PageVectors & { page: number };

interface Indexes {
  pages: SignIndex;
  passages: SignIndex;
  lastKey: number;
}

export class Neighbours {
  readonly #kept = new LRUCache<string, Indexes>({ max: KEPT_COLLECTIONS });
  readonly #loading = pLimit(1);

  /**
   * Up to `most`, those that are near to most of `signs` first. The reader's snapshot may be behind the index, so a page
   * that it lacks is taken for deleted only if it knows a later one.
   */
  async of(
    reader: Reader,
    { key: collection, epoch = '' }: StoredCollection,
    model: string,
    query: { among: 'pages' | 'passages'; signs: Uint8Array[]; most: number },
  ): Promise<Near[]> {
    const { among, signs, most } = query;
    if (signs.length === 0) return [];
    const [name, bytes] = [`${epoch} ${collection} ${model}`, signs[0].length];
    const indexes = this.#kept.get(name) ?? { pages: new SignIndex(bytes), passages: new SignIndex(bytes), lastKey: 0 };
    this.#kept.set(name, indexes);
    const knownKey = await this.#loading(() => loadInto(indexes, reader, collection, model, bytes));
    for (;;) {
      const scores = new Map<number, number>();
      for (const one of signs) {
        for (const { key, distance } of indexes[among].nearest(one, NEAREST))
          if (distance < FURTHEST && key <= knownKey)
            scores.set(key, (scores.get(key) ?? 0) + (FURTHEST - distance) ** 2);
        await setImmediate();
      }
      const [found, gone]: [Near[], number[]] = [[], []];
      for (const [key] of [...scores].sort((a, b) => b[1] - a[1]).slice(0, most)) {
        const stored = await reader.embeddings.vectors(key);
        if (stored === undefined) gone.push(key);
        else {
          const [heading, ...vectors] = unpackVectors(stored.vectors, stored.sentences.length + 1);
          found.push({ ...stored, heading, vectors });
        }
      }
      if (gone.length === 0) return found;
      // The earlier versions of a page that is often edited would crowd out all others.
      for (const key of gone) for (const index of [indexes.pages, indexes.passages]) index.remove(key);
    }
  }
}

/** Gives the last key that the reader knows. */
async function loadInto(
  indexes: Indexes,
  reader: Reader,
  collection: number,
  model: string,
  bytes: number,
): Promise<number> {
  for (;;) {
    const rows = await reader.embeddings.signs(collection, model, indexes.lastKey, LOADED_AT_ONCE);
    if (rows.length === 0) return reader.embeddings.lastKey(collection, model);
    const entries = rows.map(({ key, signs }) => ({
      key,
      all: Array.from({ length: signs.length / bytes }, (_, i) => signs.subarray(i * bytes, (i + 1) * bytes)),
    }));
    indexes.pages.add(entries.map(({ key, all }) => ({ key, vectors: all.slice(0, 1) })));
    indexes.passages.add(entries.map(({ key, all }) => ({ key, vectors: all.slice(1) })));
    indexes.lastKey = rows[rows.length - 1].key;
    await setImmediate();
  }
}
