import { collapseWhitespace } from '../text/strings.js';
import { isHidden, namingHint, semanticHint, type Hint } from './hints.js';
import { Line, tidy, type Block } from './line.js';
import { noteMetadata, type Metadata } from './metadata.js';
import { parseHtml, type Attributes, type HtmlHandler } from './parse.js';
import type { BlockReason } from './reasons.js';
import { SelectionTracker, type Selection } from './selection.js';
import { BLOCKS, CONTROLS, DEEPEST_NESTING, FRAME, HEADINGS, UNREAD } from './tags.js';

/** An element that holds blocks of text. */
export interface Container {
  name: string;
  id: string;
  classes: string;
  /** An index into the containers, where a parent always comes before its children. The root's is -1. */
  parent: number;
  hint: Hint | undefined;
  /** The id that gave the hint, if an id alone did. */
  hintedBy: string | undefined;
  /** The images and the form controls that stand directly in it. */
  images: number;
  controls: number;
}

/** Text that a selection took out of its line. The automatic choice never sees it. */
export interface SetAside {
  text: string;
  container: number;
  reason: BlockReason;
  /** The index of the next block. */
  before: number;
}

/** All that is kept of a page from the one pass over its HTML. */
export interface Outline {
  metadata: Metadata;
  containers: Container[];
  blocks: Block[];
  setAside: SetAside[];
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
const BOLD = 64;
const ITALIC = 128;
const CLASSED = 256;
const STRUCTURE = CONTAINER | LINE | SECTION;

const STYLES = new Map([
  ['b', BOLD],
  ['strong', BOLD],
  ['i', ITALIC],
  ['em', ITALIC],
  ['small', ITALIC],
]);

export function outlineOf(html: string, selection?: Selection): Outline {
  const isSelective = selection !== undefined && selection.include.length + selection.exclude.length > 0;
  const reader = new OutlineReader(html, isSelective ? new SelectionTracker(selection) : undefined);
  parseHtml(html, reader);
  return reader.finish();
}

class OutlineReader implements HtmlHandler {
  readonly #html: string;
  readonly #metadata: Metadata = {};
  readonly #containers: Container[] = [
    { name: 'body', id: '', classes: '', parent: -1, hint: undefined, hintedBy: undefined, images: 0, controls: 0 },
  ];
  readonly #blocks: Block[] = [];
  readonly #selection: SelectionTracker | undefined;
  readonly #setAside: SetAside[] = [];
  readonly #effects: number[] = [];
  readonly #namingHints = new Map<string, Hint | undefined>();
  readonly #leanParts: string[] = [];
  #leanUpTo = 0;
  #firstIncluded: number | undefined;
  #openAside: SetAside | undefined;
  #isFragment = true;
  #container = 0;
  #depth = 0;
  #sections = 0;
  #isSkipping = false;
  #title: string | undefined;
  readonly #line = new Line();

  constructor(html: string, selection: SelectionTracker | undefined) {
    this.#html = html;
    this.#selection = selection;
  }

  open(name: string, attributes: Attributes): void {
    noteMetadata(this.#metadata, name, attributes);
    this.#selection?.open(name, attributes);
    this.#effects.push(this.#isSkipping ? 0 : this.#enter(name, attributes));
  }

  close(): void {
    this.#selection?.close();
    this.#undo(this.#effects.pop() ?? 0);
  }

  release(depth: number): void {
    this.#undo(this.#effects[depth] & ~STRUCTURE);
    this.#effects[depth] &= STRUCTURE;
  }

  #undo(effects: number): void {
    if (effects & LINE) this.#endLine();
    if (effects & LINK) this.#line.openLinks -= 1;
    if (effects & BOLD) this.#line.openBold -= 1;
    if (effects & ITALIC) this.#line.openItalic -= 1;
    if (effects & CLASSED) this.#line.openClasses = '';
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
    if (this.#isSkipping || (this.#selection !== undefined && this.#setsAside(this.#selection, text))) return;
    this.#line.add(text);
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
      setAside: this.#setAside.map((aside) => ({ ...aside, text: tidy(aside.text) })).filter(({ text }) => text !== ''),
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
    }
    return true;
  }

