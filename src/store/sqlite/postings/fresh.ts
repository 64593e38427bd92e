import type { Cursor } from './block.js';
import { FilterKey, newFilter } from './filter.js';

const FIRST_CAPACITY = 64;

/** What a shard usually gathers between two runs. With more, its filter only lets more through. */
const USUAL_POSTINGS = 10_000;

const probe = new FilterKey();

/** A shard's postings that are in no run yet: a chained hash table in typed arrays, which only grows. */
export class FreshPostings {
  readonly filter = newFilter(USUAL_POSTINGS);
  size = 0;
  #keys = new Float64Array(FIRST_CAPACITY);
  /** For each posting: its page, the log entry that it came with, and 1 + the next posting of its chain. */
  #fields = new Uint32Array(3 * FIRST_CAPACITY);
  #chains = new Uint32Array(2 * FIRST_CAPACITY);
  readonly #firstEntry: number;

  /** All its entries follow `after`. */
  constructor(after: number) {
    this.#firstEntry = after;
  }

  add(key: number, page: number, entry: number): void {
    if (this.size === this.#keys.length) this.#grow();
    const at = this.size++;
    this.#keys[at] = key;
    this.#fields[3 * at] = page;
    this.#fields[3 * at + 1] = entry - this.#firstEntry;
    this.#chain(at);
    probe.aimAt(key).addTo(this.filter);
  }

  /** Appends the key's pages to `pages`, but for those that came after `lastEntry`. */
  collect(key: number, lastEntry: number, pages: number[]): void {
    for (let at = this.#chains[this.#slotOf(key)] - 1; at >= 0; at = this.#fields[3 * at + 2] - 1)
      if (this.#keys[at] === key && this.#firstEntry + this.#fields[3 * at + 1] <= lastEntry)
        pages.push(this.#fields[3 * at]);
  }

  sorted(): Cursor {
    const keys = this.#keys.slice(0, this.size).sort();
    const pages: number[] = [];
    let at = 0;
    const cursor = {
      key: 0,
      page: 0,
      advance: (): void => {
        cursor.key = at < keys.length ? keys[at++] : Infinity;
        if (pages.length === 0 && cursor.key < Infinity) this.collect(cursor.key, Infinity, pages);
        cursor.page = pages.pop() ?? 0;
      },
    };
    cursor.advance();
    return cursor;
  }

  /** A key's lowest bits are the same throughout a shard. */
  #slotOf(key: number): number {
    return (key >>> 6) & (this.#chains.length - 1);
  }

  #chain(at: number): void {
    const slot = this.#slotOf(this.#keys[at]);
    this.#fields[3 * at + 2] = this.#chains[slot];
    this.#chains[slot] = at + 1;
  }

  #grow(): void {
    const [keys, fields] = [this.#keys, this.#fields];
    this.#keys = new Float64Array(2 * keys.length);
    this.#keys.set(keys);
    this.#fields = new Uint32Array(2 * fields.length);
    this.#fields.set(fields);
    this.#chains = new Uint32Array(2 * this.#keys.length);
    for (let at = 0; at < this.size; at += 1) this.#chain(at);
  }
}
