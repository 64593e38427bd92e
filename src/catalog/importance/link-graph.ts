// Ranks a collection's pages by the links between them.
import { LRUCache } from 'lru-cache';
import { linkRanks, type Outlinks } from '../../core/clusters/link-rank.js';
import { siteOf } from '../../core/template/site.js';
import type { StoredCollection } from '../../store/collections.js';
import type { Reader } from '../../store/store.js';
import { walk } from '../../util/walk.js';
import { Targets } from './link-targets.js';

const CACHED_COLLECTIONS = 8;

/** Search engines give up after about as many. */
const MOST_HOPS = 10;

/** A collection of more pages than this is ranked again only after changes to a hundredth of them. */
const ALWAYS_EXACT_PAGES = 10_000;

/** Of the pages that link to a page, this many are remembered. */
const KEPT_INLINKS = 10;

/** A stored page's URL, or one that waits to be fetched. */
interface Node {
  url: string;
  site: string | null;
  page: number | undefined;
  canonical: string | null;
  /** The node that takes its rank: itself, unless its canonical leads to another. */
  rankTarget: Node | undefined;
  /** Among the nodes that keep their own rank. */
  index: number;
  inlinks: number;
  linkedFrom: string[];
}

export class LinkGraph {
  /** Where each URL that redirects ends. */
  readonly redirects = new Map<string, string>();
  /** The URLs that share the rank. */
  size = 0;
  /** The sum of the pages' own `views`. */
  statedViews = 0;
  /** The site's own URLs that are linked, but were never asked for. */
  readonly unread = new Set<string>();
  readonly pagesBySite = new Map<string | null, number>();
  readonly #nodes = new Map<string, Node>();
  #ranks: Float64Array = new Float64Array();

  static async of(reader: Reader, collection: number): Promise<LinkGraph> {
    const graph = new LinkGraph();
    const asked = await graph.#readNodes(reader, collection);
    for (const node of graph.#nodes.values()) node.rankTarget = graph.#rankTargetOf(node);
    for (const node of graph.#nodes.values()) if (node.rankTarget === node) node.index = graph.size++;
    for (const { site } of graph.#nodes.values()) graph.pagesBySite.set(site, (graph.pagesBySite.get(site) ?? 0) + 1);
    graph.#ranks = linkRanks(await graph.#readLinks(reader, asked));
    return graph;
  }

  /** 0 for a URL that passes its rank on, or is no page. */
  rankOf(url: string | null): number {
    const node = this.#nodes.get(url ?? '');
    return node !== undefined && node.rankTarget === node ? this.#ranks[node.index] : 0;
  }

  /** The other pages that link to it, directly or by way of a redirect or a canonical, with `nofollow` or without. */
  inlinksOf(url: string | null): number {
    return this.#nodes.get(url ?? '')?.inlinks ?? 0;
  }

  somePagesLinkingTo(url: string | null): string[] {
    return this.#nodes.get(url ?? '')?.linkedFrom ?? [];
  }

  /** Where a URL's redirects end, as far as they are known. */
  destinationOf(url: string): string {
    let end = url;
    for (let hops = 0; hops < MOST_HOPS && this.redirects.has(end); hops += 1) end = this.redirects.get(end) ?? end;
    return end;
  }

  /** Gives the URLs that were asked for, and gave no page. */
  async #readNodes({ sites }: Reader, collection: number): Promise<Set<string>> {
    const add = (url: string, page?: number, canonical: string | null = null): unknown =>
      this.#nodes.set(url, {
        url,
        site: siteOf(url),
        page,
        canonical,
        rankTarget: undefined,
        index: -1,
        inlinks: 0,
        linkedFrom: [],
      });
    for await (const pages of walk(sites.outlines.bind(sites, collection), ({ id }) => id)) {
      for (const { key, url, canonical, views } of pages) {
        if (url !== null) add(url, key, canonical);
        this.statedViews += views ?? 0;
      }
    }
    const asked = new Set<string>();
    for await (const addresses of walk(sites.addresses.bind(sites, collection), ({ url }) => url)) {
      for (const { url, outcome, redirectsTo } of addresses) {
        if (this.#nodes.has(url)) continue;
        if (redirectsTo !== null) this.redirects.set(url, redirectsTo);
        if (outcome === 'pending') add(url);
        else asked.add(url);
      }
    }
    return asked;
  }

  /** Canonicals that lead in a loop are disregarded. */
  #rankTargetOf(start: Node): Node {
    let node = start;
    for (let hops = 0; hops < MOST_HOPS; hops += 1) {
      const next = this.#nodes.get(this.destinationOf(node.canonical ?? node.url)) ?? node;
      if (next === node) return node;
      node = next;
    }
    return start;
  }

