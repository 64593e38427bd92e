import { setImmediate as nextTurn } from 'node:timers/promises';
import { ByteSource } from './byte-source.js';
import { CompressionError, MOST_MEMBERS, gunzip, seekGzip } from './compression.js';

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

/** No limit that one layer of gzip could reach, so that the work is in proportion to what was sent. */
const PROPORTIONAL: UnpackLimits = {
  bytes: (received) => 1024 * 1024 + 1100 * received,
  // With `gzip`, nginx's access_log writes a member each time that it empties its buffer.
  members: (received) => MOST_MEMBERS + received / 50,
  tooLarge: 'it is gzip within gzip, and unpacks to over 1,100 times its size; the rest was not read',
};

/** A file's bytes, gzipped or not. Whatever stops them early ends them quietly, so that what was read can be used. */
export class Unpacker {
  /** Why the bytes stopped early, if the file is the cause. */
  fault: string | undefined;
  /** What the stream of chunks threw. */
  failure: { error: unknown } | undefined;
  /** Whether something other than padding follows the gzip data. It is not read. */
  hasRemainder = false;
  #received = 0;

  constructor(private readonly limits = PROPORTIONAL) {}

  get isCut(): boolean {
    return this.fault !== undefined || this.failure !== undefined;
  }

  async *blocks(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer> {
    const layers = [new ByteSource(this.#limited(this.#counted(chunks)))];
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

  async *#counted(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      this.#received += chunk.length;
      yield chunk;
    }
  }

  async *#gunzipped(source: ByteSource): AsyncGenerator<Uint8Array> {
    yield* gunzip(source, () => this.limits.members(this.#received));
    this.hasRemainder ||= (await source.peek(32)).some((byte) => byte > 0x20);
  }

  async *#limited(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    let passed = 0;
    try {
      for await (const chunk of chunks) {
        const room = this.limits.bytes(this.#received) - passed;
        yield chunk.subarray(0, room);
        passed += chunk.length;
        if (chunk.length <= room) continue;
        this.fault = this.limits.tooLarge;
        return;
      }
    } catch (error) {
      if (!(error instanceof CompressionError)) this.failure = { error };
      else if (!this.isCut) this.fault = `its gzip data ${error.message}; what came before was read`;
    }
  }
}
