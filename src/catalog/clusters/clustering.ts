import { basename } from 'node:path';
import { LRUCache } from 'lru-cache';
import { VERSION } from '../../contract/version.js';
import { Mirrors } from '../../core/clusters/classes/mirrors.js';
import { Components } from '../../core/clusters/components.js';
import { signatureClusters, type Clustering } from '../../core/clusters/signature-clusters.js';
import { md5 } from '../../core/fingerprint/md5.js';
import { INDEX_OF_METHOD, type Rule } from '../../core/match/methods.js';
import type { SavedRanking } from '../../store/collections.js';
import type { Reader } from '../../store/store.js';
import { Importance } from '../importance/importance.js';
import type { LinkGraphCache } from '../importance/link-graph.js';
import type { TextCache } from '../text-cache.js';
import { ClusterSet } from './cluster-set.js';
import { Members } from './members.js';
import { isResolved, largestFirst, rankGroups, votesOf, type Ranking } from './ranked-cluster.js';
import { packRanking, unpackRanking } from './saved-ranking.js';
import { withinScan } from './scan-clusters.js';
import { cacheKeysOf, ruleOf, type Scope } from './scope.js';

/** Some 150 bytes each. The last ranking is kept whatever its size. */
const CACHED_PAGES = 1_000_000;
const CACHED_RULES = 32;

/** In the bundle, this file is named by a hash of its code and of all that it imports. */
const CODE = `${VERSION} ${basename(import.meta.url)}`;

const savedRuleOf = ({ settings }: Scope): string => md5(JSON.stringify([CODE, ruleOf(settings)]));

interface Cached {
  state: string;
  revision: number;
  ranking: Ranking;
  /** The one before, for a reader whose snapshot began just before a write. */
  earlier?: Pick<Cached, 'state' | 'ranking'>;
  /** Only for a ranking that can be updated. */
  set?: ClusterSet;
  pages: number;
}

/** The clusters of a collection under each rule, so that paging costs no new query and a write only its own share. */
export class ClusterCache {
  readonly #cached = new LRUCache<string, Cached>({
    max: CACHED_RULES,
    maxSize: CACHED_PAGES,
    sizeCalculation: ({ pages }): number => Math.min(CACHED_PAGES, pages + 1),
  });

  /** Calls that ask the same take turns, and so share the work. */
  readonly #turns = new Map<string, Promise<unknown>>();
  readonly #graphs: LinkGraphCache;
  readonly #texts: TextCache;

  constructor(graphs: LinkGraphCache, texts: TextCache) {
    this.#texts = texts;
    this.#graphs = graphs;
  }

  async of(reader: Reader, scope: Scope): Promise<Ranking> {
    const { key, state } = cacheKeysOf(scope);
    const known = this.#known(key, state);
    if (known !== undefined) return known;
    const work = (): Ranking | Promise<Ranking> => this.#known(key, state) ?? this.#renew(reader, scope, key, state);
    const turn = (this.#turns.get(key) ?? Promise.resolve()).then(work, work);
    this.#turns.set(key, turn);
    return turn.finally(() => this.#turns.get(key) === turn && this.#turns.delete(key));
  }

  /** Undefined if the one that is saved is current. */
  async toSave(reader: Reader, scope: Scope): Promise<SavedRanking | undefined> {
    const [{ key, revision }, rule, ranking] = [scope.collection, savedRuleOf(scope), await this.of(reader, scope)];
    const old = await reader.savedRanking(key, rule);
    if (old?.revision === revision && unpackRanking(old.packed) !== undefined) return undefined;
    // The link graph that it rests on is not kept, so such a ranking holds for its revision alone.
    const canBeUpdated = scope.settings.method === 'passages' && !(await reader.sites.hasImportance(key));
    const lastChange = canBeUpdated ? await reader.lastChange(key) : null;
    return { rule, revision, lastChange, packed: packRanking(ranking) };
  }

  #known(key: string, state: string): Ranking | undefined {
    const cached = this.#cached.get(key);
    return [cached, cached?.earlier].find((one) => one?.state === state)?.ranking;
  }

  async #renew(reader: Reader, scope: Scope, key: string, state: string): Promise<Ranking> {
    const { revision } = scope.collection;
    const old = this.#cached.get(key) ?? (await this.#load(reader, scope, key));
    if (old?.state === state) return old.ranking;
    const isBehind = old !== undefined && revision < old.revision;
    const updated = isBehind ? undefined : await this.#updated(reader, scope, old?.set);
    if (old !== undefined && updated !== undefined) {
      const earlier = { state: old.state, ranking: old.ranking };
      this.#cached.set(key, { ...old, state, revision, ranking: updated, earlier });
      return updated;
    }
    const { ranking, set, pages } = await this.#ranked(reader, scope);
    if (!isBehind) this.#cached.set(key, { state, revision, ranking, set, pages });
    return ranking;
  }

  async #load(reader: Reader, scope: Scope, key: string): Promise<Cached | undefined> {
    const { collection, scan } = scope;
    const saved = scan === undefined ? await reader.savedRanking(collection.key, savedRuleOf(scope)) : undefined;
    const ranking = saved && unpackRanking(saved.packed);
    if (saved === undefined || ranking === undefined) return undefined;
    const { revision, lastChange } = saved;
    const loaded = {
      state: cacheKeysOf({ ...scope, collection: { ...collection, revision } }).state,
      revision,
      ranking,
      set: lastChange === null ? undefined : new ClusterSet(ranking, lastChange, undefined),
      pages: ranking.clusters.reduce((sum, { pages }) => sum + pages.length, 0),
    };
    this.#cached.set(key, loaded);
    return loaded;
  }

  /** A new link graph gives every page another rank. */
  async #updated(reader: Reader, scope: Scope, set: ClusterSet | undefined): Promise<Ranking | undefined> {
    if (set === undefined) return undefined;
    const { collection } = scope;
    const hasImportance = await reader.sites.hasImportance(collection.key);
    if (hasImportance !== (set.importance !== undefined)) return undefined;
    if (hasImportance && (await this.#graphs.of(reader, collection)) !== set.importance?.graph) return undefined;
    return set.updated(await Members.in(reader, this.#texts, scope, set.importance));
  }

  async #ranked(reader: Reader, scope: Scope): Promise<Pick<Cached, 'ranking' | 'set' | 'pages'>> {
    const { collection, settings, scan } = scope;
    const { groups: all, sampledPages } = await cluster(reader, collection.key, settings);
    const groups = scan === undefined ? all : await withinScan(reader, scan, all, settings);
    const hasImportance = groups.length > 0 && (await reader.sites.hasImportance(collection.key));
    const importance = hasImportance ? await Importance.of(reader, this.#graphs, collection) : undefined;
    const members = await Members.in(reader, this.#texts, scope, importance);
    const votes = await votesOf(members, groups);
    const mirrors = new Mirrors(votes.flat());
    const clusters = (await rankGroups(members, groups, votes, mirrors)).sort(largestFirst);
    const ranking = { clusters, mirrors, resolvedClusters: clusters.filter(isResolved).length, sampledPages };
    const canBeUpdated = scan === undefined && settings.method === 'passages';
    return {
      ranking,
      set: canBeUpdated ? new ClusterSet(ranking, await reader.lastChange(collection.key), importance) : undefined,
      pages: groups.reduce((sum, { length }) => sum + length, 0),
    };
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
