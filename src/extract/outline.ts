import { collapseWhitespace } from '../text/strings.js';
import { isHidden, namingHint, semanticHint, type Hint } from './hints.js';
import { noteMetadata, type Metadata } from './metadata.js';
import { parseHtml, type Attributes, type HtmlHandler } from './parse.js';
import { BLOCKS, HEADINGS, UNREAD, names } from './tags.js';

/** An element that holds blocks of text. */
export interface Container {
  name: string;
  /** An index into the containers, where a parent always comes before its children. The root's is -1. */
  parent: number;
  hint: Hint | undefined;
  /** The id that gave the hint, if an id alone did. */
  hintedBy?: string;
}

/** A line of text between the edges of block elements. */
export interface Block {
  text: string;
  /** The share of its characters that are in links. */
  linkShare: number;
  container: number;
}

/** All that is kept of a page from the one pass over its HTML. */
export interface Outline {
  metadata: Metadata;
  containers: Container[];
  blocks: Block[];
  /** Whether it lacks the frame of a whole document, as what a CMS's editor holds does. */
  isFragment: boolean;
  /** The HTML without its scripts, styles, comments and data URIs. */
  leanHtml: string;
}

const FRAME = names('html head body');

/** Chromium also stops nesting here. */
const DEEPEST_CONTAINER = 512;

/** These bound the memory of a page of millions of tiny elements. Its further lines are joined into longer blocks. */
const MOST_CONTAINERS = 300_000;
const MOST_BLOCKS = 300_000;
const JOINED_LENGTH = 1000;

/** Around its links, a list of a page's translations has no more than a label and separators. */
const LONGEST_SWITCH_LABEL = 80;

// What an open element changed, so that its end can change it back.
const CONTAINER = 1;
const LINK = 2;
const SKIPPED = 4;
const TITLE = 8;
const LINE = 16;
const SECTION = 32;

export function outlineOf(html: string): Outline {
  const reader = new OutlineReader(html);
  parseHtml(html, reader);
  return reader.finish();
}

class OutlineReader implements HtmlHandler {
  readonly #html: string;
  readonly #metadata: Metadata = {};
  readonly #containers: Container[] = [{ name: '', parent: -1, hint: undefined }];
  readonly #blocks: Block[] = [];
  readonly #effects: number[] = [];
  readonly #namingHints = new Map<string, Hint | undefined>();
  readonly #leanParts: string[] = [];
  #leanUpTo = 0;
  #isFragment = true;
  #container = 0;
  #depth = 0;
  #links = 0;
  #sections = 0;
  #isSkipping = false;
  #title: string | undefined;
  #line = '';
  #lineHasText = false;
  #offersTranslation = false;
  #linkText = '';

  constructor(html: string) {
    this.#html = html;
  }

