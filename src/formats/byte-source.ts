/** A stream of bytes that can be looked into, and that takes back what was read too far. */
export class ByteSource {
  readonly #chunks: AsyncIterator<Uint8Array>;
  readonly #returned: Uint8Array[] = [];

  constructor(chunks: AsyncIterable<Uint8Array>) {
    this.#chunks = chunks[Symbol.asyncIterator]();
  }

  /** The next `length` bytes, or fewer at the end. */
  async take(length: number): Promise<Buffer> {
    const parts: Uint8Array[] = [];
    for (let missing = length; missing > 0;) {
      const chunk = await this.#next();
      if (chunk === undefined) break;
      if (chunk.length > 0) parts.push(chunk.subarray(0, missing));
      this.giveBack(chunk.subarray(missing));
      missing -= chunk.length;
    }
    return Buffer.concat(parts);
  }

  async peek(length: number): Promise<Buffer> {
    const bytes = await this.take(length);
    this.giveBack(bytes);
    return bytes;
  }

  giveBack(bytes: Uint8Array): void {
    if (bytes.length > 0) this.#returned.push(bytes);
  }

  /** The rest, in blocks of one size, so that nothing after this depends on how the bytes arrived. */
  async *blocks(size: number): AsyncGenerator<Buffer> {
    for (let block = await this.take(size); block.length > 0; block = await this.take(size)) yield block;
  }

  /** The rest, as it arrives. */
  async *[Symbol.asyncIterator](): AsyncGenerator<Buffer> {
    for (let chunk = await this.#next(); chunk !== undefined; chunk = await this.#next())
      yield Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
  }

  async close(): Promise<void> {
    await this.#chunks.return?.();
  }

  async #next(): Promise<Uint8Array | undefined> {
    if (this.#returned.length > 0) return this.#returned.pop();
    const next = await this.#chunks.next();
    return next.done ? undefined : next.value;
  }
}
