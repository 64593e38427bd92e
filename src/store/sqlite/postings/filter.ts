import { scramble } from '../../../text/hash.js';

/** About one key in a hundred that a run lacks gets through. */
const BITS_PER_KEY = 12;
const CELL_BYTES = 8;

const threeBits = (hash: number): number => (1 << hash) | (1 << (hash >>> 5)) | (1 << (hash >>> 10));

/** Where a key stands in any filter. It is worked out once, and then tried on each run. Stored: never change it. */
export class Probe {
  hash = 0;
  first = 0;
  second = 0;

  aimAt(key: number): this {
    const [low, high] = [key | 0, (key / 2 ** 32) | 0];
    this.hash = scramble(low ^ Math.imul(high, 0x9e3779b1));
    const bits = scramble(Math.imul(low, 0x2c1b3c6d) + high);
    this.first = threeBits(bits);
    this.second = threeBits(bits >>> 15);
    return this;
  }
}

/** A Bloom filter that keeps a key's six bits in one cell, so that a look-up touches memory once. */
export class Filter {
  readonly bytes: Buffer;
  readonly #view: DataView;
  readonly #cellsPerHash: number;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.#cellsPerHash = bytes.length / CELL_BYTES / 2 ** 32;
  }

  static withRoomFor(keys: number): Filter {
    return new Filter(Buffer.alloc(CELL_BYTES * Math.ceil(((keys + 1) * BITS_PER_KEY) / (8 * CELL_BYTES))));
  }

  add({ hash, first, second }: Probe): void {
    const cell = this.#cellOf(hash);
    this.#view.setInt32(cell, this.#view.getInt32(cell, true) | first, true);
    this.#view.setInt32(cell + 4, this.#view.getInt32(cell + 4, true) | second, true);
  }

  mayHold({ hash, first, second }: Probe): boolean {
    const cell = this.#cellOf(hash);
    return ((first & ~this.#view.getInt32(cell, true)) | (second & ~this.#view.getInt32(cell + 4, true))) === 0;
  }

  #cellOf(hash: number): number {
    return CELL_BYTES * Math.floor((hash >>> 0) * this.#cellsPerHash);
  }
}
