import { LRUCache } from 'lru-cache';
import type { Catalog } from '../catalog/catalog.js';
import { existingCollection } from '../catalog/collections.js';
import type { Reader } from '../store/store.js';
import { auditOf, type Audit } from './audit.js';

const CACHED_COLLECTIONS = 8;

/** What is drawn from a collection's audit, kept until the collection changes. */
export class RevisionCache<Value> {
  readonly #catalog: Catalog;
  readonly #draw: (audit: Audit) => Promise<Value>;
  readonly #kept = new LRUCache<number, { state: string; value: Value }>({ max: CACHED_COLLECTIONS });
  #last: Promise<unknown> = Promise.resolve();

  constructor(catalog: Catalog, draw: (audit: Audit) => Promise<Value>) {
    this.#catalog = catalog;
    this.#draw = draw;
  }

  /** Audits take turns. Each holds a reader for long, and during a scan every call would start another. */
  async of(name: string): Promise<Value> {
    const { store } = this.#catalog;
    const { kept } = await store.read((reader) => this.#lookUp(reader, name));
    if (kept !== undefined) return kept;
    const value = this.#last.then(() => store.read((reader) => this.#fresh(reader, name)));
    this.#last = value.then(
      () => {},
      () => {},
    );
    return value;
  }

  async #fresh(reader: Reader, name: string): Promise<Value> {
    const { state, kept } = await this.#lookUp(reader, name);
    if (kept !== undefined) return kept;
    const collection = await existingCollection(reader, name);
    const value = await this.#draw(await auditOf(this.#catalog, reader, collection));
    this.#kept.set(collection.key, { state, value });
    return value;
  }

  async #lookUp(reader: Reader, name: string): Promise<{ state: string; kept: Value | undefined }> {
    const { key, revision, settings } = await existingCollection(reader, name);
    const state = JSON.stringify([revision, settings, await reader.countStale(key)]);
    const entry = this.#kept.get(key);
    return { state, kept: entry?.state === state ? entry.value : undefined };
  }
}
