// What a page's markup tells of it beside its text and its indexing tags.
import type { Attributes } from './attributes.js';
import { isHidden } from './hints.js';
import { pagerOf, type PagerLink } from './pager.js';
import type { Size } from './size.js';
import { names, type Tag } from './tags.js';

/** A page with more words than this has something of its own to say, and stands in for no other. */
export const MOST_PLACEHOLDER_WORDS = 150;

/** The signs of a placeholder. They are kept only for a page that is short enough to be one. */
export interface Signs {
  /** It has a password field, and not in a header, a sidebar or a dialog. */
  password?: true;
  /** It has a captcha or a challenge, and no field to fill in. */
  challenge?: true;
  /** It has a script, and a mount point that is still empty. */
  mount?: true;
}

/** Empty for an ordinary page. Its URLs are absolute and normalised. */
export interface Markup extends Signs, Size {
  /** A canonical link outside the head, which Google ignores, if the head and the headers have none. */
  bodyCanonical?: string;
  /** Up to four of its `rel=next` and `rel=prev` links and its links to page numbers, the nearest first. */
  pager?: string[];
  /** When it asks to leave search results, as an ISO 8601 instant. */
  unavailableAfter?: string;
}

const MOST_PAGER_LINKS = 200;
const NEIGHBOUR = /(?:^|\s)(?:next|prev|previous)(?:\s|$)/i;

/** The start of "2" or "Page 2", where the word is often for screen readers alone. */
const PAGE_LABEL = /^(?:page ?)?(\d{0,5})$/i;

const ASIDE = names('aside dialog footer header nav template');
const CHALLENGE = /captcha|challenge|turnstile|_Incapsula_Resource/i;
const MOUNT = /^(?:_*(?:next|nuxt|gatsby)|(?:(?:react|vue|q|main)[-_]?)?(?:root|app)|app[-_]?root|svelte)$/i;

/** Room for "Loading…" in any language. */
const LONGEST_MOUNT_TEXT = 40;

const NOWHERE = -1;

/** Follows a page's parse for its pager and the signs of a placeholder. */
export class MarkupReader {
  readonly #pager: PagerLink[] = [];
  #depth = 0;
  #link: Attributes | undefined;
  #linkDepth = NOWHERE;
  #label = '';
  #asideDepth = NOWHERE;
  #mountDepth = NOWHERE;
  #mountLength = 0;
  #hasEmptyMount = false;
  #hasScript = false;
  #hasPassword = false;
  #hasField = false;
  #hasChallenge = false;

  open({ name }: Tag, attributes: Attributes): void {
    this.#depth += 1;
    if (name === 'a' || name === 'link') return this.#noteLink(name, attributes);
    if (name === 'script') this.#hasScript = true;
    if (name === 'input' || name === 'textarea') return this.#noteField(attributes);
    if (this.#asideDepth === NOWHERE && (ASIDE.has(name) || (name === 'form' && isHidden(attributes))))
      this.#asideDepth = this.#depth;
    const id = attributes.get('id');
    if (name === 'app-root' || (id !== undefined && MOUNT.test(id))) {
      this.#mountDepth = this.#depth;
      this.#mountLength = 0;
    }
    const source = name === 'script' || name === 'iframe' ? attributes.get('src') : undefined;
    this.#hasChallenge ||= (id !== undefined && CHALLENGE.test(id)) || (source !== undefined && CHALLENGE.test(source));
  }

  close(): void {
    if (this.#depth === this.#linkDepth) this.#endLink();
    if (this.#depth === this.#asideDepth) this.#asideDepth = NOWHERE;
    if (this.#depth === this.#mountDepth) {
      this.#hasEmptyMount = true;
      this.#mountDepth = NOWHERE;
    }
    this.#depth -= 1;
  }

  /** Takes only the text that is shown. */
  text(text: string): void {
    if (this.#linkDepth !== NOWHERE && !PAGE_LABEL.test((this.#label += text.trim()))) this.#linkDepth = NOWHERE;
    if (this.#mountDepth !== NOWHERE && (this.#mountLength += text.trim().length) > LONGEST_MOUNT_TEXT)
      this.#mountDepth = NOWHERE;
  }

  /** `base` is what the links of the page at `url` are resolved against. */
  markup(words: number, url: string | undefined, base: string | undefined): Markup {
    const markup: Markup = {};
    const pager = base === undefined ? [] : pagerOf(this.#pager, url ?? base, base);
    if (pager.length > 0) markup.pager = pager;
    if (words > MOST_PLACEHOLDER_WORDS) return markup;
    if (this.#hasPassword) markup.password = true;
    if (this.#hasChallenge && !this.#hasField) markup.challenge = true;
    if (this.#hasEmptyMount && this.#hasScript) markup.mount = true;
    return markup;
  }

  #noteLink(name: string, attributes: Attributes): void {
    const relations = attributes.get('rel');
    if (relations !== undefined && NEIGHBOUR.test(relations)) this.#addToPager(attributes, undefined);
    else if (name === 'a') {
      this.#link = attributes;
      this.#linkDepth = this.#depth;
      this.#label = '';
    }
  }

  #endLink(): void {
    const digits = PAGE_LABEL.exec(this.#label)?.[1];
    if (digits && this.#link !== undefined) this.#addToPager(this.#link, Number(digits));
    this.#linkDepth = NOWHERE;
  }

  #addToPager(attributes: Attributes, number: number | undefined): void {
    const href = attributes.get('href');
    if (href !== undefined && !href.startsWith('#') && this.#pager.length < MOST_PAGER_LINKS)
      this.#pager.push({ href, number });
  }

  #noteField(attributes: Attributes): void {
    if (this.#asideDepth !== NOWHERE) return;
    const type = attributes.get('type')?.toLowerCase();
    this.#hasPassword ||= type === 'password';
    this.#hasField ||= type !== 'hidden' && type !== 'submit' && type !== 'checkbox';
  }
}
