import { setImmediate as nextTurn } from 'node:timers/promises';
import { unlessBinary } from '../crawl/sitemap/format.js';
import { NotASitemap } from '../crawl/sitemap/items.js';
import { ByteSource } from '../formats/byte-source.js';
import { decodeBlocks } from '../formats/encoding.js';
import { BLOCK_BYTES, Unpacker } from '../formats/unpacker.js';
import { LARGEST_ARCHIVE_BYTES, isArchive, type PagesTable } from './export/archive.js';
import { linesOf, type FileLine } from './lines.js';
import { unusable } from './unusable.js';

/** All of an export from Search Console's own pages, which has 1,000 rows at most. */
const SAMPLE_LINES = 1100;
const SAMPLE_LENGTH = 512 * 1024;

export type TableFinder = (archive: Uint8Array) => Promise<PagesTable>;

/** A file of any size as lines of text, unpacked and decoded. Of a ZIP or a workbook, they are its table of pages. */
export class Upload {
  /** Set once the file is known to be in a legacy encoding that it does not declare. */
  guessedEncoding: string | undefined;
  /** Says which table was read, if an archive has several. */
  warning: string | undefined;
  /** The number of the last line that has been read. */
  lastLine = 0;
  readonly #unpacker = new Unpacker();
  readonly #batches: AsyncGenerator<FileLine[], void>;
  #sample: FileLine[] = [];

  constructor(chunks: AsyncIterable<Uint8Array>, contentType: string, findTable: TableFinder) {
    const texts = decodeBlocks(unlessBinary(this.#blocks(chunks, findTable)), contentType, (encoding) => {
      this.guessedEncoding = encoding;
    });
    this.#batches = linesOf(texts, () => this.#unpacker.isCut);
  }

  /** Why the file was read only in part. */
  get fault(): string | undefined {
    const { fault, hasRemainder } = this.#unpacker;
    return fault ?? (hasRemainder ? 'something else follows its gzip data; import that part on its own' : undefined);
  }

  /** The first lines, which tell the file's kind and layout. `batches` gives them again. */
  async sample(): Promise<FileLine[]> {
    for (let length = 0; this.#sample.length < SAMPLE_LINES && length < SAMPLE_LENGTH;) {
      const batch = await this.#next();
      if (batch === undefined) break;
      this.#sample = this.#sample.concat(batch);
      length += batch.reduce((sum, { text }) => sum + text.length, 0);
    }
    if (this.#sample.length === 0 && this.#unpacker.isCut)
      throw unusable('is gzip data that is cut short or damaged within its first line. Copy it again');
    return this.#sample.slice(0, SAMPLE_LINES);
  }

  async *batches(): AsyncGenerator<FileLine[]> {
    yield this.#sample.splice(0);
    for (let batch = await this.#next(); batch !== undefined; batch = await this.#next()) yield batch;
  }

  async close(): Promise<void> {
    await this.#batches.return(undefined);
  }

  async *#blocks(chunks: AsyncIterable<Uint8Array>, findTable: TableFinder): AsyncGenerator<Buffer, void> {
    const source = new ByteSource(this.#unpacker.blocks(chunks));
    try {
      if (!isArchive(await source.peek(4))) return void (yield* source.blocks(BLOCK_BYTES));
      const archive = await source.take(LARGEST_ARCHIVE_BYTES + 1);
      if (this.#unpacker.failure !== undefined) return;
      const { bytes, warning } = await findTable(archive);
      this.warning = warning;
      for (let at = 0; at < bytes.length; at += BLOCK_BYTES) {
        yield Buffer.from(bytes.subarray(at, at + BLOCK_BYTES));
        await nextTurn();
      }
    } finally {
      await source.close();
    }
  }

  async #next(): Promise<FileLine[] | undefined> {
    const next = await this.#batches.next().catch((error: unknown) => {
      throw error instanceof NotASitemap ? unusable(otherFormat(error.message)) : error;
    });
    if (next.done && this.#unpacker.failure !== undefined) throw this.#unpacker.failure.error;
    if (next.done) return undefined;
    this.lastLine = next.value.at(-1)?.number ?? this.lastLine;
    return next.value;
  }
}

const otherFormat = (cause: string): string =>
  cause.includes('PDF') ? 'is a PDF. Export the report from Search Console as CSV or for Excel' : cause;
