// A collection's clusters under the `passages` method, updated where its pages have changed.
import { Mirrors } from '../../core/clusters/classes/mirrors.js';
import type { Reader } from '../../store/store.js';
import { firstWhere } from '../../util/lists.js';
import type { Importance } from '../importance/importance.js';
import type { Members } from './members.js';
import { isResolved, largestFirst, rankGroups, votesOf, type RankedCluster, type Ranking } from './ranked-cluster.js';
import type { Scope } from './scope.js';

/** Up to this many clusters are moved in the list one by one. More are quicker sorted. */
const MOST_MOVES = 200;

export class ClusterSet {
  readonly importance: Importance | undefined;
  #ranking: Ranking;
  #lastChange: number;
  readonly #byPage = new Map<number, RankedCluster>();
  readonly #byTarget = new Map<string | number, Set<RankedCluster>>();

  constructor(ranking: Ranking, lastChange: number, importance: Importance | undefined) {
    this.importance = importance;
    this.#ranking = ranking;
    this.#lastChange = lastChange;
    for (const cluster of ranking.clusters) this.#enter(cluster);
  }

  /** The ranking in a later snapshot; undefined if the changes are not known, or bear on all. Calls must not overlap. */
  async updated(members: Members): Promise<Ranking | undefined> {
    const { reader, scope } = members;
    const collection = scope.collection.key;
    const changed = await reader.changedPages(collection, this.#lastChange);
    if (changed === undefined) return undefined;
    const outdated = await this.#touchedBy(reader, changed);
    const groups = await groupsAround(reader, scope, changed.concat([...outdated].flatMap(({ pages }) => pages)));
    for (const page of groups.flat()) {
      const joined = this.#byPage.get(page);
      if (joined !== undefined) outdated.add(joined);
    }
    const { clusters, mirrors, resolvedClusters } = this.#ranking;
    const votes = await votesOf(members, groups);
    const hasVotes = votes.some(({ length }) => length > 0) || [...outdated].some((one) => one.votes.length > 0);
    const otherVotes = hasVotes ? clusters.flatMap((one) => (outdated.has(one) ? [] : one.votes)) : [];
    if (hasVotes && !mirrors.equals(new Mirrors([...otherVotes, ...votes.flat()]))) return undefined;
    const fresh = await rankGroups(members, groups, votes, mirrors);
    const [sampledPages, lastChange] = [await reader.countSampled(collection), await reader.lastChange(collection)];

    for (const cluster of outdated) this.#remove(cluster);
    for (const cluster of fresh) this.#enter(cluster);
    this.#lastChange = lastChange;
    return (this.#ranking = {
      clusters: replaced(clusters, outdated, fresh),
      mirrors,
      resolvedClusters: resolvedClusters + fresh.filter(isResolved).length - [...outdated].filter(isResolved).length,
      sampledPages,
    });
  }

  async #touchedBy(reader: Reader, changed: number[]): Promise<Set<RankedCluster>> {
    const touched = new Set(changed.flatMap((page) => this.#byPage.get(page) ?? []));
    if (this.#byTarget.size === 0) return touched;
    const urls = (await reader.pageRows(changed)).flatMap(({ url }) => url ?? []);
    for (const target of [...changed, ...urls])
      for (const cluster of this.#byTarget.get(target) ?? []) touched.add(cluster);
    return touched;
  }

  #enter(cluster: RankedCluster): void {
    for (const page of cluster.pages) this.#byPage.set(page, cluster);
    for (const target of cluster.targets)
      this.#byTarget.set(target, (this.#byTarget.get(target) ?? new Set()).add(cluster));
  }

  #remove(cluster: RankedCluster): void {
    for (const page of cluster.pages) this.#byPage.delete(page);
    for (const target of cluster.targets) {
      const others = this.#byTarget.get(target);
      if (others?.delete(cluster) && others.size === 0) this.#byTarget.delete(target);
    }
  }
}

/** The connected components that hold any of the pages. */
async function groupsAround(reader: Reader, { collection, settings }: Scope, pages: number[]): Promise<number[][]> {
  const [seen, groups] = [new Set<number>(), [] as number[][]];
  for (const start of pages) {
    if (seen.has(start)) continue;
    seen.add(start);
    const group = [start];
    for (const page of group) {
      for (const { other, similarity } of await reader.pairsOf(collection.key, page)) {
        if (similarity < settings.threshold || seen.has(other)) continue;
        seen.add(other);
        group.push(other);
      }
    }
    if (group.length > 1) groups.push(group);
  }
  return groups;
}

/** Leaves `clusters` as it is, since an export may still be reading it. */
function replaced(clusters: RankedCluster[], outdated: Set<RankedCluster>, fresh: RankedCluster[]): RankedCluster[] {
  if (outdated.size + fresh.length === 0) return clusters;
  if (outdated.size + fresh.length > MOST_MOVES)
    return clusters
      .filter((cluster) => !outdated.has(cluster))
      .concat(fresh)
      .sort(largestFirst);
  const list = clusters.slice();
  const placeOf = (cluster: RankedCluster): number => firstWhere(list, (other) => largestFirst(other, cluster) >= 0);
  for (const cluster of outdated) list.splice(list.indexOf(cluster, placeOf(cluster)), 1);
  for (const cluster of fresh) list.splice(placeOf(cluster), 0, cluster);
  return list;
}
