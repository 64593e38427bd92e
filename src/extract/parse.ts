import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { OpenElements } from './open-elements.js';
import * as tags from './tags.js';

export type Attributes = ReadonlyMap<string, string>;

/** Receives a document as balanced events: each `open` gets its `close`. */
export interface HtmlHandler {
  open(name: string, attributes: Attributes): void;
  close(): void;
  text(text: string): void;
  /** A range of the source that no analysis can need: a script, a style sheet, a comment or a data URI. */
  ballast(start: number, end: number): void;
}

const NO_ATTRIBUTES: Attributes = new Map();

/** Parses HTML in one pass and in linear time, closing the elements that a browser would close. */
export function parseHtml(html: string, handler: HtmlHandler): void {
  const builder = new TreeBuilder(html, handler);
  // XHTML is parsed as XML, where `<script/>` and `<title/>` are complete.
  const tokenizer = new Tokenizer({ recognizeSelfClosing: builder.isXhtml }, builder);
  tokenizer.write(html);
  tokenizer.end();
}

class TreeBuilder implements TokenizerCallbacks {
  readonly isXhtml: boolean;
  readonly #html: string;
  readonly #handler: HtmlHandler;
  readonly #open = new OpenElements();
  #tag = '';
  #attributes: Map<string, string> | undefined;
  #attribute = '';
  #value = '';
  #valueStart = 0;
  #isInCode = false;

  constructor(html: string, handler: HtmlHandler) {
    this.#html = html;
    this.#handler = handler;
    this.isXhtml = html.startsWith('<?xml');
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
    if (!this.#attributes.has(this.#attribute)) this.#attributes.set(this.#attribute, this.#value);
    if (this.#value.startsWith('data:') && this.#html.startsWith(this.#value, this.#valueStart)) {
      this.#handler.ballast(this.#valueStart + 'data:'.length, this.#valueStart + this.#value.length);
    }
  }

  onopentagend(): void {
    this.#start(false);
  }

  onselfclosingtag(): void {
    this.#start(this.isXhtml || tags.FOREIGN.has(this.#tag) || this.isInForeignContext());
  }

  onclosetag(start: number, end: number): void {
    const name = this.#html.slice(start, end).toLowerCase();
    this.#isInCode = false;
    // What follows these end tags still belongs to the body.
    if (name === 'body' || name === 'html') return;
    const depth = tags.HEADINGS.has(name) ? this.#open.innermostOf(tags.HEADINGS) : this.#open.innermost(name);
    if (depth >= 0 && this.#canClose(name, depth)) this.#closeFrom(depth);
    else if (name === 'p' || name === 'br') {
      this.#handler.open(name, NO_ATTRIBUTES);
      this.#handler.close();
    }
  }

  ontext(start: number, end: number): void {
    if (this.#isInCode) this.#handler.ballast(start, end);
    else this.#handler.text(this.#html.slice(start, end));
  }

  ontextentity(codePoint: number): void {
    this.#handler.text(String.fromCodePoint(codePoint));
  }

  oncomment(start: number, end: number, endOffset: number): void {
    this.#handler.ballast(start, end - endOffset);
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

  #start(closesItself: boolean): void {
    const name = this.#tag;
    this.#closeImplied(name);
    this.#handler.open(name, this.#attributes ?? NO_ATTRIBUTES);
    // The head holds no text of its own, so it need not stay open, and its end tag is often missing.
    if (closesItself || tags.VOID.has(name) || name === 'head') return this.#handler.close();
    this.#open.push(name);
    this.#isInCode = (name === 'script' || name === 'style') && !this.isInForeignContext();
  }

  #closeImplied(name: string): void {
    if (tags.ENDS_FOREIGN.has(name) && this.isInForeignContext()) this.#closeFrom(this.#open.innermostOf(tags.FOREIGN));
    const implied = tags.IMPLIED_ENDS.get(name);
    for (const closed of implied?.closes ?? []) {
      const depth = this.#open.innermost(closed);
      if (depth >= 0 && depth > this.#open.innermostOf(implied?.within ?? [])) this.#closeFrom(depth);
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
    while (this.#open.depth > depth) {
      this.#open.pop();
      this.#handler.close();
    }
  }
}
