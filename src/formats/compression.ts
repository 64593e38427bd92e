import type { Transform } from 'node:stream';
import { crc32, createBrotliDecompress, createInflate, createInflateRaw, type Zlib } from 'node:zlib';
import type { ByteSource } from './byte-source.js';

/** Enough for a file that was appended to line by line. An empty member costs time all the same. */
export const MOST_MEMBERS = 100_000;

const INPUT_BYTES = 8 * 1024;
const OUTPUT = { chunkSize: 64 * 1024 };

/** The message completes "the data …". */
export class CompressionError extends Error {
  override readonly name = 'CompressionError';

  constructor(override readonly message: 'is cut short' | 'is damaged' | 'has too many parts') {
    super(message);
  }
}

export const unbrotli = (source: ByteSource): AsyncGenerator<Buffer> =>
  decompress(source, createBrotliDecompress(OUTPUT));

/** With zlib's header or without: servers send both as "deflate". */
export async function* inflate(source: ByteSource): AsyncGenerator<Buffer> {
  const [first, second] = await source.peek(2);
  const hasHeader = (first & 0x8f) === 8 && (first * 256 + second) % 31 === 0;
  yield* decompress(source, hasHeader ? createInflate(OUTPUT) : createInflateRaw(OUTPUT));
}

/** Whether gzip data starts here, perhaps after a byte order mark or blank lines that a script printed. Skips those. */
export async function seekGzip(source: ByteSource): Promise<boolean> {
  // eslint-disable-next-line no-control-regex
  const lead = /^(?:\xef\xbb\xbf)?[\t\n\r ]*(?=\x1f\x8b)/.exec((await source.peek(32)).toString('latin1'));
  if (lead !== null) await source.take(lead[0].length);
  return lead !== null;
}

/**
 * Leaves the source at whatever follows the last member. Node's own gunzip throws away the last of its output when
 * something does follow, such as a cache plugin's comment, so the header and trailer of RFC 1952 are read here.
 */
export async function* gunzip(source: ByteSource, mostMembers = (): number => MOST_MEMBERS): AsyncGenerator<Buffer> {
  for (let members = 0; await seekGzip(source); members += 1) {
    if (members >= mostMembers()) throw new CompressionError('has too many parts');
    await skipGzipHeader(source);
    let checksum = 0;
    for await (const part of decompress(source, createInflateRaw(OUTPUT))) {
      checksum = crc32(part, checksum);
      yield part;
    }
    const trailer = await source.take(8);
    if (trailer.length < 8) throw new CompressionError('is cut short');
    if (trailer.readUInt32LE() !== checksum) throw new CompressionError('is damaged');
  }
}

async function skipGzipHeader(source: ByteSource): Promise<void> {
  const flags = (await source.take(10)).at(3) ?? 0;
  const [hasChecksum, hasExtra, ...hasTexts] = [2, 4, 8, 16].map((flag) => (flags & flag) !== 0);
  const [low = 0, high = 0] = await source.take(hasExtra ? 2 : 0);
  await source.take(low + high * 256);
  for (const hasText of hasTexts) if (hasText) await source.take((await source.peek(4096)).indexOf(0) + 1);
  if (hasChecksum) await source.take(2);
}

/** Feeds the stream by hand. A pipe would read ahead, and drop what was unpacked before an error. */
async function* decompress(source: ByteSource, stream: Transform & Zlib): AsyncGenerator<Buffer> {
  let wake = (): void => {};
  for (const event of ['readable', 'end', 'error']) stream.on(event, () => wake());
  try {
    for (;;) {
      const input = await source.take(INPUT_BYTES);
      const before = stream.bytesWritten;
      let isWritten = false;
      const onWritten = (): void => {
        isWritten = true;
        wake();
      };
      if (input.length === 0) stream.end();
      else stream.write(input, onWritten);
      for (;;) {
        const output = stream.read() as Buffer | null;
        const error: NodeJS.ErrnoException | null = stream.errored;
        if (output !== null) yield output;
        else if (error !== null)
          throw new CompressionError(error.code === 'Z_BUF_ERROR' ? 'is cut short' : 'is damaged');
        else if (isWritten || stream.readableEnded) break;
        else await new Promise<void>((resolve) => (wake = resolve));
      }
      const unused = input.subarray(stream.bytesWritten - before);
      if (input.length === 0 || unused.length > 0) return source.giveBack(unused);
    }
  } finally {
    stream.destroy();
  }
}
