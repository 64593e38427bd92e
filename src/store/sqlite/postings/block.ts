// A block holds postings in order of their keys: for each, the step from the key before it, and then its page.
// Numbers take seven bits a byte, the lowest first, and the eighth bit says that more follow.

/** Postings in order of their keys. After the last, `key` is Infinity. */
export interface Cursor {
  readonly key: number;
  readonly page: number;
  advance(): void;
}

const LONGEST_POSTING = 14;

export class BlockWriter {
  length = 0;
  #bytes = Buffer.allocUnsafe(2048);
  #key = 0;

  add(key: number, page: number): void {
    if (this.length + LONGEST_POSTING > this.#bytes.length) this.#bytes = Buffer.concat([this.#bytes, this.#bytes]);
    this.#write(key - this.#key);
    this.#write(page);
    this.#key = key;
  }

  /** The block so far, which the next `add` overwrites. */
  take(): Buffer {
    const block = this.#bytes.subarray(0, this.length);
    this.length = this.#key = 0;
    return block;
  }

  #write(value: number): void {
    const bytes = this.#bytes;
    let at = this.length;
    let rest = (value / 2 ** 28) | 0;
    const low = (value - rest * 2 ** 28) | 0;
    if (rest === 0) rest = low;
    else for (let shift = 0; shift < 28; shift += 7) bytes[at++] = (low >> shift) | 128;
    for (; rest >= 128; rest >>= 7) bytes[at++] = rest | 128;
    bytes[at++] = rest;
    this.length = at;
  }
}

/** Reads the blocks that `next` gives, until it gives none. */
export class BlockReader implements Cursor {
  key = 0;
  page = 0;
  readonly #next: () => Uint8Array | undefined;
  #bytes: Uint8Array;
  #at = 0;

  constructor(first: Uint8Array, next: () => Uint8Array | undefined = (): undefined => undefined) {
    this.#bytes = first;
    this.#next = next;
    this.advance();
  }

  advance(): void {
    if (this.#at >= this.#bytes.length) {
      const bytes = this.#next();
      this.key = bytes === undefined ? Infinity : 0;
      if (bytes === undefined) return;
      this.#bytes = bytes;
      this.#at = 0;
    }
    this.key += this.#read();
    this.page = this.#read();
  }

  /** In two halves, which keeps the work in integers. */
  #read(): number {
    const bytes = this.#bytes;
    let at = this.#at;
    let low = 0;
    let high = 0;
    let byte = 128;
    for (let shift = 0; byte >= 128 && shift < 28; shift += 7) low |= ((byte = bytes[at++]) & 127) << shift;
    for (let shift = 0; byte >= 128; shift += 7) high |= ((byte = bytes[at++]) & 127) << shift;
    this.#at = at;
    return high * 2 ** 28 + low;
  }
}