  open(name: string, attributes: Attributes): void {
    noteMetadata(this.#metadata, name, attributes);
    this.#effects.push(this.#isSkipping ? 0 : this.#enter(name, attributes));
  }

  close(): void {
    const effects = this.#effects.pop() ?? 0;
    if (effects & LINE) this.#endLine();
    if (effects & LINK) this.#links -= 1;
    if (effects & SECTION) this.#sections -= 1;
    if (effects & SKIPPED) this.#isSkipping = false;
    if (effects & TITLE) {
      this.#metadata.title ??= collapseWhitespace(this.#title ?? '') || undefined;
      this.#title = undefined;
    }
    if (effects & CONTAINER) {
      this.#container = this.#containers[this.#container].parent;
      this.#depth -= 1;
    }
  }

  text(text: string): void {
    if (this.#title !== undefined) this.#title += text;
    if (this.#isSkipping) return;
    this.#lineHasText ||= /\S/.test(text);
    if (!this.#lineHasText) return;
    this.#line += text;
    if (this.#links > 0) this.#linkText += text;
  }

  ballast(start: number, end: number): void {
    if (start < this.#leanUpTo || end <= start) return;
    this.#leanParts.push(this.#html.slice(this.#leanUpTo, start));
    this.#leanUpTo = end;
  }

  finish(): Outline {
    this.#flushLine();
    const leanHtml = this.#leanParts.join('') + this.#html.slice(this.#leanUpTo);
    return {
      metadata: this.#metadata,
      containers: this.#containers,
      blocks: this.#blocks,
      isFragment: this.#isFragment,
      leanHtml,
    };
  }

  #enter(name: string, attributes: Attributes): number {
    if (FRAME.has(name)) {
      this.#isFragment = false;
      return 0;
    }
    // A hidden block is kept aside, as it may be all the content there is; within a line, hidden text is dropped.
    const isInLine = name === 'noscript' ? this.#lineHasText : !BLOCKS.has(name);
    if (UNREAD.has(name) || (isInLine && (name === 'noscript' || isHidden(attributes)))) {
      this.#isSkipping = true;
      if (name !== 'title') return SKIPPED;
      this.#title = '';
      return SKIPPED | TITLE;
    }
    if (name === 'a' && attributes.has('href') && !this.#isLabel(attributes)) {
      this.#offersTranslation ||= attributes.has('hreflang') && attributes.get('rel') === 'alternate';
      this.#links += 1;
      return LINK;
    }
    if (name === 'br' || name === 'hr') return LINE;
    // A custom element is inline unless styled, so it starts a block only when it is marked as something.
    if (isInLine && !(name.includes('-') && this.#hintOf(name, attributes).hint)) return 0;
    this.#endLine();
    const { hint, hintedBy } = this.#hintOf(name, attributes);
    if (this.#depth === DEEPEST_CONTAINER || this.#containers.length === MOST_CONTAINERS) {
      // Without a container of its own, an element's hint cannot be weighed later, so a sure one is believed now.
      this.#isSkipping = hint === 'furniture' || hint === 'notice' || hint === 'hidden';
      return this.#isSkipping ? SKIPPED : LINE;
    }
    this.#containers.push({ name, parent: this.#container, hint, hintedBy });
    this.#container = this.#containers.length - 1;
    this.#depth += 1;
    if (name !== 'article' && name !== 'main' && name !== 'section') return LINE | CONTAINER;
    this.#sections += 1;
    return LINE | CONTAINER | SECTION;
  }

  /** A link that is a term, a row's header, or a heading's own anchor names the text beside it, and is no navigation. */
  #isLabel(link: Attributes): boolean {
    const { name } = this.#containers[this.#container];
    return name === 'dt' || name === 'th' || (HEADINGS.has(name) && (link.get('href') ?? '').startsWith('#'));
  }

  #hintOf(name: string, attributes: Attributes): Pick<Container, 'hint' | 'hintedBy'> {
    // A header is the site's banner only outside any section (HTML-AAM); inside one, it holds the headline.
    const semantic = name === 'header' && this.#sections === 0 ? 'furniture' : semanticHint(name, attributes);
    const [classes, id] = [attributes.get('class'), attributes.get('id')];
    if ((semantic !== undefined && semantic !== 'suspect') || HEADINGS.has(name)) return { hint: semantic };
    const byClass = this.#namingHint(classes);
    const byId = this.#namingHint(id);
    if (byClass === undefined && semantic === undefined && byId !== 'content')
      return { hint: byId, hintedBy: byId && id };
    return { hint: byId === 'furniture' || byId === 'notice' ? byId : (byClass ?? semantic ?? byId) };
  }

  #namingHint(list: string | undefined): Hint | undefined {
    if (list === undefined) return undefined;
    if (!this.#namingHints.has(list)) this.#namingHints.set(list, namingHint(list));
    return this.#namingHints.get(list);
  }

  #endLine(): void {
    if (this.#lineHasText && this.#blocks.length >= MOST_BLOCKS && this.#line.length < JOINED_LENGTH) {
      this.#line += ' ';
      return;
    }
    this.#flushLine();
  }

  #flushLine(): void {
    if (this.#lineHasText) this.#addBlock();
    this.#line = '';
    this.#linkText = '';
    this.#lineHasText = false;
    this.#offersTranslation = false;
  }

  #addBlock(): void {
    const text = collapseWhitespace(this.#line.replaceAll('\0', ''));
    const isLanguageSwitch =
      this.#offersTranslation && text.length - collapseWhitespace(this.#linkText).length < LONGEST_SWITCH_LABEL;
    if (text !== '' && !isLanguageSwitch) {
      const linkShare =
        this.#linkText === '' ? 0 : Math.min(1, collapseWhitespace(this.#linkText).length / text.length);
      this.#blocks.push({ text, linkShare, container: this.#container });
    }
  }
}
