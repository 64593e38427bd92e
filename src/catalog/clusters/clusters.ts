import type {
  Cluster,
  ClusterChange,
  ClusterDetail,
  ClusterList,
  ClusterPage,
  ClusterRow,
} from '../../contract/answers.js';
import { Problem } from '../../contract/problem.js';
import { sharedSegments, sharedVariants } from '../../core/match/matchers/signatures.js';
import type { Rule } from '../../core/match/methods.js';
import type { PageRow } from '../../store/pages.js';
import type { Reader } from '../../store/store.js';
import { normaliseUrl } from '../../util/url.js';
import type { Catalog } from '../catalog.js';
import { existingCollection } from '../collections.js';
import { keyAfter, listed, pageOfList, type Paging } from '../paging.js';
import type { TextCache } from '../text-cache.js';
import { Choices } from './choices.js';
import { listedClusters, type ClusterFilter } from './cluster-list.js';
import { isResolved, type RankedCluster, type Ranking } from './ranked-cluster.js';
import { scopeOf, type ScopeQuery } from './scope.js';

const PREVIEWED_PAGES = 100;
const EXPORTED_AT_ONCE = 500;

/** A collection's clusters under one rule, and what is needed to describe their pages. */
interface View {
  ranking: Ranking;
  reader: Reader;
  texts: TextCache;
  collection: number;
  /** Without it, pages get no `signals`. */
  rule?: Rule;
}

function inView<Result>(
  catalog: Catalog,
  name: string,
  query: ScopeQuery,
  work: (view: View) => Promise<Result>,
): Promise<Result> {
  return catalog.store.read(async (reader) => {
    const scope = await scopeOf(reader, name, query);
    const ranking = await catalog.clusters.of(reader, scope);
    return work({ ranking, reader, texts: catalog.texts, collection: scope.collection.key, rule: scope.settings });
  });
}

export function listClusters(
  catalog: Catalog,
  name: string,
  options: ScopeQuery & ClusterFilter & Paging,
): Promise<ClusterList> {
  return inView(catalog, name, options, async (view) => {
    const { clusters, rankOf } = await listedClusters(view, options);
    const { items: shown, next } = pageOfList(clusters, options, rankOf);
    const items: Cluster[] = [];
    for (const cluster of shown) items.push(await describeCluster(view, cluster));
    const { resolvedClusters, sampledPages } = view.ranking;
    return { items, next, total: clusters.length, resolvedClusters, sampledPages };
  });
}

function existingCluster({ ranking }: View, name: string, id: string): RankedCluster {
  const cluster = ranking.clusters.find((candidate) => candidate.id === id);
  if (cluster !== undefined) return cluster;
  throw new Problem(
    'cluster_not_found',
    `The collection "${name}" has no cluster "${id}" under this method and threshold.`,
  );
}

/** One cluster, with its pages as a list: the primary, then the others in the order in which they were stored. */
export function getCluster(
  catalog: Catalog,
  name: string,
  id: string,
  options: ScopeQuery & Paging,
): Promise<ClusterDetail> {
  const after = keyAfter(options);
  return inView(catalog, name, options, async (view) => {
    const cluster = existingCluster(view, name, id);
    const [primary] = cluster.pages;
    const placeOf = (page: number): number => (page === primary ? 0 : page);
    const following = cluster.pages
      .filter((page) => after === '' || placeOf(page) > Number(after))
      .sort((a, b) => placeOf(a) - placeOf(b));
    const { items: pages, next } = listed(following, options, (page) => String(placeOf(page)));
    return { ...(await describeCluster(view, cluster)), items: await describePages(view, primary, pages), next };
  });
}

/** Pins a cluster's primary, or accepts it as intended. What is not named stays as it is. */
export async function changeCluster(
  { store, workers }: Catalog,
  name: string,
  id: string,
  options: ScopeQuery,
  change: ClusterChange,
): Promise<Cluster> {
  const { collection, pages, pinned, rivals, isOnTrial } = await workers.report(
    clusterToChange,
    name,
    id,
    options,
    change,
  );
  await store.writeTo(name, async (writer) => {
    if ((await existingCollection(writer, name)).key !== collection) return;
    const choices = await Choices.of(writer, collection);
    if (change.primary !== undefined) await choices.pin(writer, rivals, pinned);
    if (change.accepted !== undefined) await choices.accept(writer, pages, change.accepted, isOnTrial);
  });
  return workers.report(previewCluster, name, id, options);
}

export const previewCluster = (catalog: Catalog, name: string, id: string, options: ScopeQuery): Promise<Cluster> =>
  inView(catalog, name, options, (view) => describeCluster(view, existingCluster(view, name, id)));

interface ClusterToChange {
  collection: number;
  pages: PageRow[];
  pinned: PageRow | undefined;
  /** The pages whose pins it replaces. */
  rivals: PageRow[];
  /** Whether the collection's own rule gives another cluster. */
  isOnTrial: boolean;
}

