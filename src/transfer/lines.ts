// Records as the text of an export.
import { pace } from '../store/pace.js';

const CHUNK_CHARACTERS = 64 * 1024;

export const lineOf = (record: unknown): string => `${JSON.stringify(record)}\n`;

export async function* inChunks(records: AsyncIterable<unknown>): AsyncGenerator<{ text: string; records: number }> {
  let chunk = { text: '', records: 0 };
  for await (const record of records) {
    chunk.text += lineOf(record);
    chunk.records += 1;
    await pace();
    if (chunk.text.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = { text: '', records: 0 };
  }
  if (chunk.records > 0) yield chunk;
}
