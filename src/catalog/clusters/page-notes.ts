import type { PageRow } from '../../store/pages.js';

const PAGES_AT_ONCE = 500;

/**
 * What has been worked out of each page, until that page changes, or its site's addresses, robots.txt or answer for a
 * missing page. Each kind is known by its function, which must be a constant of its module. If it rests on
 * anything else, call `forgetAll` when that changes.
 */
export class PageNotes {
  readonly #kinds = new Map<object, Map<number, unknown>>();

  each<Value, Context>(work: (page: PageRow, context: Context) => Value, context: Context): (page: PageRow) => Value {
    const known = this.#of<Value>(work);
    return (page) => {
      let value = known.get(page.key);
      if (value === undefined && !known.has(page.key)) known.set(page.key, (value = work(page, context)));
      return value as Value;
    };
  }

  /** For what is read from the store, and what few pages have. Gives those of the pages that have it, by key. */
  async some<Value, Context>(
    read: (pages: PageRow[], context: Context) => Promise<Map<number, Value>>,
    pages: PageRow[],
    context: Context,
  ): Promise<Map<number, Value>> {
    const known = this.#of<Value | undefined>(read);
    const unknown = pages.filter(({ key }) => !known.has(key));
    for (let start = 0; start < unknown.length; start += PAGES_AT_ONCE) {
      const next = unknown.slice(start, start + PAGES_AT_ONCE);
      const values = await read(next, context);
      for (const { key } of next) known.set(key, values.get(key));
    }
    const found = new Map<number, Value>();
    for (const { key } of pages) {
      const value = known.get(key);
      if (value !== undefined) found.set(key, value);
    }
    return found;
  }

  forget(pages: number[]): void {
    for (const known of this.#kinds.values()) for (const page of pages) known.delete(page);
  }

  forgetAll(work: object): void {
    this.#kinds.delete(work);
  }

  #of<Value>(work: object): Map<number, Value> {
    const known = this.#kinds.get(work) ?? new Map<number, unknown>();
    this.#kinds.set(work, known);
    return known as Map<number, Value>;
  }
}