  #enter(name: string, attributes: Attributes): number {
    if (FRAME.has(name)) {
      this.#isFragment = false;
      return 0;
    }
    this.#line.noteTag(name);
    if (name === 'img') this.#containers[this.#container].images += 1;
    else if (CONTROLS.has(name)) this.#containers[this.#container].controls += 1;
    // A hidden block is kept aside, as it may be all the content there is; within a line, hidden text is dropped.
    const isInLine = name === 'noscript' ? this.#line.hasText : !BLOCKS.has(name);
    if (UNREAD.has(name) || (isInLine && (name === 'noscript' || isHidden(attributes)))) {
      this.#isSkipping = true;
      if (name !== 'title') return SKIPPED;
      this.#title = '';
      return SKIPPED | TITLE;
    }
    if (name === 'a' && attributes.has('href') && !this.#isLabel(attributes)) {
      this.#line.startLink(attributes);
      return LINK | this.#enterInline(name, attributes);
    }
    if (name === 'br' || name === 'hr') return LINE;
    // A custom element is inline unless styled, so it starts a block only when it is marked as something.
    if (isInLine && !(name.includes('-') && this.#hintOf(name, attributes).hint))
      return this.#enterInline(name, attributes);
    this.#endLine();
    const { hint, hintedBy } = this.#hintOf(name, attributes);
    if (this.#depth === DEEPEST_NESTING || this.#containers.length === MOST_CONTAINERS) {
      // Without a container of its own, an element's hint cannot be weighed later, so a sure one is believed now.
      this.#isSkipping = hint === 'furniture' || hint === 'notice' || hint === 'hidden';
      return this.#isSkipping ? SKIPPED : LINE;
    }
    const [id, classes] = [attributes.get('id') ?? '', attributes.get('class') ?? ''];
    this.#containers.push({ name, id, classes, parent: this.#container, hint, hintedBy, images: 0, controls: 0 });
    this.#container = this.#containers.length - 1;
    this.#depth += 1;
    if (name !== 'article' && name !== 'main' && name !== 'section') return LINE | CONTAINER;
    this.#sections += 1;
    return LINE | CONTAINER | SECTION;
  }

  #enterInline(name: string, attributes: Attributes): number {
    const style = STYLES.get(name) ?? 0;
    if (style === BOLD) this.#line.openBold += 1;
    if (style === ITALIC) this.#line.openItalic += 1;
    const classes = this.#line.hasText || this.#line.openClasses !== '' ? undefined : attributes.get('class');
    if (classes === undefined) return style;
    this.#line.openClasses = classes;
    return style | CLASSED;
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
    if ((semantic !== undefined && semantic !== 'suspect') || HEADINGS.has(name))
      return { hint: semantic, hintedBy: undefined };
    const byClass = this.#namingHint(classes);
    const byId = this.#namingHint(id);
    if (byClass === undefined && semantic === undefined && byId !== 'content')
      return { hint: byId, hintedBy: byId && id };
    return {
      hint: byId === 'furniture' || byId === 'notice' ? byId : (byClass ?? semantic ?? byId),
      hintedBy: undefined,
    };
  }

  #namingHint(list: string | undefined): Hint | undefined {
    if (list === undefined) return undefined;
    if (!this.#namingHints.has(list)) this.#namingHints.set(list, namingHint(list));
    return this.#namingHints.get(list);
  }

  #endLine(): void {
    if (this.#blocks.length >= MOST_BLOCKS && this.#line.length < JOINED_LENGTH) this.#line.add(' ');
    else this.#flushLine();
  }

  #flushLine(): void {
    const block = this.#line.finish(this.#container);
    if (block !== undefined) this.#blocks.push(block);
    this.#openAside = undefined;
  }
}
