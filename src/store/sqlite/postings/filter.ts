// A Bloom filter that keeps a key's eight bits in one cell of four words, so that a look-up touches memory once.
import { endianness } from 'node:os';
import { scramble } from '../../../core/text/hash.js';

export type Filter = Int32Array;

/** About one key in two hundred that a run lacks gets through. */
const BITS_PER_KEY = 12;
/** The few largest runs have most of the keys, and so take most of the memory. They let one in seventy through. */
const [LARGE_RUN, BITS_IF_LARGE] = [500_000, 10];
const CELL_WORDS = 4;

export const newFilter = (keys: number): Filter =>
  new Int32Array(
    CELL_WORDS * Math.ceil(((keys + 1) * (keys < LARGE_RUN ? BITS_PER_KEY : BITS_IF_LARGE)) / (32 * CELL_WORDS)),
  );

/** Stored as little-endian words. */
export function packFilter(filter: Filter): Buffer {
  const bytes = Buffer.from(filter.buffer, filter.byteOffset, filter.byteLength);
  return endianness() === 'LE' ? bytes : Buffer.from(bytes).swap32();
}

export function unpackFilter(bytes: Buffer): Filter {
  if (endianness() === 'BE') bytes.swap32();
  return new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
}

const twoBits = (hash: number): number => (1 << hash) | (1 << (hash >>> 5));

/** Where a key stands in any filter. It is worked out once, and then tried on each run. Stored: never change it. */
export class FilterKey {
  #hash = 0;
  #a = 0;
  #b = 0;
  #c = 0;
  #d = 0;

  aimAt(key: number): this {
    const low = key | 0;
    const high = (key / 2 ** 32) | 0;
    const hash = scramble(low ^ Math.imul(high, 0x9e3779b1));
    const bits = scramble(Math.imul(low, 0x2c1b3c6d) + high);
    this.#hash = hash;
    this.#a = twoBits(bits);
    this.#b = twoBits(bits >>> 10);
    this.#c = twoBits(bits >>> 20);
    this.#d = twoBits(hash);
    return this;
  }

  addTo(filter: Filter): void {
    const cell = this.#cellIn(filter);
    filter[cell] |= this.#a;
    filter[cell + 1] |= this.#b;
    filter[cell + 2] |= this.#c;
    filter[cell + 3] |= this.#d;
  }

  /** 1 or 0, without a branch, so that the processor fetches the cells of many keys at once. */
  passes(filter: Filter): number {
    const cell = this.#cellIn(filter);
    const missing =
      (this.#a & ~filter[cell]) |
      (this.#b & ~filter[cell + 1]) |
      (this.#c & ~filter[cell + 2]) |
      (this.#d & ~filter[cell + 3]);
    return Math.clz32(missing) >>> 5;
  }

  #cellIn(filter: Filter): number {
    return CELL_WORDS * (((this.#hash >>> 0) * (filter.length >>> 2) * 2 ** -32) | 0);
  }
}
