import type { PostingTables } from './tables.js';

const KEYS_AT_ONCE = 4096;

/** Which pages were there at some moment. It stays safe to use: a later page counts as live, and none comes back. */
export class LivePages {
  readonly deletions: number;
  readonly #lastPage: number;
  readonly #bits: Uint8Array;

  constructor(tables: PostingTables) {
    ({ lastPage: this.#lastPage, deletions: this.deletions } = tables.census());
    this.#bits = new Uint8Array((this.#lastPage >>> 3) + 1);
    for (let keys = [0]; (keys = tables.pageKeys(keys[keys.length - 1], KEYS_AT_ONCE)).length > 0;)
      for (const page of keys) this.#bits[page >>> 3] |= 1 << (page & 7);
  }

  has(page: number): boolean {
    return page > this.#lastPage || (this.#bits[page >>> 3] & (1 << (page & 7))) !== 0;
  }
}
