// What a page points to: other pages, and the files that it needs to be shown.
import { isBoilerplate, isKept, type BlockReason } from '../blocks/reasons.js';
import type { Attributes } from '../html/attributes.js';
import { LONGEST_LINK, MOST_LINKS, resolveLink, saysNofollow, withoutFragment } from './links.js';

const MOST_RESOURCES = 200;

/** Each says that the page does not vouch for the link. */
const UNENDORSED = /(?:^|\s)(?:nofollow|ugc|sponsored)(?:\s|$)/i;

/** In another scheme, or to the page itself. */
const LEADS_NOWHERE = /^\s*(?:$|(?!https?:)[a-z][a-z\d+.-]*:)/i;

/** The weight of a page's first link, by its place. Its last weighs half as much. */
const WEIGHTS = { mainText: 200, beside: 60, boilerplate: 20 };

/** No link outside the main text weighs this much, and none inside weighs less. */
export const LEAST_MAIN_TEXT_WEIGHT = WEIGHTS.mainText / 2;

export interface References {
  /** What the links are resolved against. */
  base: string;
  /** As they are written, each once. Few are ever needed, and a menu's are the same on every page. */
  links: string[];
  /** How likely a visitor is to follow each, up to 200. A link that passes no rank has 0. */
  weights: number[];
  /** The URLs of its scripts and style sheets. */
  resources: string[];
  /** The URLs that it names as canonical, if there are several. */
  canonicals: string[];
}

class SeenLink {
  constructor(
    readonly href: string,
    /** The block that holds it, or else the next. */
    readonly block: number,
    readonly isEndorsed: boolean,
  ) {}
}

/** Follows a page's parse for its links, scripts and style sheets. */
export class ReferenceReader {
  readonly links: SeenLink[] = [];
  readonly resources = new Set<string>();
  isNofollow = false;

  open(name: string, attributes: Attributes, block: number): void {
    if (name === 'a' || name === 'area') this.#noteLink(attributes.get('href'), attributes, block);
    else if (name === 'frame' || name === 'iframe') this.#noteLink(attributes.get('src'), attributes, block);
    else if (name === 'script') this.#noteResource(attributes.get('src'));
    else if (name === 'link' && /(?:^|\s)stylesheet(?:\s|$)/i.test(attributes.get('rel') ?? ''))
      this.#noteResource(attributes.get('href'));
    else if (name === 'meta' && /^\s*(?:robots|googlebot)\s*$/i.test(attributes.get('name') ?? ''))
      this.isNofollow ||= saysNofollow((attributes.get('content') ?? '').slice(0, LONGEST_LINK));
  }

  #noteLink(written: string | undefined, attributes: Attributes, block: number): void {
    if (written === undefined || written.length > LONGEST_LINK || this.links.length === MOST_LINKS) return;
    const href = withoutFragment(written);
    if (LEADS_NOWHERE.test(href)) return;
    const relations = attributes.get('rel');
    this.links.push(new SeenLink(href, block, relations === undefined || !UNENDORSED.test(relations)));
  }

  #noteResource(href: string | undefined): void {
    if (href !== undefined && !LEADS_NOWHERE.test(href) && this.resources.size < MOST_RESOURCES)
      this.resources.add(href);
  }
}

/** The references as they are written, with the weights that their blocks give them. */
export type WrittenReferences = Pick<References, 'links' | 'weights' | 'resources'>;

export function weighed(seen: ReferenceReader, reasons: BlockReason[]): WrittenReferences {
  const weights = new Map<string, number>();
  seen.links.forEach(({ href, block, isEndorsed }, order) => {
    const lateness = order / seen.links.length;
    const weight = isEndorsed && !seen.isNofollow ? Math.round(weightIn(reasons.at(block)) * (1 - lateness / 2)) : 0;
    if (weight > (weights.get(href) ?? -1)) weights.set(href, weight);
  });
  return { links: [...weights.keys()], weights: [...weights.values()], resources: [...seen.resources] };
}

function weightIn(reason: BlockReason | undefined): number {
  if (reason !== undefined && isKept(reason)) return WEIGHTS.mainText;
  return reason === undefined || isBoilerplate(reason) ? WEIGHTS.boilerplate : WEIGHTS.beside;
}

/** Undefined for a page that has none. `robotsTag` holds the values of its `X-Robots-Tag` header. */
export function referencesOf(
  { links, weights, resources }: WrittenReferences,
  base: string,
  canonicals: string[],
  robotsTag: string[] = [],
): References | undefined {
  if (links.length + resources.length === 0 && canonicals.length < 2) return undefined;
  return {
    base,
    links,
    weights: robotsTag.some(saysNofollow) ? weights.map(() => 0) : weights,
    resources: [...new Set(resources.flatMap((href) => resolveLink(href, base) ?? []))],
    canonicals: canonicals.length > 1 ? canonicals : [],
  };
}

/** Where a page's links lead. */
export const weightedLinks = ({ base, links, weights }: References): { url: string; weight: number }[] =>
  links.flatMap((href, i) => {
    const url = resolveLink(href, base);
    return url === undefined ? [] : { url, weight: weights[i] };
  });
