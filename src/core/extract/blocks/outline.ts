import { collapseWhitespace } from '../../../util/strings.js';
import { NO_ATTRIBUTES, type Attributes } from '../html/attributes.js';
import type { HtmlHandler } from '../html/parse.js';
import { parseFlatTree } from '../html/shadow.js';
import { DEEPEST_NESTING, knownTag, type Tag } from '../html/tags.js';
import { IndexingReader } from '../indexing/indexing-tags.js';
import type { IndexingTags } from '../indexing/indexing.js';
import { PagerReader, type PagerLink } from '../links/pager.js';
import { ReferenceReader } from '../links/references.js';
import { noteMetadata, noteOpenGraph, type Metadata, type OpenGraph } from '../metadata.js';
import { SelectionTracker, type Selection } from '../selectors/selection.js';
import { Container, Element } from './container.js';
import { isHidden } from './hints.js';
import { NameReader, UNNAMED } from './naming.js';
import type { BlockReason } from './reasons.js';
import { BlockBuilder, tidy, type TextBlock } from './text-block.js';

/** Text that a selection took out of its line. The automatic choice never sees it. */
interface SetAside {
  text: string;
  container: number;
  reason: BlockReason;
  /** The index of the next block. */
  before: number;
}

/** All that is kept of a page from the one pass over its HTML. */
export interface Outline {
  metadata: Metadata;
  openGraph: OpenGraph;
  indexingTags: IndexingTags;
  references: ReferenceReader;
  pager: PagerLink[];
  containers: Container[];
  blocks: TextBlock[];
  setAside: SetAside[];
  /** The scripts of JSON-LD that have an `articleBody`. */
  jsonLd: string[];
  /** If an element matched `include`: the first block inside one. All later blocks are inside one too. */
  firstIncluded: number | undefined;
  /** Whether it lacks the frame of a whole document, as what a CMS's editor holds does. */
  isFragment: boolean;
  /** The HTML without its scripts, styles, comments and data URIs. */
  leanHtml: string;
}

/** These bound the memory of a page of millions of tiny elements. Its further lines are joined into longer blocks. */
const MOST_CONTAINERS = 300_000;
export const MOST_BLOCKS = 300_000;
const JOINED_LENGTH = 1000;

// What an open element changed, so that its end can change it back.
const CONTAINER = 1;
const LINK = 2;
const SKIPPED = 4;
const TITLE = 8;
const LINE = 16;
const SECTION = 32;
const ITALIC = 64;
const CLASSED = 128;
const STRUCTURE = CONTAINER | LINE | SECTION;

export function outlineOf(html: string, selection?: Selection): Outline {
  const isSelective = selection !== undefined && selection.include.length + selection.exclude.length > 0;
  const reader = new OutlineReader(html, isSelective ? new SelectionTracker(selection) : undefined);
  parseFlatTree(html, reader);
  return reader.finish();
}

class OutlineReader implements HtmlHandler {
  readonly #html: string;
  // With all their properties from the start, these have one shape on every page, and optimised code stays valid.
  readonly #metadata: Metadata = { title: undefined, description: undefined, lang: undefined, published: undefined };
  readonly #openGraph: OpenGraph = { type: undefined, title: undefined, isDated: false };
  readonly #indexing = new IndexingReader();
  readonly #references = new ReferenceReader();
  readonly #pager = new PagerReader();
  readonly #elements = [new Element(knownTag('body'), NO_ATTRIBUTES, -1, false)];
  readonly #names = new NameReader();
  readonly #line = new BlockBuilder();
  readonly #blocks: TextBlock[] = [];
  readonly #selection: SelectionTracker | undefined;
  readonly #setAside: SetAside[] = [];
  readonly #jsonLd: string[] = [];
  readonly #effects: number[] = [];
  readonly #leanParts: string[] = [];
  #leanUpTo = 0;
  #firstIncluded: number | undefined;
  #openAside: SetAside | undefined;
  #isFragment = true;
  #container = 0;
  #lastWithText = 0;
  #depth = 0;
  #sections = 0;
  #isSkipping = false;
  #isInScript = false;
  #title: string | undefined;

