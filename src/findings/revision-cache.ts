import { LRUCache } from 'lru-cache';
import type { Catalog } from '../catalog/catalog.js';
import { cacheKeysOf, scopeOf, type ScopeQuery } from '../catalog/clusters/scope.js';
import { countUnembedded } from '../catalog/meaning/embedder.js';
import { withAudit, type Audit } from './audit.js';

const CACHED_SCOPES = 8;

/** What is drawn from a collection's audit, kept until the collection changes. */
export class RevisionCache<Value> {
  readonly #draw: (audit: Audit) => Promise<Value> | Value;
  readonly #kept = new WeakMap<Catalog, LRUCache<string, { state: string; value: Value }>>();
  #last: Promise<unknown> = Promise.resolve();

  constructor(draw: (audit: Audit) => Promise<Value> | Value) {
    this.#draw = draw;
  }

  /** Audits take turns. Each holds a reader for long, and during a scan every call would start another. */
  async of(catalog: Catalog, name: string, query: ScopeQuery = {}): Promise<Value> {
    const kept = this.#kept.get(catalog) ?? new LRUCache({ max: CACHED_SCOPES });
    this.#kept.set(catalog, kept);
    const lookUp = (mayDraw: boolean): Promise<Value | undefined> =>
      catalog.store.read(async (reader) => {
        const scope = await scopeOf(reader, name, query);
        const { key, state: revision } = cacheKeysOf(scope);
        const waiting = [
          await reader.countStale(scope.collection.key),
          await countUnembedded(reader, scope.collection),
        ];
        const state = JSON.stringify([revision, scope.settings, waiting]);
        const entry = kept.get(key);
        if (entry?.state === state) return entry.value;
        if (!mayDraw) return undefined;
        const value = await withAudit(catalog, reader, scope, this.#draw);
        kept.set(key, { state, value });
        return value;
      });
    const known = await lookUp(false);
    if (known !== undefined) return known;
    const value = this.#last.then(() => lookUp(true) as Promise<Value>);
    this.#last = value.then(
      () => {},
      () => {},
    );
    return value;
  }
}
