// Records as the text of an export.
import { createHash } from 'node:crypto';

const CHUNK_CHARACTERS = 64 * 1024;

export const lineOf = (record: unknown): string => `${JSON.stringify(record)}\n`;

/** The records in chunks of lines, and then the line that counts them and has their checksum. */
export async function* linesWithEnd(source: AsyncIterable<unknown>): AsyncGenerator<string> {
  const hash = createHash('sha256');
  let [chunk, records] = ['', 0];
  for await (const record of source) {
    chunk += lineOf(record);
    records += 1;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    hash.update(chunk);
    yield chunk;
    chunk = '';
  }
  yield chunk + lineOf({ type: 'end', records, sha256: hash.update(chunk).digest('hex') });
}
