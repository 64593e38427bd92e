import { NotASitemap } from './items.js';

/** The warnings that a script prints before a sitemap are HTML too, and with a stack trace they are long. */
const LONGEST_PROLOGUE = 48 * 1024;
const PAGE_PARTS = /^(?:html|head|body)$/;
const HTML_ELEMENTS =
  /^(?:[abip]|article|aside|base|blockquote|[bh]r|button|center|div|[dou]l|em|figure|font|footer|form|frameset|h[1-6]|header|iframe|img|li|link|main|meta|nav|(?:no)?script|pre|section|span|strong|style|table|title)$/;

const htmlPage = (): NotASitemap => new NotASitemap('is an HTML page, not a sitemap', true);

/** Watches the markup before a known root element, and throws once none is to be expected. */
export class Prologue {
  #firstElement: string | undefined;
  #length = 0;

  element(name: string): void {
    // The parser takes anything after "<" for a name, and a message may quote this one.
    this.#firstElement ??= /^[\w.-]{1,40}/.exec(name)?.[0];
    if (PAGE_PARTS.test(name) && (name === 'html' || this.#isHtml())) throw htmlPage();
  }

  doctype(declaration: string): void {
    if (/^html\b/i.test(declaration)) throw htmlPage();
  }

  /** Counts text that was read without finding the root. Comments before any element may be of any length. */
  passed(length: number): void {
    if (this.#firstElement !== undefined) this.#length += length;
    if (this.#length > LONGEST_PROLOGUE) throw this.refusal();
  }

  refusal(): NotASitemap {
    if (this.#firstElement === undefined)
      return new NotASitemap('has no sitemap in it, only a declaration, comments or a tag that never ends');
    if (this.#isHtml()) return htmlPage();
    return new NotASitemap(`is XML that starts with <${this.#firstElement}>, not a sitemap or a feed`);
  }

  #isHtml(): boolean {
    const name = this.#firstElement ?? '';
    // The names of HTML's custom elements have a hyphen.
    return PAGE_PARTS.test(name) || HTML_ELEMENTS.test(name) || name.includes('-');
  }
}
