import { setImmediate as nextTurn } from 'node:timers/promises';
import { ByteSource } from '../fetch/byte-source.js';
import { MAGIC_RANGE, MOST_MEMBERS, gunzip, seekGzip } from '../fetch/gzip.js';

export const SITEMAP_LIMIT_BYTES = 50 * 1024 * 1024;
export const BLOCK_BYTES = 16 * 1024;

/** A server may pack a file that is packed already, and a proxy may do so again. */
const MOST_LAYERS = 3;

/** How much is unpacked, given the number of bytes that have come so far. */
export interface UnpackLimits {
  bytes(received: number): number;
  members(received: number): number;
  /** The fault of a file with more bytes. */
  tooLarge: string;
}

const SITEMAP_LIMITS: UnpackLimits = {
  bytes: () => SITEMAP_LIMIT_BYTES,
  members: () => MOST_MEMBERS,
  tooLarge: 'is over the limit of 50 MB unpacked; the rest was not read',
};

/** A file's unpacked bytes. Whatever stops them early ends them quietly, so that what was read can still be used. */
export class Unpacker {
  /** Why the bytes stopped early, if the file is the cause. */
  fault: string | undefined;
  /** What the stream of chunks threw. */
  failure: { error: unknown } | undefined;
  /** Whether something other than padding follows the gzip data. It is not read. */
  hasRemainder = false;
  #received = 0;

  constructor(private readonly limits = SITEMAP_LIMITS) {}

  get isCut(): boolean {
    return this.fault !== undefined || this.failure !== undefined;
  }

  async *blocks(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
    const layers = [new ByteSource(this.#limited(this.#caught(chunks)))];
    try {
      while (layers.length <= MOST_LAYERS && (await seekGzip(layers[0])))
        layers.unshift(new ByteSource(this.#limited(this.#gunzipped(layers[0]))));
      for await (const block of layers[0].blocks(BLOCK_BYTES)) {
        yield block;
        // One chunk can hold a whole file, and requests must be answered meanwhile.
        await nextTurn();
      }
    } finally {
      for (const layer of layers) await layer.close();
    }
  }

  async *#caught(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    try {
      for await (const chunk of chunks) {
        this.#received += chunk.length;
        yield chunk;
      }
    } catch (error) {
      this.failure = { error };
    }
  }

  async *#gunzipped(source: ByteSource): AsyncGenerator<Uint8Array> {
    const fault = yield* gunzip(source, () => this.limits.members(this.#received));
    if (fault === undefined) this.hasRemainder ||= (await source.peek(MAGIC_RANGE)).some((byte) => byte > 0x20);
    if (fault !== undefined && !this.isCut) this.fault = `${fault}; what came before was read`;
  }

  async *#limited(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    let passed = 0;
    for await (const chunk of chunks) {
      const room = this.limits.bytes(this.#received) - passed;
      yield chunk.subarray(0, room);
      passed += chunk.length;
      if (chunk.length <= room) continue;
      this.fault = this.limits.tooLarge;
      return;
    }
  }
}
