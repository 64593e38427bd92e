import type { PostingRun } from '../../fingerprints.js';
import { packKeys, unpackKeys } from '../../packing.js';
import { BlockReader, BlockWriter, type Cursor } from './block.js';
import { FilterKey, newFilter, packFilter, unpackFilter, type Filter } from './filter.js';
import type { PostingTables, RunRow } from './tables.js';

/** Eight such blocks fill a page of the file. A look-up decodes half of one. */
const BLOCK_BYTES = 985;

export const readRun = ({ key, size, deletions, filter, fences }: RunRow): PostingRun => ({
  key,
  size,
  deletions,
  filter: unpackFilter(filter),
  fences: Float64Array.from(unpackKeys(fences)),
});

/** Appends the key's pages to `pages`. */
export function collect(tables: PostingTables, run: PostingRun, key: number, pages: number[]): void {
  let [low, high] = [0, run.fences.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (run.fences[middle] <= key) low = middle + 1;
    else high = middle;
  }
  if (low === 0) return;
  for (const block = new BlockReader(tables.block(run.key, low - 1)); block.key <= key; block.advance())
    if (block.key === key) pages.push(block.page);
}

export function cursorOf(tables: PostingTables, { key, fences }: PostingRun): Cursor {
  let next = 0;
  return new BlockReader(new Uint8Array(), () => (next < fences.length ? tables.block(key, next++) : undefined));
}

export class RunWriter {
  readonly #tables: PostingTables;
  readonly #key: number;
  readonly #filter: Filter;
  readonly #probe = new FilterKey();
  readonly #block = new BlockWriter();
  readonly #fences: number[] = [];
  #size = 0;

  constructor(tables: PostingTables, key: number, mostPostings: number) {
    this.#tables = tables;
    this.#key = key;
    this.#filter = newFilter(mostPostings);
  }

  /** Keys come in ascending order, each once. All of a key's pages go in one block. */
  add(key: number, pages: number[], count: number): void {
    if (this.#block.length === 0) this.#fences.push(key);
    for (let i = 0; i < count; i += 1) this.#block.add(key, pages[i]);
    this.#size += count;
    this.#probe.aimAt(key).addTo(this.#filter);
    if (this.#block.length >= BLOCK_BYTES) this.#endBlock();
  }

  end(lastEntry: number, deletions: number): PostingRun {
    if (this.#block.length > 0) this.#endBlock();
    const [key, size, filter, fences] = [this.#key, this.#size, packFilter(this.#filter), packKeys(this.#fences)];
    const row = { key, lastEntry, size, deletions, filter, fences };
    this.#tables.addRun(row);
    return readRun(row);
  }

  #endBlock(): void {
    this.#tables.addBlock(this.#key, this.#fences.length - 1, this.#block.take());
  }
}
