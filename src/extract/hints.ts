// What an element's name, role, class and id say about the text inside it.
import type { Attributes } from './parse.js';
import { names } from './tags.js';

export type Hint =
  /** The page says that its content is here. */
  | 'content'
  /** A dialog or a consent notice, which may be long and have a heading, and still is not the content. */
  | 'notice'
  /** Not the content by its very meaning: navigation, a banner, a footer. */
  | 'furniture'
  /** Named like furniture, as the wrappers around content sometimes are too. */
  | 'suspect'
  /** Readers' comments, which are the content only where there is next to nothing else, as in a forum. */
  | 'comments'
  /** Not shown as the page is served, although a script may show it. */
  | 'hidden';

const FURNITURE_TAGS = names('nav footer menu search');
const SUSPECT_TAGS = names('aside form figcaption address');
const FURNITURE_ROLES = names('navigation banner contentinfo search menu menubar toolbar tooltip');

const FURNITURE_WORDS = names('footer navbar navigation breadcrumb breadcrumbs copyright colophon masthead');

const CONSENT_WORDS = names('consent gdpr cookiebar cookiebanner cookienotice cookielaw');

const SUSPECT_WORDS = names(`nav navi menu menus submenu topbar toolbar sidebar aside header logo banner cookie cookies
  ad ads adv advert adverts advertisement advertising sponsor sponsored promo
  related recommended recommendations popular trending share sharing sharedaddy social newsletter subscribe
  subscription signup login modal popup overlay pagination pager paging tags tagcloud byline author meta metadata
  caption credit credits skip toc languages disclaimer outbrain taboola`);

const COMMENT_WORDS = names('comment comments commentlist respond disqus');

/** Also found inside a name that is written as one word, such as "pagefooter" or "leftsidebar". */
const SUSPECT_PARTS =
  /footer|sidebar|navigation|breadcrumb|navheader|mainnav|topnav|subnav|mainmenu|topmenu|newsletter/;

const CONTENT_NAME = /^(?:article|entry|post|story|main|page)[-_]*(?:content|body|text)$|^(?:content|main)$/;

/** A class that tells of a state or of the post's topics ("has-sidebar", "tag-cookies") does not name its element. */
const DESCRIPTIVE_CLASS =
  /^(?:is|show|hide|tag|category|topic|format|type|layout)[-_]|(?:^|[-_])(?:has|with|without|no|not)[-_]|[:[]/;

const HIDDEN_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;
const HIDDEN_CLASS = /(?:^|\s)(?:sr-only|visually-?hidden|screen-reader-text|headerlink|permalink)(?:\s|$)/;

export function isHidden(attributes: Attributes): boolean {
  if (attributes.size === 0) return false;
  const hidden = attributes.get('hidden');
  return (
    (hidden !== undefined && hidden !== 'until-found') ||
    HIDDEN_STYLE.test(attributes.get('style') ?? '') ||
    HIDDEN_CLASS.test(attributes.get('class') ?? '')
  );
}

/** The hint of an element's name or role, which mean what the standards say. */
export function semanticHint(name: string, attributes: Attributes): Hint | undefined {
  if (name === 'noscript' || isHidden(attributes)) return 'hidden';
  const role = attributes.get('role') ?? '';
  if (name === 'main' || role === 'main' || attributes.get('itemprop') === 'articleBody') return 'content';
  if (name === 'dialog' || role === 'dialog' || role === 'alertdialog') return 'notice';
  if (FURNITURE_TAGS.has(name) || FURNITURE_ROLES.has(role)) return 'furniture';
  return SUSPECT_TAGS.has(name) || role === 'complementary' ? 'suspect' : undefined;
}

/** The hint of a class list or an id. */
export function namingHint(list: string): Hint | undefined {
  let hint: Hint | undefined;
  for (const name of list.split(/\s+/)) {
    if (DESCRIPTIVE_CLASS.test(name)) continue;
    const lower = name.toLowerCase();
    if (CONTENT_NAME.test(lower)) return 'content';
    const words = name
      .replace(/([a-z])([A-Z])/g, '$1-$2')
      .toLowerCase()
      .split(/[^a-z]+/);
    if (isConsentNotice(words)) return 'notice';
    if (words.some((word) => FURNITURE_WORDS.has(word))) hint = 'furniture';
    else if (words.some((word) => COMMENT_WORDS.has(word))) hint ??= 'comments';
    else if (words.some((word) => SUSPECT_WORDS.has(word)) || SUSPECT_PARTS.test(lower)) hint ??= 'suspect';
  }
  return hint;
}

const NOTICE_WORDS = names('banner bar notice notification popup law message warning dialog modal');

const isConsentNotice = (words: string[]): boolean =>
  words.some((word) => CONSENT_WORDS.has(word)) ||
  (words.some((word) => word.startsWith('cookie')) && words.some((word) => NOTICE_WORDS.has(word)));

const COPYRIGHT_LINE =
  /[©ⓒ]|(?:copyright|\(c\))\W{1,5}(?:c\W{1,3})?(?:19|20)\d\d|all rights reserved|alle rechte vorbehalten|tous droits réservés|todos los derechos reservados|todos os direitos reservados|tutti i diritti riservati|tüm hakları saklıdır|wszelkie prawa zastrzeżone|все права защищены|版权所有|版權所有/i;
const LONGEST_COPYRIGHT_LINE = 200;

const ADVERT_LABEL = /^\W*(?:advertisement|sponsored|anzeige|werbung|publicité|publicidad|reklama?|реклама|广告)\W*$/i;

/** A line that is furniture by its wording, wherever it stands. */
export const isNotice = (text: string): boolean =>
  text.length <= LONGEST_COPYRIGHT_LINE && (COPYRIGHT_LINE.test(text) || ADVERT_LABEL.test(text));
