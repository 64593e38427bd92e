import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { OpenElements, RELEASED } from './open-elements.js';
import { scriptEnd } from './script-end.js';
import * as tags from './tags.js';

export type Attributes = ReadonlyMap<string, string>;

/** Receives a document as balanced events: each `open` gets its `close`. */
export interface HtmlHandler {
  open(name: string, attributes: Attributes): void;
  close(): void;
  /** The open element at this depth has met its end tag, but blocks inside it stay open. Its `close` follows theirs. */
  release(depth: number): void;
  text(text: string): void;
  /** A range of the source that no analysis can need: a script, a style sheet, a comment or a data URI. */
  ballast(start: number, end: number): void;
}

const DATA_URI = /^data:[\w/+.;=-]*,/;

export const NO_ATTRIBUTES: Attributes = new Map();

/** Parses HTML in one pass and in linear time, closing the elements that a browser would close. */
export function parseHtml(html: string, handler: HtmlHandler): void {
  new TreeBuilder(html, handler).run();
}

class TreeBuilder implements TokenizerCallbacks {
  readonly #isXhtml: boolean;
  readonly #source: string;
  readonly #tokenizer: Tokenizer;
  readonly #handler: HtmlHandler;
  readonly #open = new OpenElements();
  /** The rest of the source from `#offset` on. The tokenizer starts anew after each script, and counts from there. */
  #html: string;
  #offset = 0;
  #scriptStart: number | undefined;
  #tag = '';
  #attributes: Map<string, string> | undefined;
  #attribute = '';
  #value = '';
  #valueStart = 0;
  #isInCode = false;

  constructor(html: string, handler: HtmlHandler) {
    this.#html = html;
    this.#handler = handler;
    this.#source = html;
    // XHTML is parsed as XML, where `<script/>` and `<title/>` are complete.
    this.#isXhtml = html.startsWith('<?xml');
    this.#tokenizer = new Tokenizer({ recognizeSelfClosing: this.#isXhtml }, this);
  }

  run(): void {
    this.#tokenizer.write(this.#html);
    while (this.#scriptStart !== undefined) {
      this.#offset = scriptEnd(this.#source, this.#scriptStart);
      this.#handler.ballast(this.#scriptStart, this.#offset);
      this.#scriptStart = undefined;
      this.#html = this.#source.slice(this.#offset);
      this.#tokenizer.reset();
      this.#tokenizer.write(this.#html);
    }
    this.#tokenizer.end();
  }

  onopentagname(start: number, end: number): void {
    this.#tag = this.#html.slice(start, end).toLowerCase();
    this.#attributes = undefined;
  }

  onattribname(start: number, end: number): void {
    this.#attribute = this.#html.slice(start, end).toLowerCase();
    this.#value = '';
  }

