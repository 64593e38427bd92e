import type { Attributes } from '../html/attributes.js';
import type { Tag } from '../html/tags.js';
import { MOST_ALTERNATES, indexingLink, type IndexingTags } from './indexing.js';
import { expiriesIn, saysNoindex } from './robots-rules.js';

/** Counted apart, so that no number of alternates hides a canonical. The repeats among them are dropped later. */
const MOST_LINKS_OF_A_KIND = 4 * MOST_ALTERNATES;

/** Deeper than any page goes, and unlike Infinity a small integer. */
const OUTSIDE_TEMPLATES = 1 << 29;

/** Follows a page's parse for its canonical, hreflang, base and robots tags. */
export class IndexingReader {
  readonly tags: IndexingTags = { base: undefined, links: [], noindex: false, unavailableAfter: undefined };
  readonly #counts = { canonical: 0, alternate: 0 };
  #isInHead = true;
  #depth = 0;
  /** The depth of the outermost open `<template>`, whose content is no part of the page. */
  #templateDepth = OUTSIDE_TEMPLATES;

  open(tag: Tag, attributes: Attributes): void {
    const { name } = tag;
    // Like a browser, a search engine ends the head at the first thing that cannot be in it, wherever `</head>` stands.
    if (this.#depth === 0 && !tag.isHeadContent && name !== 'html' && name !== 'head') this.#isInHead = false;
    this.#depth += 1;
    if (!tag.isHeadContent || this.#depth > this.#templateDepth) return;
    if (name === 'template') this.#templateDepth = this.#depth;
    else if (name === 'base') this.tags.base ??= attributes.get('href');
    else if (name === 'meta') this.#noteRobots(attributes);
    else if (name === 'link') this.#noteLink(attributes);
  }

  close(): void {
    if (this.#depth === this.#templateDepth) this.#templateDepth = OUTSIDE_TEMPLATES;
    this.#depth -= 1;
  }

  text(text: string): void {
    if (this.#isInHead && this.#depth === 0 && /\S/.test(text)) this.#isInHead = false;
  }

  /** Google obeys these in the body too. */
  #noteRobots(meta: Attributes): void {
    const name = meta.get('name')?.trim().toLowerCase();
    if (name !== 'robots' && name !== 'googlebot') return;
    const rules = meta.get('content') ?? '';
    this.tags.noindex ||= saysNoindex(rules);
    this.tags.unavailableAfter = [this.tags.unavailableAfter, ...expiriesIn(rules)].sort()[0];
  }

  #noteLink(attributes: Attributes): void {
    const link = indexingLink(attributes.get('href'), attributes);
    if (link === undefined) return;
    const kind = link.lang === undefined ? 'canonical' : 'alternate';
    this.#counts[kind] += 1;
    if (this.#counts[kind] > MOST_LINKS_OF_A_KIND) return;
    this.tags.links.push(this.#isInHead && this.#depth === 1 ? link : { ...link, inBody: true });
  }
}
