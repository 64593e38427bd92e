// Filters, searches and sorts the clusters of a ranking.
import type { ClusterOrder } from '../../contract/answers.js';
import type { Reader } from '../../store/store.js';
import { searchFor, searchable } from '../../util/search.js';
import { descending } from '../paging.js';
import { isResolved, type RankedCluster, type Ranking } from './ranked-cluster.js';

export interface ClusterFilter {
  /** Only the clusters that are resolved, or only those that are not. */
  resolved?: boolean;
  search?: string;
  /** The id of a page that it must have. */
  page?: string;
  minSize?: number;
  sort?: ClusterOrder;
}

interface Ordered {
  clusters: readonly RankedCluster[];
  /** They are in the order of these. */
  rankOf: (cluster: RankedCluster) => string;
}

interface Listing {
  reader: Reader;
  collection: number;
  ranking: Ranking;
}

const RANK_KEYS: Record<
  Exclude<ClusterOrder, 'size'>,
  (cluster: RankedCluster, listing: Listing) => Promise<string>
> = {
  traffic: async ({ views, linkRank }) => `${descending(views)} ${descending(linkRank * 1e12)}`,
  address: async ({ name }) => name,
  async similarity({ pages }, { reader, collection }) {
    const members = new Set(pages);
    const pairs = (await reader.pairsOf(collection, pages[0])).filter(({ other }) => members.has(other));
    return descending(pairs.reduce((most, { similarity }) => Math.max(most, similarity), 0) * 1e4);
  },
};

// These last as long as their ranking, or their cluster, is cached.
const orders = new WeakMap<Ranking, Partial<Record<ClusterOrder, Ordered>>>();
const searchables = new WeakMap<RankedCluster, string[]>();

export async function listedClusters(listing: Listing, filter: ClusterFilter): Promise<Ordered> {
  const { resolved, page, search = '', minSize = 0, sort = 'size' } = filter;
  const { clusters, rankOf } = await sorted(listing, sort);
  const key = page === undefined ? undefined : ((await listing.reader.page(listing.collection, page))?.key ?? -1);
  const isWanted = (cluster: RankedCluster): boolean =>
    (key === undefined || cluster.pages.includes(key)) &&
    cluster.pages.length >= minSize &&
    (resolved ?? isResolved(cluster)) === isResolved(cluster);
  const wanted = (resolved ?? key) === undefined && minSize === 0 ? clusters : clusters.filter(isWanted);
  if (search.trim() === '') return { clusters: wanted, rankOf };
  const [isSought, found] = [searchFor(search), [] as RankedCluster[]];
  for (const cluster of wanted) {
    const texts = searchables.get(cluster) ?? (await listing.reader.pageRows(cluster.pages)).map(searchable);
    searchables.set(cluster, texts);
    if (texts.some(isSought)) found.push(cluster);
  }
  return { clusters: found, rankOf };
}

async function sorted(listing: Listing, order: ClusterOrder): Promise<Ordered> {
  const { ranking } = listing;
  if (order === 'size')
    return { clusters: ranking.clusters, rankOf: ({ id, pages }) => `${descending(pages.length)} ${id}` };
  const known = orders.get(ranking) ?? {};
  orders.set(ranking, known);
  if (known[order] !== undefined) return known[order];
  const ranks = new Map<RankedCluster, string>();
  for (const cluster of ranking.clusters)
    ranks.set(cluster, `${await RANK_KEYS[order](cluster, listing)} ${cluster.id}`);
  const clusters = [...ranks].sort((a, b) => (a[1] < b[1] ? -1 : 1)).map(([cluster]) => cluster);
  return (known[order] = { clusters, rankOf: (cluster) => ranks.get(cluster) ?? '' });
}
