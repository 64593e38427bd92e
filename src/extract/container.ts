import type { Attributes } from './attributes.js';
import { semanticHint, type Hint } from './hints.js';
import type { NameReader } from './naming.js';

/** An element that holds blocks of text, as the pass over the page leaves it. */
export interface Element {
  name: string;
  isHeading: boolean;
  isCustom: boolean;
  attributes: Attributes;
  /** An index into the containers, where a parent always comes before its children. The root's is -1. */
  parent: number;
  /** Whether it lies in an `article`, a `section` or `main`. */
  isInSection: boolean;
  /** The images and the form controls in it, without those of the containers in it. */
  images: number;
  controls: number;
}

/** Such an element with what its attributes say. */
export interface Container extends Omit<Element, 'attributes' | 'isInSection' | 'isCustom'> {
  id: string;
  classes: string;
  /** The terms of its classes; and of its id, its role, its microdata and a custom name. */
  classTerms: number[];
  otherTerms: number[];
  hint: Hint | undefined;
  /** The id that gave the hint, if an id alone did. */
  hintedBy: string | undefined;
}

export function describe(
  { name, isHeading, isCustom, attributes, parent, isInSection, images, controls }: Element,
  names: NameReader,
): Container {
  const id = attributes.get('id') ?? '';
  const classes = attributes.get('class') ?? '';
  const byClass = names.read(classes);
  const byId = names.read(id);
  const role = attributes.get('role') ?? attributes.get('itemprop') ?? typeOf(attributes) ?? (isCustom ? name : '');
  // A header is the site's banner only outside any section (HTML-AAM); inside one, it holds the headline.
  const semantic = name === 'header' && !isInSection ? 'furniture' : semanticHint(name, attributes);
  const isSettled = (semantic !== undefined && semantic !== 'suspect') || isHeading;
  const isIdSure = byId.hint === 'furniture' || byId.hint === 'notice';
  const hint = isSettled ? semantic : isIdSure ? byId.hint : (byClass.hint ?? semantic ?? byId.hint);
  const isByIdAlone = hint !== undefined && hint !== 'content' && byClass.hint === undefined && semantic === undefined;
  return {
    name,
    isHeading,
    parent,
    images,
    controls,
    id,
    classes,
    classTerms: byClass.terms,
    otherTerms: role === '' ? byId.terms : [...byId.terms, ...names.read(role).terms],
    hint,
    hintedBy: isByIdAlone ? id : undefined,
  };
}

function typeOf(attributes: Attributes): string | undefined {
  const type = attributes.get('itemtype');
  return type?.slice(type.lastIndexOf('/') + 1);
}
