import type { ItemCollector } from './collector.js';
import { sitemapFormatOf } from './format.js';
import type { SitemapOptions, TextReader } from './items.js';
import { ListReader } from './list.js';
import { XmlReader } from './xml.js';

const HEAD_LENGTH = 12 * 1024;

/** Holds the text back until its start tells the format, then hands it to that format's reader. */
export class AnyFormatReader implements TextReader {
  #head = '';
  #firstLine = 1;
  #reader: TextReader | undefined;

  constructor(
    private readonly findings: ItemCollector,
    private readonly options: SitemapOptions,
  ) {}

  write(text: string): void {
    if (this.#reader !== undefined) return this.#reader.write(text);
    this.#head += text;
    this.#dropBlankLines();
    if (this.#head.length >= HEAD_LENGTH) this.#choose();
  }

  end(isCut: boolean): void {
    (this.#reader ?? this.#choose()).end(isCut);
  }

  /** The first line keeps its indent, which in a table may be an empty cell. */
  #dropBlankLines(): void {
    const blank = this.#head.slice(0, this.#head.length - this.#head.trimStart().length);
    const lines = blank.split('\n');
    const indent = lines[lines.length - 1].slice(-HEAD_LENGTH / 4);
    this.#firstLine += lines.length - 1;
    this.#head = indent + this.#head.slice(blank.length);
  }

  #choose(): TextReader {
    this.#reader =
      sitemapFormatOf(this.#head.trimStart()) === 'markup'
        ? new XmlReader(this.findings, this.options.base, this.#firstLine)
        : new ListReader(this.findings, this.options, this.#firstLine);
    this.#reader.write(this.#head);
    return this.#reader;
  }
}
