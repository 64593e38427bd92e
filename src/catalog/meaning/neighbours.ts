// A collection's embedded pages that are nearest to a text.
import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { differingBits } from '../../core/fingerprint/vocabulary-sketch.js';
import type { PageVectors } from '../../core/meaning/resemblance.js';
import { unpackVectors } from '../../core/meaning/vectors.js';
import { ModelFailure, type Encoder } from '../../embed/encoder.js';
import { SignIndex } from '../../store/sign-index.js';
import type { Reader, Store } from '../../store/store.js';
import { existingCollection } from '../collections.js';

const LOADED_AT_ONCE = 2000;
const KEPT_COLLECTIONS = 200;
const NEAREST = 8;

/** A cosine of about 0.45. */
const FURTHEST = 0.35;

/** Of the bits of one sentence's vector. Another machine's arithmetic changes a few, and another model half. */
const MOST_CHANGED = 0.2;

export type Near = PageVectors & { page: number };

interface Query {
  among: 'pages' | 'passages';
  signs: Uint8Array[];
  most: number;
  /** How many pages the caller knows to be near, and will pass over. */
  unwanted?: number;
}

interface Indexes {
  pages: SignIndex;
  passages: SignIndex;
  lastKey: number;
}

export class Neighbours {
  readonly #store: Store;
  readonly #encoder: Encoder;
  readonly #kept = new LRUCache<string, Indexes>({
    max: KEPT_COLLECTIONS,
    dispose: ({ pages, passages }): void => [pages, passages].forEach((index) => index.close()),
  });

  /** No snapshot is then behind the index, so what it lacks has been deleted. */
  readonly #inTurn = pLimit(1);

  constructor(store: Store, encoder: Encoder) {
    this.#store = store;
    this.#encoder = encoder;
  }

  /** Those that are near to most of `signs` come first. */
  async of(name: string, query: Query): Promise<Near[]> {
    if (query.signs.length === 0) return [];
    const mark = await this.#encoder.mark();
    return this.#inTurn(() =>
      this.#store.read(async (reader) => nearest(reader, await this.#loaded(reader, name, mark), query)),
    );
  }

  async #loaded(reader: Reader, name: string, mark: Uint8Array): Promise<Indexes> {
    const [{ key, epoch = '' }, { id, name: model }] = [await existingCollection(reader, name), this.#encoder.source];
    const bytes = mark.length;
    const indexes = this.#kept.get(`${epoch} ${key}`) ?? {
      pages: new SignIndex(bytes),
      passages: new SignIndex(bytes),
      lastKey: 0,
    };
    this.#kept.set(`${epoch} ${key}`, indexes);
    for (let rows; (rows = await reader.embeddings.signs(key, id, indexes.lastKey, LOADED_AT_ONCE)).length > 0;) {
      if (rows.some(({ signs }) => differingBits(mark, signs.subarray(0, bytes)) > MOST_CHANGED * 8 * bytes))
        throw new ModelFailure(
          `"${model}" is no longer the model that embedded the stored pages. Give the new one a name of its own.`,
        );
      const entries = rows.map(({ key, signs }) => ({
        key,
        all: Array.from({ length: signs.length / bytes }, (_, i) => signs.subarray(i * bytes, (i + 1) * bytes)),
      }));
      indexes.pages.add(entries.map(({ key, all }) => ({ key, vectors: all.slice(1, 2) })));
      indexes.passages.add(entries.map(({ key, all }) => ({ key, vectors: all.slice(2) })));
      indexes.lastKey = rows[rows.length - 1].key;
      await setImmediate();
    }
    return indexes;
  }
}

async function nearest(reader: Reader, indexes: Indexes, query: Query): Promise<Near[]> {
  const { among, signs, most, unwanted = 0 } = query;
  const scores = new Map<number, number>();
  for (const one of signs)
    for (const { key, distance } of indexes[among].nearest(one, NEAREST + unwanted))
      if (distance < FURTHEST) scores.set(key, (scores.get(key) ?? 0) + (FURTHEST - distance) ** 2);
  const [found, gone]: [Near[], number[]] = [[], []];
  for (const [key] of [...scores].sort((a, b) => b[1] - a[1]).slice(0, most + unwanted)) {
    const stored = await reader.embeddings.vectors(key);
    if (stored === undefined) gone.push(key);
    else {
      const [heading, ...vectors] = unpackVectors(stored.vectors, stored.sentences.length + 1);
      found.push({ ...stored, heading, vectors });
    }
  }
  // The earlier versions of a page that is often edited would crowd out all others.
  for (const key of gone) for (const index of [indexes.pages, indexes.passages]) index.remove(key);
  return gone.length === 0 ? found : nearest(reader, indexes, query);
}
