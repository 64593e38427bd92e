import { NO_ATTRIBUTES, type Attributes } from './attributes.js';
import { OpenElements } from './open-elements.js';
import { TagTable, impliedEndOf, knownTag, knownTags, type Tag } from './tags.js';
import { tokenize, type TokenHandler } from './tokenize.js';

/** Receives a document as balanced events: each `open` gets its `close`. */
export interface HtmlHandler extends Pick<TokenHandler, 'text' | 'ballast'> {
  open(tag: Tag, attributes: Attributes): void;
  close(): void;
  /** The open element at this depth has met its end tag, but blocks inside it stay open. Its `close` follows theirs. */
  release(depth: number): void;
}

const [BUTTON, PARAGRAPH, TABLE, TABLE_BODY, ROW] = ['button', 'p', 'table', 'tbody', 'tr'].map(knownTag);
const [SVG, MATH] = ['svg', 'math'].map(knownTag);
const HEADINGS = knownTags('h1 h2 h3 h4 h5 h6');
const FOREIGN = [SVG, MATH];

/** HTML inside them is at home, although they are in SVG or MathML. */
const HTML_ISLANDS = knownTags('foreignobject desc title mtext annotation-xml');

/** An end tag inside one of these cannot close anything outside it. */
const SCOPES = knownTags('caption object table td template th');

/** Parses HTML in one pass and in linear time, closing the elements that a browser would close. */
export function parseHtml(html: string, handler: HtmlHandler): void {
  const builder = new TreeBuilder(html.startsWith('<?xml'), handler);
  tokenize(html, builder);
  builder.closeFrom(0);
}

class TreeBuilder implements TokenHandler {
  /** XHTML is parsed as XML, where `<script/>` and `<title/>` are complete. */
  readonly #isXhtml: boolean;
  readonly #handler: HtmlHandler;
  readonly #tags = new TagTable();
  readonly #open = new OpenElements();

  constructor(isXhtml: boolean, handler: HtmlHandler) {
    this.#isXhtml = isXhtml;
    this.#handler = handler;
  }

  startTag(name: string, attributes: Attributes, hasSlash: boolean): string | undefined {
    const tag = this.#tags.get(name);
    // `<iframe />` in a `<noscript>` does a browser no harm, and here would take the rest of the page for its content.
    const closesItself =
      hasSlash && (this.#isXhtml || name === 'iframe' || FOREIGN.includes(tag) || this.#isInForeign());
    this.#closeImplied(tag);
    if (tag.isTablePart) this.#openImplied(tag);
    this.#handler.open(tag, attributes);
    // The frame's tags are often missing, repeated or misplaced, and all text belongs to the body wherever they stand.
    if (closesItself || tag.isVoid || tag.isFrame || (tag.name === 'form' && this.#open.current?.holdsCells)) {
      this.#handler.close();
      return undefined;
    }
    const isRaw = tag.holdsRawText && !this.#isInForeign();
    this.#open.push(tag);
    return isRaw ? tag.name : undefined;
  }

  endTag(name: string): void {
    const { current } = this.#open;
    if (current?.name === name) return this.closeFrom(this.#open.depth - 1);
    const tag = this.#tags.get(name);
    const depth = tag.isHeading ? this.#open.innermostOf(HEADINGS) : this.#open.innermost(tag);
    if (depth >= 0 && this.#canClose(tag, depth)) this.#end(tag, depth);
    else if (tag === PARAGRAPH || tag.name === 'br') {
      this.#handler.open(tag, NO_ATTRIBUTES);
      this.#handler.close();
    }
  }

  text(text: string): void {
    this.#handler.text(text);
  }

  ballast(start: number, end: number): void {
    this.#handler.ballast(start, end);
  }

  allowsCdata(): boolean {
    return this.#isXhtml || this.#isInForeign();
  }

  closeFrom(depth: number): void {
    while (this.#open.depth > depth || this.#open.isCurrentReleased) {
      this.#open.pop();
      this.#handler.close();
    }
  }

  #isInForeign(): boolean {
    const depth = Math.max(this.#open.innermost(SVG), this.#open.innermost(MATH));
    return depth >= 0 && depth > this.#open.innermostOf(HTML_ISLANDS);
  }

  #openImplied({ name }: Tag): void {
    const isCell = name === 'td' || name === 'th';
    if ((isCell || name === 'tr') && this.#open.current === TABLE) this.#openBare(TABLE_BODY);
    if (isCell && this.#open.current !== ROW && this.#open.current?.holdsCells) this.#openBare(ROW);
  }

  #openBare(tag: Tag): void {
    this.#handler.open(tag, NO_ATTRIBUTES);
    this.#open.push(tag);
  }

  /** The end of an inline element, or of a form, does not end the blocks that were opened inside it. */
  #end(tag: Tag, depth: number): void {
    const endsBlocks = tag.name !== 'form' && (tag.isBlock || tag.isUnread || tag.name === 'noscript');
    if (endsBlocks || this.#open.innermostBlock <= depth) return this.closeFrom(depth);
    this.#open.release(depth);
    this.#handler.release(depth);
  }

  #closeImplied(tag: Tag): void {
    if (tag.endsForeign && this.#isInForeign()) this.closeFrom(this.#open.innermostOf(FOREIGN));
    const implied = impliedEndOf(tag);
    if (implied !== undefined) {
      for (const closed of implied.closes) {
        const depth = this.#open.innermost(closed);
        if (depth >= 0 && depth > this.#open.innermostOf(implied.within)) this.#end(closed, depth);
      }
    }
    const paragraph = tag.endsParagraph ? this.#open.innermost(PARAGRAPH) : -1;
    if (paragraph >= 0 && this.#canClose(PARAGRAPH, paragraph) && this.#open.innermost(BUTTON) < paragraph) {
      this.closeFrom(paragraph);
    }
  }

  #canClose({ name, isTablePart }: Tag, depth: number): boolean {
    if (depth === this.#open.depth - 1 || name === 'template' || name === 'noscript') return true;
    return depth >= (isTablePart ? this.#open.innermost(TABLE) : this.#open.innermostOf(SCOPES));
  }
}