  constructor(html: string, selection: SelectionTracker | undefined) {
    this.#html = html;
    this.#selection = selection;
  }

  open(tag: Tag, attributes: Attributes): void {
    noteMetadata(this.#metadata, tag.name, attributes);
    if (tag.name === 'meta') noteOpenGraph(this.#openGraph, attributes);
    this.#indexing.open(tag, attributes);
    this.#references.open(tag.name, attributes, this.#blocks.length);
    this.#pager.open(tag.name, attributes);
    this.#selection?.open(tag, attributes);
    this.#isInScript = tag.name === 'script';
    this.#effects.push(this.#isSkipping ? 0 : this.#enter(tag, attributes));
  }

  close(): void {
    this.#isInScript = false;
    this.#indexing.close();
    this.#pager.close();
    this.#selection?.close();
    this.#undo(this.#effects.pop() ?? 0);
  }

  release(depth: number): void {
    this.#undo(this.#effects[depth] & ~STRUCTURE);
    this.#effects[depth] &= STRUCTURE;
  }

  #undo(effects: number): void {
    if (effects === 0) return;
    if (effects & LINE) this.#endLine();
    if (effects & LINK) this.#line.openLinks -= 1;
    if (effects & ITALIC) this.#line.openItalic -= 1;
    if (effects & CLASSED) this.#line.openNaming = UNNAMED;
    if (effects & SECTION) this.#sections -= 1;
    if (effects & SKIPPED) this.#isSkipping = false;
    if (effects & TITLE) this.#endTitle();
    if (effects & CONTAINER) this.#leaveContainer();
  }

  #endTitle(): void {
    this.#metadata.title ??= collapseWhitespace(this.#title ?? '') || undefined;
    this.#title = undefined;
  }

