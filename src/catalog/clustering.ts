import { LRUCache } from 'lru-cache';
import { md5 } from '../fingerprint/md5.js';
import { Components } from '../match/components.js';
import { INDEX_OF_METHOD, type Rule } from '../match/methods.js';
import { primaryOf, reasonFor, type Ground } from '../match/primary.js';
import type { Resolver } from '../match/resolution.js';
import { signatureClusters, type Clustering } from '../match/signature-clusters.js';
import type { StoredScan } from '../store/scans.js';
import type { Reader } from '../store/store.js';
import { byCodePoint } from '../text/strings.js';
import { Choices } from './choices.js';
import { Importance } from './importance.js';
import type { LinkGraphCache } from './link-graph.js';
import { pace } from './pace.js';
import { resolversOf } from './resolving.js';
import { withinScan } from './scan-clusters.js';
import { cacheKeysOf, type Scope } from './scope.js';

const CACHED_PAGES = 4_000_000;
const CACHED_RULES = 32;

export interface RankedCluster {
  id: string;
  /** The keys of its pages, the primary first and the others by their ids. */
  pages: number[];
  /** The primary's URL, else its id. */
  name: string;
  views: number;
  linkRank: number;
  primaryBy: Ground;
  reason: string;
  isPinned: boolean;
  /** Undefined if it is not resolved. */
  resolvedBy: Resolver[] | undefined;
}

export interface Ranking {
  /** The largest first. */
  clusters: RankedCluster[];
  sampledPages: number;
}

/** The clusters of a collection under each rule, kept until its pages change, so that paging costs no new query. */
export class ClusterCache {
  readonly #rankings = new LRUCache<string, Ranking & { state: string }>({
    max: CACHED_RULES,
    maxSize: CACHED_PAGES,
    sizeCalculation: ({ clusters }): number => clusters.reduce((sum, { pages }) => sum + pages.length, 1),
  });

  /** Calls that ask the same at once share the work. */
  readonly #underWay = new Map<string, Promise<Ranking>>();
  readonly #graphs: LinkGraphCache;

  constructor(graphs: LinkGraphCache) {
    this.#graphs = graphs;
  }

  async of(reader: Reader, scope: Scope): Promise<Ranking> {
    const { key, state } = cacheKeysOf(scope);
    const cached = this.#rankings.get(key);
    if (cached?.state === state) return cached;
    const work = this.#underWay.get(key + state) ?? this.#rank(reader, scope, key, state);
    this.#underWay.set(key + state, work);
    return work.finally(() => this.#underWay.delete(key + state));
  }

  async #rank(reader: Reader, { collection, settings, scan }: Scope, key: string, state: string): Promise<Ranking> {
    const all = await cluster(reader, collection.key, settings);
    const groups = scan === undefined ? all.groups : await withinScan(reader, scan, all.groups, settings);
    const isWeighed = groups.length > 0 && (await reader.sites.hasImportance(collection.key));
    const importance = isWeighed ? await Importance.of(reader, this.#graphs, collection) : undefined;
    const ranking = { ...(await rank(reader, collection.key, { ...all, groups }, importance, scan)), state };
    this.#rankings.set(key, ranking);
    return ranking;
  }
}

async function cluster(reader: Reader, collection: number, rule: Rule): Promise<Clustering> {
  if (rule.method !== 'passages') {
    return signatureClusters(await reader.sharedSignatures(collection, INDEX_OF_METHOD[rule.method]), rule);
  }
  const components = new Components();
  for (const { page, other } of await reader.pairsFrom(collection, rule.threshold)) components.join(page, other);
  return { groups: components.groups(), sampledPages: await reader.countSampled(collection) };
}

async function rank(
  reader: Reader,
  collection: number,
  { groups, sampledPages }: Clustering,
  importance: Importance | undefined,
  scan?: StoredScan,
): Promise<Ranking> {
  const choices = await Choices.of(reader, collection);
  const clusters: RankedCluster[] = [];
  for (const group of groups) {
    const rows = (await reader.pageRows(group)).sort((a, b) => byCodePoint(a.id, b.id));
    const contenders = rows.map((row) => {
      const { views = row.views, linkRank = 0 } = importance?.standingOf(row) ?? {};
      return { ...row, views, linkRank, pin: choices.pinOf(row) };
    });
    const { page, ground } = primaryOf(contenders);
    clusters.push({
      // From the least id of its pages, so that the same pages give the same cluster id in any database.
      id: md5(rows[0].id).slice(0, 16),
      pages: [page.key, ...rows.flatMap(({ key }) => (key === page.key ? [] : key))],
      name: page.url ?? page.id,
      views: contenders.reduce((sum, { views }) => sum + (views ?? 0), 0),
      linkRank: contenders.reduce((sum, { linkRank }) => sum + linkRank, 0),
      primaryBy: ground,
      reason: reasonFor(page, ground),
      isPinned: page.pin !== null,
      resolvedBy: choices.accepts(rows) ? ['accepted'] : await resolversOf(reader, collection, rows, scan),
    });
    await pace();
  }
  return {
    clusters: clusters.sort((a, b) => b.pages.length - a.pages.length || byCodePoint(a.id, b.id)),
    sampledPages,
  };
}
