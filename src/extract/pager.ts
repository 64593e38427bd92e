// The links by which a page leads to its neighbours in a numbered list.
import { pathAndQueryOf } from '../text/url.js';
import { resolveLink } from './links.js';

const MOST_NEIGHBOURS = 4;

/** A link whose text is a number, or else one with `rel=next` or `rel=prev`. */
export interface PagerLink {
  href: string;
  number: number | undefined;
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
