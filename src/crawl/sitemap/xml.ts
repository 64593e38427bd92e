import { XmlLimitError, XmlParser, type XmlElement, type XmlHandler } from '../../formats/xml.js';
import type { ItemCollector } from './collector.js';
import { DIALECTS, URLSET } from './dialects.js';
import { Entry, baseAt, type Surroundings } from './entry.js';
import type { TextReader } from './items.js';
import { Prologue } from './prologue.js';

const PROTOCOL_URLS = 50_000;
const ENTRY_END = /<\/(?:url|sitemap|item|entry)>/;

/** Reads sitemaps, indexes and feeds. */
export class XmlReader implements TextReader, XmlHandler {
  readonly #parser: XmlParser;
  readonly #prologue = new Prologue();
  #hasEntities = false;
  #around: Surroundings | undefined;
  #openRoot: XmlElement | undefined;
  #entry: Entry | undefined;
  #isStopped = false;

  constructor(
    private readonly findings: ItemCollector,
    private readonly base: string | undefined,
    firstLine: number,
  ) {
    this.#parser = new XmlParser(this, firstLine);
  }

  write(text: string): void {
    try {
      if (!this.#isStopped) this.#parser.write(text);
    } catch (error) {
      if (!(error instanceof XmlLimitError)) throw error;
      if (this.#around === undefined) throw this.#prologue.refusal();
      this.#isStopped = true;
      this.findings.fault(`line ${this.#parser.line}: ${error.message}; the rest was not read`);
    }
    if (this.#around === undefined) this.#prologue.passed(text.length);
  }

  end(isCut: boolean): void {
    if (this.#around === undefined) throw this.#prologue.refusal();
    this.#entry?.report();
    if (isCut || this.#isStopped) return;
    const unclosed = this.#openRoot ?? this.#entry?.element;
    if (unclosed !== undefined)
      this.findings.fault(
        `is cut short: it ends on line ${this.#parser.line}, before </${unclosed.name.slice(0, 40)}>`,
      );
    const count = this.findings.urlCount;
    if (count > PROTOCOL_URLS && this.#around.dialect.isSitemap)
      this.findings.fault(`has ${count.toLocaleString('en')} URLs; all were read, but search engines stop at 50,000`);
  }

  doctype(declaration: string): void {
    if (this.#around === undefined) this.#prologue.doctype(declaration);
    this.#hasEntities ||= declaration.includes('[');
  }

  open(element: XmlElement): void {
    const { name, prefix, parent, attributes, line } = element;
    if (this.#around !== undefined && [...attributes.values()].some((value) => ENTRY_END.test(value)))
      this.findings.faultAt(line, 'a quote before this is not closed, and the entries within it were not read');
    if (this.#entry?.skips(element)) return;
    const dialect = DIALECTS.get(name);
    if (dialect !== undefined) {
      if (this.#entry !== undefined) this.findings.faultAt(line, 'the entry is cut short by another document');
      this.#entry = undefined;
      this.#openRoot = element;
      this.#around = { dialect, rootPrefix: prefix, base: baseAt(element, this.base), hasEntities: this.#hasEntities };
      return;
    }
    // Entries whose root is missing, or has another name, are a sitemap still.
    if (this.#around === undefined && name === 'loc' && parent !== undefined && URLSET.entries.has(parent.name)) {
      this.#around = { dialect: URLSET, rootPrefix: prefix, base: this.base, hasEntities: this.#hasEntities };
      this.#entry = new Entry(parent, this.#around, this.findings);
    }
    if (this.#around === undefined) this.#prologue.element(name);
    else this.#openInDocument(element, this.#around);
  }

  close(element: XmlElement): void {
    if (element === this.#entry?.element) this.#endEntry();
    if (element === this.#openRoot) this.#openRoot = undefined;
  }

  #openInDocument(element: XmlElement, around: Surroundings): void {
    const { name, prefix } = element;
    const { dialect, rootPrefix } = around;
    if (name === 'channel') around.base = baseAt(element, around.base);
    // An entry within an entry means that an end tag is missing.
    if (dialect.entries.has(name) && (this.#entry?.isOwn(element) ?? true)) {
      this.#endEntry();
      this.#entry = new Entry(element, around, this.findings);
      return;
    }
    if (dialect.isSitemap && name === 'loc' && (prefix === '' || prefix === rootPrefix))
      this.#entry ??= new Entry(element, around, this.findings);
    this.#entry?.add(element);
  }

  #endEntry(): void {
    this.#entry?.end();
    this.#entry = undefined;
  }
}
