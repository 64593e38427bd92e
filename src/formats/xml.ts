import { decodeHTMLStrict } from 'entities/decode';
import { Parser } from 'htmlparser2';

/** The parser holds a tag or a comment whole, and its work for each tag grows with the depth. */
const LONGEST_TOKEN = 4 * 1024 * 1024;
const DEEPEST = 256;
const MOST_ATTRIBUTES = 64;
const LONGEST_TEXT = 32 * 1024;

export interface XmlElement {
  /** Names are in lower case. */
  prefix: string;
  name: string;
  attributes: Map<string, string>;
  parent: XmlElement | undefined;
  line: number;
  /** The start of its text before any child. It is set once a tag follows. */
  text: string;
  hasChildren: boolean;
}

export interface XmlHandler {
  open(element: XmlElement): void;
  close(element: XmlElement): void;
  /** Gets what follows the word DOCTYPE, up to the first ">". */
  doctype(declaration: string): void;
}

export class XmlLimitError extends Error {
  override readonly name = 'XmlLimitError';
}

/** Streams XML that need not be well-formed, with LF as its line end. Elements that are open at its end stay so. */
export class XmlParser {
  readonly #parser: Parser;
  readonly #open: XmlElement[] = [];
  #escaped = '';
  #isInCdata = false;
  #written = 0;
  #tokenStart = 0;
  #piece = '';
  /** The first line end in the piece that is not yet counted, or -1. */
  #lineEnd = -1;

  constructor(
    private readonly handler: XmlHandler,
    /** How far it has read. */
    public line = 1,
  ) {
    this.#parser = new Parser(
      {
        onopentag: (name, attributes) => this.#onOpen(name, attributes),
        onclosetag: () => this.#onClose(),
        ontext: (text) => this.#onText(this.#isInCdata ? text.replaceAll('&', '&amp;') : text),
        oncdatastart: () => (this.#isInCdata = true),
        oncdataend: () => (this.#isInCdata = false),
        onprocessinginstruction: (name, data) => name === '!doctype' && handler.doctype(data.slice(name.length).trim()),
      },
      // Entities are decoded here, so that HTML's names are known too. Each needs its semicolon, so "&copy=2" stays.
      { xmlMode: true, lowerCaseTags: true, lowerCaseAttributeNames: true, decodeEntities: false },
    );
  }

  write(piece: string): void {
    // A declaration that was typed without its last "?" would take in the whole file.
    const text = this.#written === 0 ? piece.replace(/^(<\?xml[^>?]*)>/, '$1?>') : piece;
    this.#piece = text;
    this.#lineEnd = text.indexOf('\n');
    this.#parser.write(text);
    this.#countLines(text.length);
    this.#written += text.length;
    if (this.#written - this.#tokenStart > LONGEST_TOKEN) throw new XmlLimitError('a tag or a comment is too long');
  }

  #onOpen(qualified: string, written: Record<string, string>): void {
    this.#endText();
    this.#countLines(this.#parser.endIndex - this.#written);
    if (this.#open.length === DEEPEST) throw new XmlLimitError(`elements are nested over ${DEEPEST} deep`);
    const attributes = new Map<string, string>();
    for (const key of Object.keys(written).slice(0, MOST_ATTRIBUTES))
      attributes.set(key, decodeHTMLStrict(written[key]));
    const colon = qualified.indexOf(':');
    const [prefix, name] = [qualified.slice(0, Math.max(0, colon)), qualified.slice(colon + 1)];
    const parent = this.#open.at(-1);
    if (parent !== undefined) parent.hasChildren = true;
    const element = { prefix, name, attributes, parent, line: this.line, text: '', hasChildren: false };
    this.#open.push(element);
    this.handler.open(element);
  }

  #onClose(): void {
    this.#endText();
    const element = this.#open.pop();
    if (element !== undefined) this.handler.close(element);
  }

  #onText(escaped: string): void {
    this.#tokenStart = this.#parser.endIndex;
    if (this.#escaped.length <= LONGEST_TEXT)
      this.#escaped += (this.#escaped === '' ? escaped.trimStart() : escaped).slice(0, LONGEST_TEXT);
  }

  #endText(): void {
    this.#tokenStart = this.#parser.endIndex;
    const element = this.#open.at(-1);
    if (element?.hasChildren === false) element.text = decodeHTMLStrict(this.#escaped);
    this.#escaped = '';
  }

  #countLines(upTo: number): void {
    for (; this.#lineEnd >= 0 && this.#lineEnd < upTo; this.line += 1)
      this.#lineEnd = this.#piece.indexOf('\n', this.#lineEnd + 1);
  }
}
