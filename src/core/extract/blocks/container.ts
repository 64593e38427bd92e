// What a page has hundreds of is made by a class. V8 may decide that the objects of a literal live long, and then
// allocates them where only its slowest collection frees them.
import type { Attributes } from '../html/attributes.js';
import type { Tag } from '../html/tags.js';
import { semanticHint, type BlockHint } from './hints.js';
import type { NameReader } from './naming.js';

/** An element that holds blocks of text, as the pass over the page leaves it. */
export class Element {
  /** The images and the form controls in it, without those of the containers in it. */
  images = 0;
  controls = 0;

  constructor(
    readonly tag: Tag,
    readonly attributes: Attributes,
    /** An index into the containers, where a parent always comes before its children. The root's is -1. */
    readonly parent: number,
    /** Whether it lies in an `article`, a `section` or `main`. */
    readonly isInSection: boolean,
  ) {}
}

/** Such an element with what its attributes say. */
export class Container {
  readonly name: string;
  readonly isHeading: boolean;
  readonly parent: number;
  readonly images: number;
  readonly controls: number;
  readonly id: string;
  readonly classes: string;
  /** The terms of its classes; and of its id, its role, its microdata and a custom name. */
  readonly classTerms: number[];
  readonly otherTerms: number[];
  readonly hint: BlockHint | undefined;
  /** The id that gave the hint, if an id alone did. */
  readonly hintedBy: string | undefined;

  constructor({ tag, attributes, parent, isInSection, images, controls }: Element, names: NameReader) {
    const { name, isHeading } = tag;
    const id = attributes.get('id') ?? '';
    const classes = attributes.get('class') ?? '';
    const byClass = names.read(classes);
    const byId = names.read(id);
    const role =
      attributes.get('role') ?? attributes.get('itemprop') ?? typeOf(attributes) ?? (tag.isCustom ? name : '');
    // A header is the site's banner only outside any section (HTML-AAM); inside one, it holds the headline.
    const semantic = name === 'header' && !isInSection ? 'boilerplate' : semanticHint(name, attributes, classes);
    const isSettled = (semantic !== undefined && semantic !== 'suspect') || isHeading;
    const isIdSure = byId.hint === 'boilerplate' || byId.hint === 'notice';
    const hint = isSettled ? semantic : isIdSure ? byId.hint : (byClass.hint ?? semantic ?? byId.hint);
    const isByIdAlone =
      hint !== undefined && hint !== 'content' && byClass.hint === undefined && semantic === undefined;
    this.name = name;
    this.isHeading = isHeading;
    this.parent = parent;
    this.images = images;
    this.controls = controls;
    this.id = id;
    this.classes = classes;
    this.classTerms = byClass.terms;
    this.otherTerms = role === '' ? byId.terms : byId.terms.concat(names.read(role).terms);
    this.hint = hint;
    this.hintedBy = isByIdAlone ? id : undefined;
  }
}

function typeOf(attributes: Attributes): string | undefined {
  const type = attributes.get('itemtype');
  return type?.slice(type.lastIndexOf('/') + 1);
}
