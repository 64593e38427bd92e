import { ByteSource } from '../../formats/byte-source.js';
import { CompressionError, gunzip, inflate, seekGzip, unbrotli } from '../../formats/compression.js';
import { FetchFailure } from './transport.js';

type Parts = AsyncIterable<Uint8Array>;

export const ACCEPTED_CODINGS = 'gzip, deflate, br';

const READABLE = new Set(['gzip', 'x-gzip', 'deflate', 'br']);
/** Any other value is a mistake such as "utf-8" or "none", which browsers ignore too. */
const UNREADABLE = new Set(['zstd', 'compress', 'x-compress', 'dcb', 'dcz']);
const MOST_CODINGS = 4;

/** Undoes the codings that Content-Encoding lists. Nothing is read or unpacked more than a few parts ahead. */
export async function* unpack(body: Parts, contentEncoding: string[], signal: AbortSignal): AsyncGenerator<Uint8Array> {
  const codings = contentEncoding
    .flatMap((value) => value.toLowerCase().split(','))
    .map((coding) => coding.trim())
    .filter((coding) => READABLE.has(coding) || UNREADABLE.has(coding));
  if (codings.length > MOST_CODINGS)
    throw new FetchFailure('lasting', `the answer is compressed more than ${MOST_CODINGS} times over`);
  yield* codings.reduceRight((parts, coding) => undo(parts, coding, signal), body);
}

async function* undo(parts: Parts, coding: string, signal: AbortSignal): AsyncGenerator<Uint8Array> {
  const source = new ByteSource(parts);
  try {
    if ((await source.peek(1)).length === 0) return;
    for await (const part of await decompressed(source, coding)) {
      signal.throwIfAborted();
      yield part;
    }
  } catch (error) {
    if (!(error instanceof CompressionError)) throw error;
    throw error.message === 'is cut short'
      ? new FetchFailure('passing', 'the compressed answer broke off before its end')
      : new FetchFailure('lasting', 'the compressed answer is damaged');
  } finally {
    await source.close();
  }
}

/** Servers mislabel, so the first bytes decide where they can. */
async function decompressed(source: ByteSource, coding: string): Promise<Parts> {
  if (UNREADABLE.has(coding))
    throw new FetchFailure('lasting', `the answer is compressed with ${coding}, which was not asked for`);
  if (coding === 'br') return unbrotli(source);
  if (await seekGzip(source)) return gunzip(source);
  return coding === 'deflate' ? inflate(source) : source;
}
