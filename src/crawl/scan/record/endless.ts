// Bounds the URL spaces that have no end: calendars, filters, session ids, and relative links that pile up.
import { LRUCache } from 'lru-cache';
import { pathAndQueryOf, pathOf } from '../../../util/url.js';

/** Links beyond this many URLs are not followed, unless `maxPages` asks for more. */
export const MOST_FOUND_BY_LINKS = 500_000;

const DEEPEST = 500;
const MOST_REPEATS = 3;
const MOST_PARTS = 40;

const EMPTY_ALLOWANCE = 200;

/** A site's archive has a bare list for about every so many pages with content. */
const PAGES_PER_LIST = 10;

const KNOWN_SHAPES = 20_000;

/** Filters make a new shape of each combination, so the folder that they share has an allowance too. */
const SHAPES_PER_SECTION = 3;

/** The empty pages that a section may have, on a site with this many others. */
export const emptyAllowance = (withContent: number): number =>
  SHAPES_PER_SECTION * (EMPTY_ALLOWANCE + withContent / PAGES_PER_LIST);

/** The path without the parts that hold a digit, and the query without its values. */
function shapeOf(url: string): string {
  const path = pathOf(url)
    .split('/')
    .map((part) => (/\d/.test(part.replace(/%../g, '')) ? '#' : part))
    .join('/');
  const names = [...new Set(new URL(url).searchParams.keys())].sort();
  return names.length === 0 ? path : `${path}?${names.join('&')}`;
}

const sectionOf = (url: string): string => `/${shapeOf(url).split(/[/?]/)[1]}*`;

/** Why a link is taken for part of an endless space by its address alone, if it is. */
export function endlessByAddress(url: string, depth: number): string | undefined {
  if (depth > DEEPEST) return `is more than ${DEEPEST} links from the start`;
  const parts = pathAndQueryOf(url)
    .split(/[/?&]/)
    .filter((part) => part !== '');
  if (parts.length > MOST_PARTS) return `has more than ${MOST_PARTS} parts, and looks endless`;
  const isRepeated = (part: string): boolean => parts.filter((other) => other === part).length > MOST_REPEATS;
  // Ids are often cut into folders of a digit or two, which repeat by chance.
  return parts.some((part) => !/^[\da-f]{1,3}$/.test(part) && isRepeated(part))
    ? 'repeats a part of its address, and looks endless'
    : undefined;
}

/**
 * Counts, for each shape of URL, the empty pages that were reached from empty pages. A page is empty if it has next
 * to no text, or one that many pages have. Copies that pages with content link to are never counted.
 */
export class EmptyShapes {
  readonly #empty = new LRUCache<string, number>({ max: KNOWN_SHAPES });
  #withContent = 0;

  count(url: string, isEmpty: boolean, isFromEmpty: boolean): void {
    if (!isEmpty) this.#withContent += 1;
    if (!isEmpty || !isFromEmpty) return;
    for (const key of [shapeOf(url), sectionOf(url)]) this.#empty.set(key, (this.#empty.get(key) ?? 0) + 1);
  }

  /** Why a link on an empty page is not worth following, if it is not. */
  refusal(url: string): string | undefined {
    const allowance = emptyAllowance(this.#withContent);
    const spent = (key: string, most: number): string | undefined =>
      (this.#empty.get(key) ?? 0) < most
        ? undefined
        : `looks endless: hundreds of pages like ${key} had no text of their own`;
    return spent(shapeOf(url), allowance / SHAPES_PER_SECTION) ?? spent(sectionOf(url), allowance);
  }
}
