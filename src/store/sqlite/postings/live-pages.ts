import { pace } from '../../pace.js';
import type { PostingTables } from './tables.js';

const KEYS_AT_ONCE = 4096;

/** Which pages were there at some moment. It stays safe to use: a later page counts as live, and none comes back. */
export class LivePages {
  readonly deletions: number;
  readonly #lastPage: number;
  readonly #bits: Uint8Array;

  private constructor(lastPage: number, deletions: number) {
    this.deletions = deletions;
    this.#lastPage = lastPage;
    this.#bits = new Uint8Array((lastPage >>> 3) + 1);
  }

  static async read(tables: PostingTables): Promise<LivePages> {
    const { lastPage, deletions } = tables.census();
    const live = new LivePages(lastPage, deletions);
    for (let keys = [0]; (keys = tables.pageKeys(keys[keys.length - 1], KEYS_AT_ONCE)).length > 0; await pace())
      for (const page of keys) live.#bits[page >>> 3] |= 1 << (page & 7);
    return live;
  }

  has(page: number): boolean {
    return page > this.#lastPage || (this.#bits[page >>> 3] & (1 << (page & 7))) !== 0;
  }
}
