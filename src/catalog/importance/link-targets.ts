import { resolveLink } from '../../core/extract/links/links.js';
import type { References } from '../../core/extract/links/references.js';
import { siteOf } from '../../core/template/site.js';

const CACHED_LINKS = 50_000;

interface Target<Node> {
  url: string;
  /** Undefined for a link that is no URL. */
  site: string | null | undefined;
  node: Node | undefined;
}

/** Resolves links. Most are a menu's, and parsing each anew would take most of the time. */
export class Targets<Node extends { site: string | null }> {
  readonly #nodeAt: (url: string) => Node | undefined;
  readonly #known = new Map<string, Map<string, Target<Node>>>();
  #count = 0;

  constructor(nodeAt: (url: string) => Node | undefined) {
    this.#nodeAt = nodeAt;
  }

  of({ base, links }: References): Target<Node>[] {
    if (this.#count > CACHED_LINKS) {
      this.#known.clear();
      this.#count = 0;
    }
    const path = base.split('?', 1)[0];
    const inOrigin = this.#within(new URL(base).origin);
    const inFolder = this.#within(path.slice(0, path.lastIndexOf('/') + 1));
    return links.map((href) => {
      const known = /^(?:\/|https?:\/\/)/.test(href) ? inOrigin : /^[\w.]/.test(href) ? inFolder : undefined;
      return known?.get(href) ?? this.#resolve(href, base, known);
    });
  }

  #within(scope: string): Map<string, Target<Node>> {
    const known = this.#known.get(scope) ?? new Map<string, Target<Node>>();
    if (known.size === 0) this.#count += 1;
    this.#known.set(scope, known);
    return known;
  }

  #resolve(href: string, base: string, known: Map<string, Target<Node>> | undefined): Target<Node> {
    const url = resolveLink(href, base);
    const node = url === undefined ? undefined : this.#nodeAt(url);
    const target = { url: url ?? '', site: url === undefined ? undefined : (node?.site ?? siteOf(url)), node };
    known?.set(href, target);
    this.#count += 1;
    return target;
  }
}
