import type { Source } from '../fingerprint/analysis.js';
import type { Catalog } from './catalog.js';

/** A function that a thread runs, with that thread's catalog. `workers/` lists them. */
export type Task<Args extends unknown[], Result> = (catalog: Catalog, ...args: Args) => Result | Promise<Result>;

/** A check queues behind no bulk work, and huge pages go one at a time, which bounds their memory. */
export type PoolName = 'quick' | 'bulk' | 'large';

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

/** For a short command, where starting threads would cost more than the work, and for the threads themselves. */
export const onThisThread = (catalog: () => Catalog): Workers => ({
  threads: 1,
  analyse: async (_pool, task, ...args) => task(catalog(), ...args),
  write: async (task, ...args) => task(catalog(), ...args),
  report: async (task, ...args) => task(catalog(), ...args),
  load: () => ({}),
  close: async () => {},
});

/** In characters of text. Most of a page of HTML is markup and scripts, which cost less. */
const MOST_QUICK_WEIGHT = 256 * 1024;
const HTML_WEIGHT = 1 / 4;
const MOST_QUICK_PAGES = 2;

/** From this many characters, a page would hold up even a batch. */
const LARGE_PAGE = 2 * 1024 * 1024;

export interface Size {
  format: Source['format'];
  content: { length: number };
}

/** Work that no one waits for is never `quick`, however small. */
export function poolFor(pages: Size[], least: PoolName = 'quick'): PoolName {
  if (pages.some(({ content }) => content.length >= LARGE_PAGE)) return 'large';
  const weight = pages.reduce((sum, page) => sum + page.content.length * (page.format === 'html' ? HTML_WEIGHT : 1), 0);
  return pages.length <= MOST_QUICK_PAGES && weight <= MOST_QUICK_WEIGHT ? least : 'bulk';
}