export async function clusterToChange(
  catalog: Catalog,
  name: string,
  id: string,
  options: ScopeQuery,
  { primary, version }: ClusterChange,
): Promise<ClusterToChange> {
  const { collection, pages, ownClusters } = await inView(catalog, name, options, async (view) => {
    const cluster = existingCluster(view, name, id);
    if (version !== undefined && version !== cluster.version)
      throw new Problem(
        'cluster_changed',
        'Pages have joined or left the cluster since it was shown. Look at it again.',
      );
    const { clusters } = await catalog.clusters.of(view.reader, await scopeOf(view.reader, name, {}));
    return { collection: view.collection, pages: await view.reader.pageRows(cluster.pages), ownClusters: clusters };
  });
  const url = normaliseUrl(primary ?? '');
  const pinned = pages.find((page) => page.id === primary) ?? pages.find((page) => page.url === url);
  if (typeof primary === 'string' && pinned === undefined)
    throw new Problem('invalid_request', `primary: the cluster has no page with the id or URL "${primary}"`);
  // Another method, threshold or scan may join clusters that the collection's own rule keeps apart.
  const chosen = pinned ?? pages[0];
  const own = new Set(ownClusters.find((cluster) => cluster.pages.includes(chosen.key))?.pages ?? [chosen.key]);
  const rivals = pages.filter(({ key }) => own.has(key));
  const isOnTrial = rivals.length !== pages.length || rivals.length !== own.size;
  return { collection, pages, pinned, rivals, isOnTrial };
}

/**
 * Every page of every cluster, some at a time. The clusters are those of the moment of the call, but no snapshot is
 * held for a slow receiver: a page that changes meanwhile is left out, and with a primary, the rest of its cluster.
 */
export async function exportClusters(
  catalog: Catalog,
  name: string,
  options: ScopeQuery & ClusterFilter,
): Promise<AsyncGenerator<ClusterRow[]>> {
  const { view, wanted } = await inView(catalog, name, options, async (view) => ({
    view,
    wanted: await listedClusters(view, options),
  }));
  async function* rows(): AsyncGenerator<ClusterRow[]> {
    for (const ranked of wanted.clusters) {
      const { id: cluster, pages } = ranked;
      const resolved = isResolved(ranked);
      for (let start = 0; start < pages.length; start += EXPORTED_AT_ONCE) {
        const some = pages.slice(start, start + EXPORTED_AT_ONCE);
        const described = await catalog.store.read((reader) =>
          describePages({ ...view, reader, rule: undefined }, pages[0], some),
        );
        yield described.map(({ id, url, primary, similarity, canonical, noindex, title }) => ({
          cluster,
          id,
          url,
          primary,
          similarity,
          resolved,
          canonical,
          noindex,
          title,
        }));
      }
    }
  }
  return rows();
}

/** A change to any of a cluster's pages makes it another object, so this needs no clearing. */
const previews = new WeakMap<RankedCluster, ClusterPage[]>();

async function describeCluster(view: View, cluster: RankedCluster): Promise<Cluster> {
  const { id, version, pages: keys, primaryBy, reason, views, resolvedBy = [] } = cluster;
  const pages = previews.get(cluster) ?? (await describePages(view, keys[0], keys.slice(0, PREVIEWED_PAGES)));
  previews.set(cluster, pages);
  return {
    id,
    version,
    size: keys.length,
    primary: pages[0].id,
    primaryBy,
    reason,
    views,
    resolved: isResolved(cluster),
    resolvedBy,
    pages,
  };
}

/** A page that is tied to the primary only through others has no stored pair with it, and is aligned now. */
async function describePages(
  { reader, texts, collection, rule }: View,
  primaryKey: number,
  keys: number[],
): Promise<ClusterPage[]> {
  const primary = (await reader.pageRows([primaryKey])).at(0);
  if (primary === undefined) return [];
  const stored = new Map(
    (await reader.pairsOf(collection, primaryKey)).map(({ other, similarity }) => [other, similarity]),
  );
  stored.set(primaryKey, 1);
  const pages: ClusterPage[] = [];
  const analysis = rule === undefined || rule.method === 'passages' ? undefined : await reader.analysis(primaryKey);
  let primaryText;
  for (const row of await reader.pageRows(keys)) {
    let similarity = stored.get(row.key);
    if (similarity === undefined) {
      primaryText ??= await texts.counted(reader, primary);
      similarity = texts.similarity(primaryText, await texts.counted(reader, row));
    }
    const { id, url, title, canonical, noindex } = row;
    const page: ClusterPage = { id, url, title, primary: row.key === primaryKey, similarity, canonical, noindex };
    if (analysis && rule) {
      const own = await reader.analysis(row.key);
      page.signals = { segments: sharedSegments(own, analysis), ...sharedVariants(own, analysis, rule) };
    }
    pages.push(page);
  }
  return pages;
}
