// What the HTML standard's parsing and rendering rules say of each element, as far as text is concerned.
import { interned } from '../../../util/strings.js';

export const names = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/).map(interned));

/** Chromium stops nesting elements here. */
export const DEEPEST_NESTING = 512;

const HEADINGS = names('h1 h2 h3 h4 h5 h6');

const ENDS_PARAGRAPH = `address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption
  figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr li listing main menu nav ol p pre search section summary table
  ul xmp`;

const TRAITS = {
  isVoid: names('area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr'),
  isFrame: names('html head body'),
  /** Before the body has started, these do not start it. */
  isHeadContent: names('base link meta noframes noscript script style template title'),
  endsParagraph: names(ENDS_PARAGRAPH),
  /** Their edges end a line of text. */
  isBlock: names(`${ENDS_PARAGRAPH} caption legend tbody td tfoot th thead tr`),
  /** Nothing inside them is read as the page's text. */
  isUnread: names(`applet audio button canvas datalist iframe noembed noframes object rp rt script select style svg
    template textarea title video annotation annotation-xml`),
  isControl: names('button input select textarea'),
  /** What looks like a tag inside them is none. */
  holdsRawText: names('iframe noembed noframes plaintext script style textarea title xmp'),
  /** In SVG or MathML, these show that the closing tag was forgotten. */
  endsForeign: names('blockquote br center dd div dl dt h1 h2 h3 h4 h5 h6 hr img li ol p pre span table ul'),
  isTablePart: names('caption table tbody td tfoot th thead tr'),
  holdsCells: names('table tbody tfoot thead tr'),
  isItalic: names('em i small'),
};

/** An element's name with its traits, so that one look-up a tag answers every question. */
export class Tag implements Record<keyof typeof TRAITS, boolean> {
  readonly name: string;
  readonly isCustom: boolean;
  readonly isHeading: boolean;
  readonly isVoid: boolean;
  readonly isFrame: boolean;
  readonly isHeadContent: boolean;
  readonly endsParagraph: boolean;
  readonly isBlock: boolean;
  readonly isUnread: boolean;
  readonly isControl: boolean;
  readonly holdsRawText: boolean;
  readonly endsForeign: boolean;
  readonly isTablePart: boolean;
  readonly holdsCells: boolean;
  readonly isItalic: boolean;

  constructor(
    name: string,
    /** Small, and different for each name in a page. */
    readonly number: number,
  ) {
    this.name = interned(name);
    this.isCustom = name.includes('-');
    this.isHeading = HEADINGS.has(name);
    this.isVoid = TRAITS.isVoid.has(name);
    this.isFrame = TRAITS.isFrame.has(name);
    this.isHeadContent = TRAITS.isHeadContent.has(name);
    this.endsParagraph = TRAITS.endsParagraph.has(name);
    this.isBlock = TRAITS.isBlock.has(name);
    this.isUnread = TRAITS.isUnread.has(name);
    this.isControl = TRAITS.isControl.has(name);
    this.holdsRawText = TRAITS.holdsRawText.has(name);
    this.endsForeign = TRAITS.endsForeign.has(name);
    this.isTablePart = TRAITS.isTablePart.has(name);
    this.holdsCells = TRAITS.holdsCells.has(name);
    this.isItalic = TRAITS.isItalic.has(name);
  }
}

const OTHER_KNOWN = names(
  'a b code desc font foreignobject g label math mtext option path rb ruby span strong time use',
);

const KNOWN = new Map(
  [...new Set([...Object.values(TRAITS), OTHER_KNOWN].flatMap((tagNames) => [...tagNames]))].map((name, number) => [
    name,
    new Tag(name, number),
  ]),
);

export function knownTag(name: string): Tag {
  const tag = KNOWN.get(name);
  if (tag === undefined) throw new Error(`<${name}> is not among the known tags`);
  return tag;
}

export const knownTags = (list: string): Tag[] => [...names(list)].map(knownTag);

/** A page of millions of different names must not cost a record for each. Further names count as one. */
const MOST_UNKNOWN_TAGS = 10_000;

/** The tags of one page. */
export class TagTable {
  readonly #unknown = new Map<string, Tag>();

  get(written: string): Tag {
    return KNOWN.get(written) ?? this.#getRare(written.toLowerCase());
  }

  #getRare(name: string): Tag {
    let tag = KNOWN.get(name) ?? this.#unknown.get(name);
    if (tag !== undefined) return tag;
    if (this.#unknown.size >= MOST_UNKNOWN_TAGS && name !== '') return this.#getRare('');
    tag = new Tag(name, KNOWN.size + this.#unknown.size);
    this.#unknown.set(name, tag);
    return tag;
  }
}

interface ImpliedEnd {
  closes: Tag[];
  /** The search for an element to close stops at these. */
  within: Tag[];
}

/** The open elements that a start tag closes, because their end tags may be left out. */
const IMPLIED_ENDS = new Map<Tag, ImpliedEnd>(
  [
    { starts: 'a', closes: 'a', within: 'table' },
    { starts: 'button', closes: 'button', within: 'table' },
    { starts: 'li', closes: 'li', within: 'ul ol menu table' },
    { starts: 'tr', closes: 'caption tr td th', within: 'table' },
    { starts: 'td th', closes: 'td th', within: 'table' },
    { starts: 'tbody tfoot thead', closes: 'caption tbody tfoot thead tr td th', within: 'table' },
    { starts: 'dd dt', closes: 'dd dt', within: 'dl table' },
    { starts: 'rb rp rt', closes: 'rb rp rt', within: 'ruby' },
    { starts: 'input select', closes: 'select', within: 'table' },
  ].flatMap(({ starts, closes, within }) =>
    knownTags(starts).map((tag) => [tag, { closes: knownTags(closes), within: knownTags(within) }] as const),
  ),
);

const IMPLIED_ENDS_BY_NUMBER = [...KNOWN.values()].map((tag) => IMPLIED_ENDS.get(tag));

export const impliedEndOf = ({ number }: Tag): ImpliedEnd | undefined =>
  number < IMPLIED_ENDS_BY_NUMBER.length ? IMPLIED_ENDS_BY_NUMBER[number] : undefined;
