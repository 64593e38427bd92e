// What an element's name, role and wording say about the text inside it.
import type { Attributes } from '../html/attributes.js';
import { names } from '../html/tags.js';

export type BlockHint =
  /** The page says that its content is here. */
  | 'content'
  /** A dialog or a consent notice, which may be long and have a heading, and still is not the content. */
  | 'notice'
  /** Not the content by its very meaning: navigation, a banner, a footer. */
  | 'boilerplate'
  /** Named like boilerplate, as the wrappers around content sometimes are too. */
  | 'suspect'
  /** Readers' comments, which are the content only where there is next to nothing else, as in a forum. */
  | 'comments'
  /** Not shown as the page is served, although a script may show it. */
  | 'hidden';

const BOILERPLATE_TAGS = names('nav footer menu search');
const SUSPECT_TAGS = names('aside form figcaption address');
const BOILERPLATE_ROLES = names('navigation banner contentinfo search menu menubar toolbar tooltip');

const HIDDEN_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;
/** A search for the bare words can skip ahead, which one for whole classes cannot. */
const HIDDEN_WORD = /sr-only|visually-?hidden|screen-reader-text|headerlink|permalink/;
const HIDDEN_CLASS = new RegExp(String.raw`(?:^|\s)(?:${HIDDEN_WORD.source})(?:\s|$)`);

/** React sends the slower parts of a page last, hidden under such ids, and moves them into place at once. */
const STREAMED_ID = /^S:[\da-f]+$/;

/** The closed panels of tabs and accordions are a click away, and which one is open differs from page to page. */
const PANEL_ROLES = names('tabpanel region');

export function isHidden(attributes: Attributes, classes = attributes.get('class') ?? ''): boolean {
  return !attributes.isEmpty && isMarkedHidden(attributes, classes) && !PANEL_ROLES.has(attributes.get('role') ?? '');
}

function isMarkedHidden(attributes: Attributes, classes: string): boolean {
  const hidden = attributes.get('hidden');
  if (hidden !== undefined && hidden !== 'until-found' && !STREAMED_ID.test(attributes.get('id') ?? '')) return true;
  const style = attributes.get('style');
  return (style !== undefined && HIDDEN_STYLE.test(style)) || (classes !== '' && hasHiddenClass(classes));
}

const hasHiddenClass = (classes: string): boolean => HIDDEN_WORD.test(classes) && HIDDEN_CLASS.test(classes);

/** The hint of an element's name or role, which mean what the standards say. */
export function semanticHint(name: string, attributes: Attributes, classes: string): BlockHint | undefined {
  if (name === 'noscript' || isHidden(attributes, classes)) return 'hidden';
  const role = attributes.get('role');
  if (name === 'main' || role === 'main' || attributes.get('itemprop') === 'articleBody') return 'content';
  if (name === 'dialog' || role === 'dialog' || role === 'alertdialog') return 'notice';
  if (BOILERPLATE_TAGS.has(name) || (role !== undefined && BOILERPLATE_ROLES.has(role))) return 'boilerplate';
  return SUSPECT_TAGS.has(name) || role === 'complementary' ? 'suspect' : undefined;
}

const COPYRIGHT_LINE =
  /[©ⓒ]|(?:copyright|\(c\))\W{1,5}(?:c\W{1,3})?(?:19|20)\d\d|all rights reserved|alle rechte vorbehalten|tous droits réservés|todos los derechos reservados|todos os direitos reservados|tutti i diritti riservati|tüm hakları saklıdır|wszelkie prawa zastrzeżone|все права защищены|版权所有|版權所有/i;
const LONGEST_COPYRIGHT_LINE = 200;

const ADVERT_LABEL = /^\W*(?:advertisement|sponsored|anzeige|werbung|publicité|publicidad|reklama?|реклама|广告)\W*$/i;

/** A line that is boilerplate by its wording, wherever it stands. */
export const isNotice = (text: string): boolean =>
  text.length <= LONGEST_COPYRIGHT_LINE && (COPYRIGHT_LINE.test(text) || ADVERT_LABEL.test(text));
