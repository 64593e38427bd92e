import type { Store } from '../store/store.js';
import type { Background } from '../util/background.js';
import type { ClusterCache } from './clusters/clustering.js';
import type { LinkGraphCache } from './importance/link-graph.js';
import type { TextCache } from './text-cache.js';

/** What the functions of this folder work with. Each thread has its own. */
export interface Catalog {
  store: Store;
  workers: Workers;
  texts: TextCache;
  graphs: LinkGraphCache;
  clusters: ClusterCache;
  /**
   * Reindexes stale pages, marks expired ones, and deletes what killed imports left.
   * Whoever opens the catalog starts it, or finishes its work before closing.
   */
  background: Background;
  /** It is started or finished as `background` is. */
  embedder: Embedder;
}

/** Embeds the pages of the collections that match by meaning. */
export interface Embedder extends Pick<Background, 'start' | 'wake' | 'finish' | 'stop'> {
  /** What holds it up: the model's download, or a failure. */
  detail: string | undefined;
  onProgress: (detail: string) => void;
}

/** A function that a thread runs, with that thread's catalog. `workers/` lists them. */
export type Task<Args extends unknown[], Result> = (catalog: Catalog, ...args: Args) => Result | Promise<Result>;

/** A check queues behind no bulk work, and huge pages go one at a time, which bounds their memory. One thread has the model. */
export type PoolName = 'quick' | 'bulk' | 'large' | 'meaning';

export interface PoolLoad {
  threads: number;
  running: number;
  waiting: number;
}

/** Where the work is done that would hold up the main thread. */
export interface Workers {
  /** How many pages a pool analyses at once. */
  threads: number;
  /** For a task on a page or a group of them, which only reads the store. */
  analyse<Args extends unknown[], Result>(pool: PoolName, task: Task<Args, Result>, ...args: Args): Promise<Result>;
  write<Args extends unknown[], Result>(task: Task<Args, Result>, ...args: Args): Promise<Result>;
  /** For a task that reads a whole collection. */
  report<Args extends unknown[], Result>(
    task: Task<[string, ...Args], Result>,
    collection: string,
    ...args: Args
  ): Promise<Result>;
  load(): Record<string, PoolLoad>;
  close(): Promise<void>;
}
