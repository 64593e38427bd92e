import { LRUCache } from 'lru-cache';
import type { Catalog } from '../catalog/catalog.js';
import { cacheKeysOf, scopeOf, type Scope, type ScopeQuery } from '../catalog/scope.js';
import type { Reader } from '../store/store.js';
import { auditOf, type Audit } from './audit.js';

const CACHED_SCOPES = 8;

interface LookedUp<Value> {
  scope: Scope;
  key: string;
  state: string;
  kept: Value | undefined;
}

/** What is drawn from a collection's audit, kept until the collection changes. */
export class RevisionCache<Value> {
  readonly #catalog: Catalog;
  readonly #draw: (audit: Audit) => Promise<Value>;
  readonly #kept = new LRUCache<string, { state: string; value: Value }>({ max: CACHED_SCOPES });
  #last: Promise<unknown> = Promise.resolve();

  constructor(catalog: Catalog, draw: (audit: Audit) => Promise<Value>) {
    this.#catalog = catalog;
    this.#draw = draw;
  }

  /** Audits take turns. Each holds a reader for long, and during a scan every call would start another. */
  async of(name: string, query: ScopeQuery = {}): Promise<Value> {
    const { store } = this.#catalog;
    const { kept } = await store.read((reader) => this.#lookUp(reader, name, query));
    if (kept !== undefined) return kept;
    const value = this.#last.then(() => store.read((reader) => this.#fresh(reader, name, query)));
    this.#last = value.then(
      () => {},
      () => {},
    );
    return value;
  }

  async #fresh(reader: Reader, name: string, query: ScopeQuery): Promise<Value> {
    const { scope, key, state, kept } = await this.#lookUp(reader, name, query);
    if (kept !== undefined) return kept;
    const value = await this.#draw(await auditOf(this.#catalog, reader, scope));
    this.#kept.set(key, { state, value });
    return value;
  }

  async #lookUp(reader: Reader, name: string, query: ScopeQuery): Promise<LookedUp<Value>> {
    const scope = await scopeOf(reader, name, query);
    const { key, state: revision } = cacheKeysOf(scope);
    const state = JSON.stringify([revision, scope.settings, await reader.countStale(scope.collection.key)]);
    const entry = this.#kept.get(key);
    return { scope, key, state, kept: entry?.state === state ? entry.value : undefined };
  }
}