  async #readLinks({ sites }: Reader, asked: Set<string>): Promise<(Outlinks | undefined)[]> {
    const outlinks = new Array<Outlinks | undefined>(this.size).fill(undefined);
    // The links of a page that names another as canonical are that page's: the second page of a list leads on.
    const inherited = new Map<number, Map<number, number>>();
    const targets = new Targets((url) => this.#nodes.get(this.destinationOf(url)));
    for (const node of this.#nodes.values()) {
      const references = node.page === undefined ? undefined : await sites.references(node.page);
      if (references === undefined) continue;
      const weights = new Map<Node, number>();
      for (const [i, { url, site, node: target }] of targets.of(references).entries()) {
        if (site !== node.site) continue;
        if (target?.page === undefined && !asked.has(url)) this.unread.add(url);
        if (target?.rankTarget === undefined || target === node) continue;
        for (const reached of target.rankTarget === node.rankTarget ? [target] : [target, target.rankTarget])
          weights.set(reached, Math.max(weights.get(reached) ?? 0, references.weights[i]));
      }
      // That a print view links to its original does not make either reachable.
      weights.delete(node.rankTarget ?? node);
      for (const reached of weights.keys()) {
        reached.inlinks += 1;
        if (reached.inlinks <= KEPT_INLINKS) reached.linkedFrom.push(node.url);
      }
      const passing = [...weights].filter(([reached, weight]) => weight > 0 && reached.rankTarget === reached);
      const { index } = node.rankTarget ?? node;
      const links = passing.map(([reached, weight]): Link => [reached.index, weight]);
      if (index === node.index) outlinks[index] = links.length > 0 ? packed(links) : undefined;
      else inherited.set(index, withHeaviest(inherited.get(index) ?? new Map<number, number>(), links));
    }
    for (const [index, links] of inherited) {
      const own = outlinks[index];
      const ownLinks = Array.from(own?.targets ?? [], (target, i): Link => [target, own?.weights[i] ?? 0]);
      outlinks[index] = packed([...withHeaviest(links, ownLinks)]);
    }
    return outlinks;
  }
}

type Link = [target: number, weight: number];

function withHeaviest(weights: Map<number, number>, links: Link[]): Map<number, number> {
  for (const [target, weight] of links) weights.set(target, Math.max(weight, weights.get(target) ?? 0));
  return weights;
}

function packed(links: Link[]): Outlinks {
  const [targets, weights] = [new Uint32Array(links.length), new Uint8Array(links.length)];
  links.forEach((link, i) => ([targets[i], weights[i]] = link));
  return { targets, weights };
}

/** Keeps each collection's graph until it is outdated. */
export class LinkGraphCache {
  readonly #graphs = new LRUCache<string, { revision: number; graph: Promise<LinkGraph> }>({ max: CACHED_COLLECTIONS });

  of(reader: Reader, { key, epoch = '', revision, pages }: StoredCollection): Promise<LinkGraph> {
    const name = `${epoch} ${key}`;
    const cached = this.#graphs.get(name);
    const slack = pages <= ALWAYS_EXACT_PAGES ? 0 : pages / 100;
    if (cached !== undefined && Math.abs(revision - cached.revision) <= slack) return cached.graph;
    const graph = LinkGraph.of(reader, key);
    this.#graphs.set(name, { revision, graph });
    graph.catch(() => this.#graphs.delete(name));
    return graph;
  }
}
