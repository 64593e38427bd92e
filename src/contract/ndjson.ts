import { jsonEncoding, parseJson } from './json.js';
import { LARGEST_PAGE_BYTES, tooLarge } from './limits.js';
import { Problem } from './problem.js';

/** Enough of the start to tell the encoding. */
const SNIFFED_BYTES = 16;

/** A line that is not blank, with its number from 1. */
export type JsonLine = { line: number; bytes: number } & ({ value: unknown } | { problem: Problem });

/** Reads newline-delimited JSON as it arrives. A line that is broken or too long costs only itself. */
export async function* readJsonLines(chunks: AsyncIterable<Uint8Array>, contentType = ''): AsyncGenerator<JsonLine> {
  let splitter: LineSplitter | undefined;
  let start: Uint8Array = new Uint8Array();
  for await (const chunk of chunks) {
    if (splitter !== undefined) {
      yield* splitter.write(chunk);
      continue;
    }
    start = Buffer.concat([start, chunk]);
    if (start.length < SNIFFED_BYTES) continue;
    splitter = new LineSplitter(jsonEncoding(start.subarray(0, SNIFFED_BYTES), contentType));
    yield* splitter.write(start);
  }
  if (splitter === undefined) {
    splitter = new LineSplitter(jsonEncoding(start, contentType));
    yield* splitter.write(start);
  }
  yield* splitter.end();
}

const [CR, LF] = [0x0d, 0x0a];
const BLANK_BYTES = new Set([0x00, 0x09, 0x20, 0xef, 0xbb, 0xbf, 0xfe, 0xff]);

/** Cuts bytes at CR, LF or CRLF before they are decoded, so that a bad byte spoils one line only. */
class LineSplitter {
  readonly #encoding: string;
  /** The bytes in a code unit, and which of them holds an ASCII character. */
  readonly #width: number;
  readonly #low: number;
  #odd: Uint8Array = new Uint8Array();
  #parts: Uint8Array[] = [];
  #bytes = 0;
  #line = 1;
  #isAfterCr = false;

  constructor(encoding: string) {
    this.#encoding = encoding;
    this.#width = encoding.startsWith('utf-16') ? 2 : 1;
    this.#low = encoding === 'utf-16be' ? 1 : 0;
  }

  *write(chunk: Uint8Array): Generator<JsonLine> {
    const bytes = this.#odd.length > 0 ? Buffer.concat([this.#odd, chunk]) : chunk;
    const whole = bytes.length - (bytes.length % this.#width);
    this.#odd = bytes.subarray(whole);
    let from = 0;
    for (const at of this.#breaksIn(bytes.subarray(0, whole))) {
      this.#keep(bytes.subarray(from, at));
      const unit = bytes[at + this.#low];
      if (unit === CR || !this.#isAfterCr || this.#bytes > 0) yield* this.#endLine();
      this.#isAfterCr = unit === CR;
      from = at + this.#width;
    }
    this.#keep(bytes.subarray(from, whole));
  }

  *end(): Generator<JsonLine> {
    this.#keep(this.#odd);
    yield* this.#endLine();
  }

  /** Where the units that are CR or LF start. Native searches jump there, each over any byte only once. */
  *#breaksIn(chunk: Uint8Array): Generator<number> {
    const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
    const next = (byte: number, from: number): number => {
      const at = bytes.indexOf(byte, from);
      return at < 0 ? bytes.length : at;
    };
    let [cr, lf] = [next(CR, 0), next(LF, 0)];
    for (let at = Math.min(cr, lf); at < bytes.length; at = Math.min(cr, lf)) {
      if (at === cr) cr = next(CR, at + 1);
      else lf = next(LF, at + 1);
      // In UTF-16, such a byte may be half of another character.
      if (this.#width === 1 || (at % 2 === this.#low && bytes[at ^ 1] === 0)) yield at - this.#low;
    }
  }

  #keep(part: Uint8Array): void {
    this.#bytes += part.length;
    if (this.#bytes > LARGEST_PAGE_BYTES) this.#parts = [];
    else this.#parts.push(part);
  }

  *#endLine(): Generator<JsonLine> {
    const [line, bytes, content] = [this.#line, this.#bytes, Buffer.concat(this.#parts)];
    this.#line += 1;
    this.#bytes = 0;
    this.#parts = [];
    if (bytes > LARGEST_PAGE_BYTES) yield { line, bytes, problem: tooLarge('The line') };
    else if (!content.every((byte) => BLANK_BYTES.has(byte))) yield { line, bytes, ...this.#parse(content) };
  }

  #parse(content: Uint8Array): { value: unknown } | { problem: Problem } {
    try {
      return { value: parseJson(content, this.#encoding, 'The line') };
    } catch (error) {
      if (error instanceof Problem) return { problem: error };
      throw error;
    }
  }
}
