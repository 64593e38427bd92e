import type { PageRow } from '../pages.js';

const MOST_ROWS = 10_000;

/**
 * The rows of `pages` that a write has stored or read, which no one else can change meanwhile. The pages of a batch are
 * compared with each other and with the same samples, and each look-up would be a statement.
 */
export class KnownRows {
  readonly #rows = new Map<number, PageRow>();

  async of(keys: number[], read: (keys: number[]) => Promise<PageRow[]>): Promise<PageRow[]> {
    const found = new Map(keys.map((key) => [key, this.#rows.get(key)]));
    for (const row of await read(keys.filter((key) => found.get(key) === undefined))) {
      found.set(row.key, row);
      this.add(row);
    }
    return keys.flatMap((key) => {
      const row = found.get(key);
      return row === undefined ? [] : { ...row };
    });
  }

  add(row: PageRow): void {
    if (this.#rows.size >= MOST_ROWS) this.#rows.clear();
    this.#rows.set(row.key, { ...row });
  }

  change(key: number, fields: Partial<PageRow>): void {
    const row = this.#rows.get(key);
    if (row !== undefined) Object.assign(row, fields);
  }

  forget(key: number): void {
    this.#rows.delete(key);
  }

  forgetAll(): void {
    this.#rows.clear();
  }
}
