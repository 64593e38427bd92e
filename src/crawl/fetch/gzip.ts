// The members of a gzip file are framed here (RFC 1952), because Node's own gunzip throws away the last of its output
// when rubbish follows, such as a cache plugin's comment.
import { crc32, createInflateRaw } from 'node:zlib';
import type { ByteSource } from './byte-source.js';

/** Deflate packs about 1,000 to 1 at best, so a step unpacks to 8 MB at most. */
const STEP_BYTES = 8 * 1024;
/** Enough for a file that was appended to for each of its addresses. An empty member costs time all the same. */
export const MOST_MEMBERS = 100_000;
const HEADER_BYTES = 10;
const LONGEST_HEADER_TEXT = 4096;
const TRAILER_BYTES = 8;

const enum Flag {
  HeaderCheck = 2,
  Extra = 4,
  Name = 8,
  Comment = 16,
}

/** A script that serves the file may print a byte order mark or blank lines first. */
// eslint-disable-next-line no-control-regex
const MAGIC = /^(?:\xef\xbb\xbf)?[\t\n\r ]*(?=\x1f\x8b)/;
export const MAGIC_RANGE = 32;

export const CUT_SHORT = 'its gzip data is cut short';
const DAMAGED = 'its gzip data is damaged';

/** Whether a member starts here. If so, the source is left at its first byte. */
export async function seekGzip(source: ByteSource): Promise<boolean> {
  const lead = MAGIC.exec((await source.peek(MAGIC_RANGE)).toString('latin1'));
  if (lead !== null) await source.take(lead[0].length);
  return lead !== null;
}

/** Unpacks as much as can be, and returns why that was not all. */
export async function* gunzip(
  source: ByteSource,
  mostMembers = (): number => MOST_MEMBERS,
): AsyncGenerator<Uint8Array, string | undefined> {
  for (let members = 0; await seekGzip(source); members += 1) {
    if (members >= mostMembers()) return 'its gzip data has too many parts';
    await skipHeader(source);
    const fault = yield* inflateMember(source);
    if (fault !== undefined) return fault;
  }
  return undefined;
}

async function skipHeader(source: ByteSource): Promise<void> {
  const flags = (await source.take(HEADER_BYTES)).at(3) ?? 0;
  if (flags & Flag.Extra) {
    const [low = 0, high = 0] = await source.take(2);
    await source.take(low + high * 256);
  }
  for (const text of [Flag.Name, Flag.Comment])
    if (flags & text) await source.take((await source.peek(LONGEST_HEADER_TEXT)).indexOf(0) + 1);
  if (flags & Flag.HeaderCheck) await source.take(2);
}

async function* inflateMember(source: ByteSource): AsyncGenerator<Uint8Array, string | undefined> {
  const inflater = createInflateRaw();
  const output: Buffer[] = [];
  let settle: (isSound: boolean) => void = () => undefined;
  inflater.on('data', (piece: Buffer) => output.push(piece)).on('error', () => settle(false));
  let checksum = 0;
  try {
    for await (const step of source.blocks(STEP_BYTES)) {
      const before = inflater.bytesWritten;
      const isSound = await new Promise<boolean>((resolve) => {
        settle = resolve;
        inflater.write(step, (error) => resolve(!error));
      });
      for (const piece of output.splice(0)) {
        checksum = crc32(piece, checksum);
        yield piece;
      }
      if (!isSound) return DAMAGED;
      const unused = step.subarray(inflater.bytesWritten - before);
      if (unused.length === 0) continue;
      source.giveBack(unused);
      const trailer = await source.take(TRAILER_BYTES);
      if (trailer.length < TRAILER_BYTES) return CUT_SHORT;
      return trailer.readUInt32LE() === checksum ? undefined : DAMAGED;
    }
    return CUT_SHORT;
  } finally {
    inflater.destroy();
  }
}
