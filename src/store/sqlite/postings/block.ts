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
    let rest = value;
    for (; rest >= 128; rest = Math.floor(rest / 128)) this.#bytes[this.length++] = (rest & 127) | 128;
    this.#bytes[this.length++] = rest;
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

  #read(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.#bytes[this.#at++];
      value += (byte & 127) * scale;
      if ((byte & 128) === 0) return value;
    }
  }
}