  text(text: string): void {
    this.#indexing.text(text);
    if (this.#isInScript) this.#jsonLd.push(text);
    if (this.#title !== undefined) this.#title += text;
    if (this.#isSkipping) return;
    this.#pager.text(text);
    if (this.#selection === undefined || !this.#setsAside(this.#selection, text)) this.#line.add(text);
  }

  ballast(start: number, end: number): void {
    if (start < this.#leanUpTo || end <= start) return;
    this.#leanParts.push(this.#html.slice(this.#leanUpTo, start));
    this.#leanUpTo = end;
  }

  finish(): Outline {
    this.#flushLine();
    const containers: Container[] = [];
    for (const element of this.#elements) containers.push(new Container(element, this.#names));
    const leanHtml = this.#leanParts.join('') + this.#html.slice(this.#leanUpTo);
    return {
      metadata: this.#metadata,
      openGraph: this.#openGraph,
      indexingTags: this.#indexing.tags,
      references: this.#references,
      pager: this.#pager.links,
      containers,
      blocks: this.#blocks,
      setAside: this.#setAside.map((aside) => ({ ...aside, text: tidy(aside.text) })).filter(({ text }) => text !== ''),
      jsonLd: this.#jsonLd,
      firstIncluded: this.#selection?.hasIncluded ? (this.#firstIncluded ?? this.#blocks.length) : undefined,
      isFragment: this.#isFragment,
      leanHtml,
    };
  }

  #setsAside(selection: SelectionTracker, text: string): boolean {
    const choice = selection.choiceFor(text);
    if (choice === 'included' && this.#firstIncluded === undefined) {
      this.#flushLine();
      this.#firstIncluded = this.#blocks.length;
    }
    if (choice === 'included' || (choice === 'none' && !selection.hasIncluded)) {
      this.#openAside = undefined;
      return false;
    }
    const reason = choice === 'none' ? 'notIncluded' : choice;
    // The words on its two sides must not run together.
    this.#line.add(' ');
    if (this.#openAside?.reason === reason) this.#openAside.text += text;
    else if (/\S/.test(text) && this.#setAside.length < MOST_BLOCKS) {
      const before = this.#blocks.length + Number(this.#line.hasText);
      this.#openAside = { text, container: this.#container, reason, before };
      this.#setAside.push(this.#openAside);
      this.#lastWithText = Math.max(this.#lastWithText, this.#container);
    }
    return true;
  }

  #enter(tag: Tag, attributes: Attributes): number {
    const { name } = tag;
    if (tag.isFrame) {
      this.#isFragment = false;
      return 0;
    }
    this.#line.noteTag(name);
    if (name === 'img') this.#elements[this.#container].images += 1;
    else if (tag.isControl) this.#elements[this.#container].controls += 1;
    if (tag.isVoid) return name === 'br' || name === 'hr' ? LINE : 0;
    // A hidden block is kept aside, as it may be all the content there is; within a line, hidden text is dropped.
    const isInLine = name === 'noscript' ? this.#line.hasText : !tag.isBlock;
    if (tag.isUnread || (isInLine && (name === 'noscript' || isHidden(attributes)))) {
      this.#isSkipping = true;
      if (name !== 'title') return SKIPPED;
      this.#title = '';
      return SKIPPED | TITLE;
    }
    if (isInLine && !tag.isCustom) return this.#enterInline(tag, attributes);
    const element = new Element(tag, attributes, this.#container, this.#sections > 0);
    // A custom element is inline unless styled, so it starts a block only when it is marked as something.
    if (isInLine && new Container(element, this.#names).hint === undefined) return this.#enterInline(tag, attributes);
    return this.#enterContainer(element);
  }

  #enterContainer(element: Element): number {
    this.#endLine();
    if (this.#depth === DEEPEST_NESTING || this.#elements.length === MOST_CONTAINERS) {
      // Without a container of its own, an element's hint cannot be weighed later, so a sure one is believed now.
      const { hint } = new Container(element, this.#names);
      this.#isSkipping = hint === 'boilerplate' || hint === 'notice' || hint === 'hidden';
      return this.#isSkipping ? SKIPPED : LINE;
    }
    this.#container = this.#elements.push(element) - 1;
    this.#depth += 1;
    const { name } = element.tag;
    if (name !== 'article' && name !== 'main' && name !== 'section') return LINE | CONTAINER;
    this.#sections += 1;
    return LINE | CONTAINER | SECTION;
  }

  #leaveContainer(): void {
    const { parent, images, controls } = this.#elements[this.#container];
    // Many hold no text, and would only slow down all that follows.
    if (this.#container > this.#lastWithText) {
      this.#elements.pop();
      this.#elements[parent].images += images;
      this.#elements[parent].controls += controls;
    }
    this.#container = parent;
    this.#depth -= 1;
  }

  #enterInline({ name, isItalic }: Tag, attributes: Attributes): number {
    const line = this.#line;
    const hasTarget = name === 'a' && attributes.has('href');
    const isLink = hasTarget && !this.#isLabel(attributes);
    line.isLinkedLabel ||= hasTarget && !isLink;
    const classes = line.hasText || line.openNaming !== UNNAMED ? undefined : attributes.get('class');
    if (isLink) line.startLink(attributes);
    if (isItalic) line.openItalic += 1;
    if (classes) line.openNaming = this.#names.read(classes);
    return (isLink ? LINK : 0) | (isItalic ? ITALIC : 0) | (classes ? CLASSED : 0);
  }

  /** A link that is a term, a row's header, or a heading's own anchor names the text beside it, and is no navigation. */
  #isLabel(link: Attributes): boolean {
    const { name, isHeading } = this.#elements[this.#container].tag;
    return name === 'dt' || name === 'th' || (isHeading && (link.get('href') ?? '').startsWith('#'));
  }

  #endLine(): void {
    if (this.#blocks.length >= MOST_BLOCKS && this.#line.length < JOINED_LENGTH) this.#line.add(' ');
    else this.#flushLine();
  }

  #flushLine(): void {
    this.#openAside = undefined;
    const block = this.#line.finish(this.#container);
    if (block === undefined) return;
    this.#blocks.push(block);
    this.#lastWithText = Math.max(this.#lastWithText, this.#container);
  }
}
