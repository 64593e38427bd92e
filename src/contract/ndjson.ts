import { TextDecoder } from '@exodus/bytes/encoding.js';
import { ByteSource } from '../formats/byte-source.js';
import { LineSplitter, withLineFeeds, type MeasuredLine } from '../formats/lines.js';
import { jsonEncoding, parseJson } from './json.js';
import { LARGEST_PAGE_BYTES, tooLarge } from './limits.js';
import { Problem } from './problem.js';

/** Enough of the start to tell the encoding. */
const SNIFFED_BYTES = 16;
const BLANK = /^[\0\t \xef\xbb\xbf\ufeff]*$/;

/** A line that is not blank, with its number from 1. */
export type JsonLine = { line: number; bytes: number } & ({ value: unknown } | { problem: Problem });

/** Reads newline-delimited JSON as it arrives. A line that is broken or too long costs only itself. */
export async function* readJsonLines(chunks: AsyncIterable<Uint8Array>, contentType = ''): AsyncGenerator<JsonLine> {
  const source = new ByteSource(chunks);
  try {
    const encoding = jsonEncoding(await source.peek(SNIFFED_BYTES), contentType);
    // Unless it is UTF-16, a line is cut out as bytes and then decoded, so that a bad byte spoils one line only.
    const utf16 = encoding.startsWith('utf-16') ? new TextDecoder(encoding) : undefined;
    const width = utf16 === undefined ? 1 : 2;
    const texts = async function* (): AsyncGenerator<string> {
      for await (const chunk of source) yield utf16?.decode(chunk, { stream: true }) ?? chunk.toString('latin1');
    };
    const read = function* ({ text, number: line, length }: MeasuredLine): Generator<JsonLine> {
      const bytes = length * width;
      if (bytes > LARGEST_PAGE_BYTES) yield { line, bytes, problem: tooLarge('The line') };
      else if (BLANK.test(text)) return;
      else if (utf16 === undefined) yield { line, bytes, ...parseLine(Buffer.from(text, 'latin1'), encoding) };
      else yield { line, bytes, ...parseLine(Buffer.from(text), 'utf-8') };
    };
    const splitter = new LineSplitter(LARGEST_PAGE_BYTES / width);
    for await (const text of withLineFeeds(texts())) for (const line of splitter.write(text)) yield* read(line);
    yield* read(splitter.end());
  } finally {
    await source.close();
  }
}

function parseLine(bytes: Uint8Array, encoding: string): { value: unknown } | { problem: Problem } {
  try {
    return { value: parseJson(bytes, encoding, 'The line') };
  } catch (error) {
    if (error instanceof Problem) return { problem: error };
    throw error;
  }
}
