// The signs that a page stands in for another. Few pages are short enough, so those are parsed a second time.
import { ABSENCE, LOGIN, MAINTENANCE, WALL, plainWords } from '../text/notices.js';
import { isHidden } from './blocks/hints.js';
import type { Attributes } from './html/attributes.js';
import { parseHtml, type HtmlHandler } from './html/parse.js';
import { names, type Tag } from './html/tags.js';

/** A page with more words than this has something of its own to say. */
export const MOST_PLACEHOLDER_WORDS = 150;

export interface Signs {
  /** It asks for a password, and not in a header, a sidebar or a dialog. */
  password?: true;
  /** It says that its content is for members, and asks to sign in. */
  wall?: true;
  /** It has a captcha or a challenge, no field to fill in, and next to no links. */
  challenge?: true;
  /** It speaks both of maintenance and of being away. */
  maintenance?: true;
  /** It has a script, and an empty mount point or nothing else to show. */
  mount?: true;
}

const ASIDE_TAGS = names('aside dialog footer header nav template');
const ASIDE_NAME =
  /(?:^|\s)(?:(?!has|with|no)[a-z]+[-_]+)?(?:header|footer|sidebar|navbar|topbar|menu|modal|popup|dropdown|drawer|offcanvas|widget)(?![a-z])/i;
const CONTENT = names('audio canvas embed h1 iframe img object video');

/** Many sites load a captcha's library on every page, so only the puzzle itself counts. */
const PUZZLE = /captcha|turnstile|challenge[-_](?:body|container|error|form|running|stage)/i;
const CHALLENGE_CODE = /challenge(?!s\.cloudflare|-platform\/scripts)|_incapsula_resource|captcha-delivery/i;

/** A challenge links to its maker and its terms, and not to the site. */
const MOST_CHALLENGE_LINKS = 6;

const MOUNT = /^(?:_*(?:next|nuxt|gatsby)|(?:(?:app|main|ng|q|react|vue)[-_]?)?(?:root|app)|svelte)$/i;

/** Room for "Loading…" in any language, and for a sentence that asks for JavaScript. */
const LONGEST_MOUNT_TEXT = 40;
const LONGEST_EXCUSE = 500;
const MOST_EXCUSE_WORDS = 30;

/** With more words and none about signing in, it is a short page with a login box. */
const MOST_FORM_WORDS = 40;

/** With more words, a page shows enough of itself before it asks to sign in. */
const MOST_WALL_WORDS = 60;

const NOWHERE = -1;

/** `text` is the page's main text, and `html` is undefined if it came as text. */
export function markupSignsOf(html: string | undefined, title: string | undefined, text: string, words: number): Signs {
  if (words > MOST_PLACEHOLDER_WORDS) return {};
  const page = new SignReader();
  if (html !== undefined) parseHtml(html, page);
  const wording = plainWords(`${title ?? ''} ${text}`);
  const isExcuse = words <= MOST_EXCUSE_WORDS && page.asksForScripts;
  const isBare = !page.hasContent && !page.hasField && (isExcuse || (words <= 1 && page.links === 0));
  return {
    ...(page.hasPassword && (words <= MOST_FORM_WORDS || LOGIN.test(wording)) && { password: true }),
    ...(words <= MOST_WALL_WORDS && WALL.test(wording) && LOGIN.test(wording) && { wall: true }),
    ...(page.hasChallenge && !page.hasField && page.links <= MOST_CHALLENGE_LINKS && { challenge: true }),
    ...(MAINTENANCE.test(wording) && ABSENCE.test(wording) && { maintenance: true }),
    ...(page.hasScript && !page.hasRefresh && (page.hasEmptyMount || isBare) && { mount: true }),
  };
}

class SignReader implements HtmlHandler {
  links = 0;
  hasScript = false;
  hasContent = false;
  hasRefresh = false;
  hasField = false;
  hasPassword = false;
  hasChallenge = false;
  hasEmptyMount = false;
  asksForScripts = false;
  #depth = 0;
  #asideDepth = NOWHERE;
  #noscriptDepth = NOWHERE;
  #mountDepth = NOWHERE;
  #mountLength = 0;

  open({ name, isFrame }: Tag, attributes: Attributes): void {
    this.#depth += 1;
    const id = attributes.get('id') ?? '';
    const naming = `${id} ${attributes.get('class') ?? ''}`;
    const isAside = ASIDE_TAGS.has(name) || isHidden(attributes) || ASIDE_NAME.test(naming);
    if (isAside && !isFrame && this.#asideDepth === NOWHERE) this.#asideDepth = this.#depth;
    if (name === 'noscript') this.#noscriptDepth = this.#depth;
    if (name === 'meta' && this.#noscriptDepth === NOWHERE)
      this.hasRefresh ||= /^refresh$/i.test(attributes.get('http-equiv') ?? '');
    if (name === 'script') this.hasScript ||= !/json/i.test(attributes.get('type') ?? '');
    if (name === 'script' || name === 'iframe' || name === 'form')
      this.hasChallenge ||= CHALLENGE_CODE.test(`${id} ${attributes.get('src') ?? attributes.get('action') ?? ''}`);
    if (name === 'div' || name === 'span' || name === 'form') this.hasChallenge ||= PUZZLE.test(naming);
    if (name === 'app-root' || (name !== 'script' && !isFrame && MOUNT.test(id))) {
      this.#mountDepth = this.#depth;
      this.#mountLength = 0;
    }
    if (this.#noscriptDepth === NOWHERE) this.#noteShown(name, attributes);
  }

  close(): void {
    if (this.#depth === this.#asideDepth) this.#asideDepth = NOWHERE;
    if (this.#depth === this.#noscriptDepth) this.#noscriptDepth = NOWHERE;
    if (this.#depth === this.#mountDepth) {
      this.hasEmptyMount ||= this.#asideDepth === NOWHERE;
      this.#mountDepth = NOWHERE;
    }
    this.#depth -= 1;
  }

  text(text: string): void {
    if (this.#noscriptDepth !== NOWHERE)
      this.asksForScripts ||= text.length <= LONGEST_EXCUSE && /javascript/i.test(text);
    else if ((this.#mountLength += text.trim().length) > LONGEST_MOUNT_TEXT) this.#mountDepth = NOWHERE;
  }

  release(): void {}
  ballast(): void {}

  #noteShown(name: string, attributes: Attributes): void {
    if (name === 'a' && attributes.has('href')) this.links += 1;
    if (name === 'a' || name === 'h1' || name === 'input') this.#mountDepth = NOWHERE;
    if (this.#asideDepth !== NOWHERE) return;
    this.hasContent ||= CONTENT.has(name);
    if (name !== 'input' && name !== 'textarea') return;
    const type = attributes.get('type')?.toLowerCase();
    this.hasPassword ||= type === 'password';
    this.hasField ||= type !== 'hidden' && type !== 'submit' && type !== 'checkbox';
  }
}