  onattribdata(start: number, end: number): void {
    if (this.#value === '') this.#valueStart = start;
    this.#value += this.#html.slice(start, end);
  }

  onattribentity(codePoint: number): void {
    this.#value += String.fromCodePoint(codePoint);
  }

  onattribend(): void {
    this.#attributes ??= new Map();
    if (
      this.#value.startsWith('data:') &&
      DATA_URI.test(this.#value) &&
      this.#html.startsWith(this.#value, this.#valueStart)
    ) {
      this.#ballast(this.#valueStart + 'data:'.length, this.#valueStart + this.#value.length);
      // Selectors must see what they will see in the HTML that is kept.
      this.#value = 'data:';
    }
    if (!this.#attributes.has(this.#attribute)) this.#attributes.set(this.#attribute, this.#value);
  }

  onopentagend(end: number): void {
    this.#start(false, end);
  }

  onselfclosingtag(end: number): void {
    this.#start(this.#isXhtml || tags.FOREIGN.has(this.#tag) || this.isInForeignContext(), end);
  }

  onclosetag(start: number, end: number): void {
    const name = this.#html.slice(start, end).toLowerCase();
    this.#isInCode = false;
    const depth = tags.HEADINGS.has(name) ? this.#open.innermostOf(tags.HEADINGS) : this.#open.innermost(name);
    if (depth >= 0 && this.#canClose(name, depth)) this.#end(name, depth);
    else if (name === 'p' || name === 'br') {
      this.#handler.open(name, NO_ATTRIBUTES);
      this.#handler.close();
    }
  }

  ontext(start: number, end: number): void {
    if (this.#isInCode) this.#ballast(start, end);
    else this.#handler.text(this.#html.slice(start, end));
  }

  ontextentity(codePoint: number): void {
    this.#handler.text(String.fromCodePoint(codePoint));
  }

  oncomment(start: number, end: number, endOffset: number): void {
    // `<?xml ?>` and the like also come as comments, but would be read as text once emptied.
    if (this.#html.endsWith('<!--', start)) this.#ballast(start, end - endOffset);
  }

  onend(): void {
    this.#closeFrom(0);
  }

  oncdata(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}

  isInForeignContext(): boolean {
    const depth = this.#open.innermostOf(tags.FOREIGN);
    return depth >= 0 && depth > this.#open.innermostOf(tags.HTML_ISLANDS);
  }

  #ballast(start: number, end: number): void {
    this.#handler.ballast(this.#offset + start, this.#offset + end);
  }

  #start(closesItself: boolean, tagEnd: number): void {
    const name = this.#tag;
    this.#closeImplied(name);
    this.#openImplied(name);
    this.#handler.open(name, this.#attributes ?? NO_ATTRIBUTES);
    // The frame's tags are often missing, repeated or misplaced, and all text belongs to the body wherever they stand.
    const isEmpty =
      tags.VOID.has(name) || tags.FRAME.has(name) || (name === 'form' && tags.ROW_HOLDERS.has(this.#open.current));
    if (closesItself || isEmpty) return this.#handler.close();
    this.#open.push(name);
    this.#isInCode = (name === 'script' || name === 'style') && !this.isInForeignContext();
    if (this.#isInCode && name === 'script') {
      this.#scriptStart = this.#offset + tagEnd + 1;
      this.#tokenizer.pause();
    }
  }

  #openImplied(name: string): void {
    const isCell = name === 'td' || name === 'th';
    if (!isCell && name !== 'tr') return;
    if (this.#open.current === 'table') this.#openBare('tbody');
    if (isCell && this.#open.current !== 'tr' && tags.ROW_HOLDERS.has(this.#open.current)) this.#openBare('tr');
  }

  #openBare(name: string): void {
    this.#handler.open(name, NO_ATTRIBUTES);
    this.#open.push(name);
  }

  /** The end of an inline element, or of a form, does not end the blocks that were opened inside it. */
  #end(name: string, depth: number): void {
    const endsBlocks = name !== 'form' && (tags.BLOCKS.has(name) || tags.UNREAD.has(name) || name === 'noscript');
    if (endsBlocks || this.#open.innermostBlock <= depth) return this.#closeFrom(depth);
    this.#open.release(name);
    this.#handler.release(depth);
  }

  #closeImplied(name: string): void {
    if (tags.ENDS_FOREIGN.has(name) && this.isInForeignContext()) this.#closeFrom(this.#open.innermostOf(tags.FOREIGN));
    const implied = tags.IMPLIED_ENDS.get(name);
    for (const closed of implied?.closes ?? []) {
      const depth = this.#open.innermost(closed);
      if (depth >= 0 && depth > this.#open.innermostOf(implied?.within ?? [])) this.#end(closed, depth);
    }
    const paragraph = tags.ENDS_PARAGRAPH.has(name) ? this.#open.innermost('p') : -1;
    if (paragraph >= 0 && this.#canClose('p', paragraph) && this.#open.innermost('button') < paragraph) {
      this.#closeFrom(paragraph);
    }
  }

  #canClose(name: string, depth: number): boolean {
    if (depth === this.#open.depth - 1 || name === 'template' || name === 'noscript') return true;
    return depth >= (tags.TABLE_PARTS.has(name) ? this.#open.innermost('table') : this.#open.innermostOf(tags.SCOPES));
  }

  #closeFrom(depth: number): void {
    while (this.#open.depth > depth || this.#open.current === RELEASED) {
      this.#open.pop();
      this.#handler.close();
    }
  }
}
