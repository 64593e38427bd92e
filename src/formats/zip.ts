import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';

const MOST_FILES = 1000;

export interface ZipMember {
  name: string;
  bytes: Buffer;
}

/** The message completes "the archive …". */
export class ArchiveError extends Error {
  override readonly name = 'ArchiveError';

  constructor(
    override readonly message: 'is locked' | 'is too large' | 'is damaged',
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Its first file's header, or the end of an empty archive. */
export const isZip = (start: Buffer): boolean => ['504b0304', '504b0506'].includes(start.toString('hex', 0, 4));

/** How much may still be unpacked. Archives within archives draw on the same. */
export interface ZipAllowance {
  bytes: number;
}

/** No file is unpacked beyond the size that it states, so a bomb costs no more than the allowance. */
export async function unzip(bytes: Buffer, allowance: ZipAllowance): Promise<ZipMember[]> {
  const { default: yauzl } = await import('yauzl');
  const members: ZipMember[] = [];
  try {
    // Decoding the names would refuse an archive for one that starts with a slash, though nothing is written here.
    const zip = await yauzl.fromBufferPromise(bytes, { decodeStrings: false });
    if (zip.entryCount > MOST_FILES) throw new ArchiveError('is too large');
    for await (const entry of zip.eachEntry()) {
      if (entry.isEncrypted()) throw new ArchiveError('is locked');
      allowance.bytes -= entry.uncompressedSize;
      if (allowance.bytes < 0) throw new ArchiveError('is too large');
      const content = await buffer(await zip.openReadStreamPromise(entry));
      if (crc32(content) !== entry.crc32) throw new ArchiveError('is damaged');
      members.push({ name: entry.fileNameRaw.toString().replaceAll('\\', '/'), bytes: content });
    }
    return members;
  } catch (cause) {
    throw cause instanceof ArchiveError ? cause : new ArchiveError('is damaged', { cause });
  }
}
