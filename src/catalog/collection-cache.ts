import { LRUCache } from 'lru-cache';
import type { StoredCollection } from '../store/collections.js';
import type { Reader } from '../store/store.js';
import { firstWhere } from '../util/lists.js';
import { byCodePoint } from '../util/strings.js';
import type { Catalog } from './catalog.js';

/** It takes much memory, so it is kept only while someone is at work on the collection. */
const KEPT_MS = 10 * 60_000;

interface Source<State> {
  /** Of all collections together. A larger one is read anew each time. */
  mostPages: number;
  read(reader: Reader, collection: number): Promise<State>;
  /** `changed` has the pages that have changed or gone. */
  update(reader: Reader, collection: number, state: State, changed: number[]): Promise<State>;
}

interface Entry<State> {
  lastChange: number;
  state: State;
}

/** What was read of all of a collection's pages. After a write, only those that changed are read again. */
export class CollectionCache<State> {
  readonly #source: Source<State>;
  readonly #kept = new WeakMap<Catalog, LRUCache<string, Entry<State>>>();

  constructor(source: Source<State>) {
    this.#source = source;
  }

  /** `use` has the state to itself, and a later call may change it. */
  async with<Result>(
    catalog: Catalog,
    reader: Reader,
    { key, epoch = '', pages }: StoredCollection,
    use: (state: State) => Result | Promise<Result>,
  ): Promise<Result> {
    const source = this.#source;
    const kept =
      this.#kept.get(catalog) ?? new LRUCache({ maxSize: source.mostPages, ttl: KEPT_MS, ttlAutopurge: true });
    this.#kept.set(catalog, kept);
    const [name, lastChange] = [`${epoch} ${key}`, await reader.lastChange(key)];
    const old = kept.get(name);
    kept.delete(name);
    const changed = old && old.lastChange <= lastChange ? await reader.changedPages(key, old.lastChange) : undefined;
    const state = await (old && changed ? source.update(reader, key, old.state, changed) : source.read(reader, key));
    const result = await use(state);
    kept.set(name, { lastChange, state }, { size: pages + 1 });
    return result;
  }
}

/** A list in the order of its ids, with `fresh` in place of the pages that have changed. */
export function withChanges<Page extends { key: number; id: string }>(
  pages: Page[],
  changed: number[],
  fresh: Page[],
): Page[] {
  if (changed.length === 0) return pages;
  const [isChanged, added] = [new Set(changed), fresh.toSorted((a, b) => byCodePoint(a.id, b.id))];
  const places = added.map((page) => firstWhere(pages, ({ id }) => byCodePoint(id, page.id) > 0));
  const merged: Page[] = [];
  for (let at = 0, next = 0; at <= pages.length; at += 1) {
    while (next < added.length && places[next] === at) merged.push(added[next++]);
    if (at < pages.length && !isChanged.has(pages[at].key)) merged.push(pages[at]);
  }
  return merged;
}
