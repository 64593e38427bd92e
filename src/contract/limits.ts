import { looksBinary } from '../formats/encoding.js';
import { Problem } from './problem.js';

/** The largest body of a page, line of a batch, or file. */
export const LARGEST_PAGE_BYTES = 32 * 1024 * 1024;

export const tooLarge = (what: string): Problem =>
  new Problem('too_large', `${what} is over the limit of 32 MiB. Only a page's first 15 MB are read.`);

/** In base64, a larger one would leave no room in a body for the page's other fields. */
const LARGEST_DOCUMENT_MIB = 23;

export function refuseLargeDocument({ length }: Uint8Array, what: string): void {
  if (length > LARGEST_DOCUMENT_MIB * 1024 * 1024)
    throw new Problem(
      'too_large',
      `${what} is over the limit of ${LARGEST_DOCUMENT_MIB} MiB for a PDF or a Word file.`,
    );
}

/** All of a stream that holds one page. It stops reading as soon as there is too much. */
export async function readBounded(chunks: AsyncIterable<Uint8Array>, what: string): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > LARGEST_PAGE_BYTES) throw tooLarge(what);
    parts.push(chunk);
  }
  return Buffer.concat(parts);
}

export function refuseBinary(content: string, what: string): void {
  if (looksBinary(content)) {
    throw new Problem(
      'not_text',
      `${what} is binary data, such as a PDF, an image or an archive, and not a web page or a text.`,
    );
  }
}

export const cutShort = (options?: ErrorOptions): Problem =>
  new Problem('malformed_request', 'The body ended before it was complete.', options);

/** Node gives an empty body, and no error, for a sender that was gone before its first byte was read. */
export function assertBodyArrived({ signal }: Request, bytesRead: number): void {
  if (bytesRead === 0 && signal.aborted) throw cutShort();
}
