import { setTimeout as sleep } from 'node:timers/promises';
import type { SavedRanking, StoredCollection } from '../../store/collections.js';
import { Background } from '../../util/background.js';
import { byKey } from '../../util/walk.js';
import type { Catalog } from '../catalog.js';
import { isStaging, unlessDeleted } from '../collections.js';
import { scopeOf } from './scope.js';

const DEFAULTS = {
  /** The clusters of fewer pages take about a second. */
  leastPages: 10_000,
  /** How long a collection must have been left alone. Until then a batch or a scan may be under way. */
  quietMs: 60_000,
  /** A ranking is saved whole, so not after every write. */
  intervalMs: 5 * 60_000,
};

/** A stop waits no longer for rankings that are far behind. */
const STOPPING_MS = 3000;

interface Watched {
  revision: number;
  changedAt: number;
  saved?: { revision: number; at: number };
}

/** Works out the clusters of large collections before anyone asks, and saves them for the next process. */
export class RankingKeeper {
  readonly #catalog: Catalog;
  readonly #options: typeof DEFAULTS;
  readonly #watched = new Map<number, Watched>();
  /** What is there at the start is taken to be quiet. */
  #hasLooked = false;
  #isStopped = false;
  readonly #background = new Background(() => this.#step(false));

  constructor(catalog: Catalog, options: Partial<typeof DEFAULTS> = {}) {
    this.#catalog = catalog;
    this.#options = { ...DEFAULTS, ...options };
  }

  start(onError: (error: unknown) => void): void {
    // A step that outlasts the stop fails with its thread.
    this.#background.start((error) => this.#isStopped || onError(error));
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    const saved = this.#background.stop().then(() => this.#step(true));
    await Promise.race([saved.catch(() => {}), sleep(STOPPING_MS, undefined, { ref: false })]);
  }

  async #step(isLast: boolean): Promise<false> {
    const { leastPages, quietMs, intervalMs } = this.#options;
    const all = await this.#catalog.store.read((reader) => byKey(reader.collections.bind(reader), ({ name }) => name));
    for (const collection of all.values()) {
      if (collection.pages < leastPages || isStaging(collection.name)) continue;
      const [{ key, revision }, now] = [collection, performance.now()];
      const watched = this.#watched.get(key) ?? { revision, changedAt: this.#hasLooked ? now : -Infinity };
      this.#watched.set(key, watched);
      if (watched.revision !== revision) Object.assign(watched, { revision, changedAt: now });
      const isDue = now - watched.changedAt >= quietMs && now - (watched.saved?.at ?? -Infinity) >= intervalMs;
      if (watched.saved?.revision === revision || !(isDue || isLast)) continue;
      // Also if it fails, as on a database that cannot be written.
      watched.saved = { revision, at: now };
      await this.#save(collection).catch(unlessDeleted);
    }
    this.#hasLooked = true;
    return false;
  }

  async #save({ key, name }: StoredCollection): Promise<void> {
    const { store, workers } = this.#catalog;
    const saved = await workers.report(rankingToSave, name);
    if (saved === undefined) return;
    await store.writeTo(name, async (writer) => {
      // It may name a page that has since been deleted.
      const now = await writer.collection(name);
      if (now?.key === key && now.revision === saved.revision) await writer.saveRanking(key, saved);
    });
  }
}

export const rankingToSave = ({ store, clusters }: Catalog, name: string): Promise<SavedRanking | undefined> =>
  store.read(async (reader) => clusters.toSave(reader, await scopeOf(reader, name, {})));
