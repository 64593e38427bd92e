// The links by which a page leads to its neighbours in a numbered list.
import { pathAndQueryOf } from '../../../util/url.js';
import type { Attributes } from '../html/attributes.js';
import { resolveLink } from './links.js';

const MOST_NEIGHBOURS = 4;
const MOST_PAGER_LINKS = 200;

const NEIGHBOUR = /(?:^|\s)(?:next|prev|previous)(?:\s|$)/i;

/** The start of "2" or "Page 2", where the word is often for screen readers alone. */
const PAGE_LABEL = /^(?:page ?)?(\d{0,5})$/i;

const NOWHERE = -1;

/** A link whose text is a number, or else one with `rel=next` or `rel=prev`. */
export interface PagerLink {
  href: string;
  number: number | undefined;
}

/** Follows a page's parse for them. */
export class PagerReader {
  readonly links: PagerLink[] = [];
  #depth = 0;
  /** The open link, for as long as its text may be a page number. */
  #link: Attributes | undefined;
  #linkDepth = NOWHERE;
  #label = '';

  open(name: string, attributes: Attributes): void {
    this.#depth += 1;
    if (name !== 'a' && name !== 'link') return;
    const relations = attributes.get('rel');
    if (relations !== undefined && NEIGHBOUR.test(relations)) return this.#add(attributes, undefined);
    this.#link = attributes;
    this.#linkDepth = this.#depth;
    this.#label = '';
  }

  close(): void {
    if (this.#depth-- !== this.#linkDepth) return;
    const digits = PAGE_LABEL.exec(this.#label)?.[1];
    if (digits) this.#add(this.#link, Number(digits));
    this.#linkDepth = NOWHERE;
  }

  text(text: string): void {
    if (this.#linkDepth !== NOWHERE && !PAGE_LABEL.test((this.#label += text.trim()))) this.#linkDepth = NOWHERE;
  }

  #add(link: Attributes | undefined, number: number | undefined): void {
    const href = link?.get('href');
    if (href !== undefined && !href.startsWith('#') && this.links.length < MOST_PAGER_LINKS)
      this.links.push({ href, number });
  }
}

const numbersIn = (url: string): number[] => (pathAndQueryOf(url).replace(/%../g, ' ').match(/\d+/g) ?? []).map(Number);

/** The nearest first. A number counts only if the link's address carries it too. */
export function pagerOf(links: PagerLink[], url: string, base: string): string[] {
  const neighbours = links.flatMap(({ href, number }) => {
    const target = resolveLink(href, base);
    if (target === undefined || target === url) return [];
    if (number === undefined) return { target, distance: 0 };
    const theirs = numbersIn(target);
    if (!theirs.includes(number)) return [];
    // The page's own number is the one in which the two addresses differ. A first page mostly has none.
    const own = numbersIn(url).find((one, place) => one !== theirs[place]) ?? 1;
    return { target, distance: Math.abs(number - own) };
  });
  neighbours.sort((a, b) => a.distance - b.distance);
  return [...new Set(neighbours.map(({ target }) => target))].slice(0, MOST_NEIGHBOURS);
}
