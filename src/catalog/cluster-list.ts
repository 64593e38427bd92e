// Filters, searches and sorts the clusters of a ranking.
import type { ClusterOrder } from '../contract/answers.js';
import type { Reader } from '../store/store.js';
import { searchFor, searchable } from '../text/search.js';
import type { RankedCluster, Ranking } from './clustering.js';
import { pace } from './pace.js';
import { descending } from './paging.js';

export interface ClusterFilter {
  /** Only the clusters that are resolved, or only those that are not. */
  resolved?: boolean;
  search?: string;
  minSize?: number;
  sort?: ClusterOrder;
}

export interface Placed {
  cluster: RankedCluster;
  /** The list is in the order of these. */
  rank: string;
}

interface Listing {
  reader: Reader;
  collection: number;
  ranking: Ranking;
}

const RANK_KEYS: Record<ClusterOrder, (cluster: RankedCluster, listing: Listing) => Promise<string>> = {
  size: async ({ pages }) => descending(pages.length),
  traffic: async ({ views, linkRank }) => `${descending(views)} ${descending(linkRank * 1e12)}`,
  address: async ({ name }) => name,
  async similarity({ pages }, { reader, collection }) {
    const members = new Set(pages);
    const pairs = (await reader.pairsOf(collection, pages[0])).filter(({ other }) => members.has(other));
    return descending(pairs.reduce((most, { similarity }) => Math.max(most, similarity), 0) * 1e4);
  },
};

// These last as long as their ranking is cached.
const orders = new WeakMap<Ranking, Partial<Record<ClusterOrder, Placed[]>>>();
const searchables = new WeakMap<RankedCluster, string[]>();

export const isResolved = ({ resolvedBy }: RankedCluster): boolean => resolvedBy !== undefined;

export async function listedClusters(listing: Listing, filter: ClusterFilter): Promise<Placed[]> {
  const { resolved, search = '', minSize = 0, sort = 'size' } = filter;
  const wanted = (await sorted(listing, sort)).filter(
    ({ cluster }) => cluster.pages.length >= minSize && (resolved ?? isResolved(cluster)) === isResolved(cluster),
  );
  if (search.trim() === '') return wanted;
  const [isSought, found] = [searchFor(search), [] as Placed[]];
  for (const placed of wanted) {
    const { cluster } = placed;
    const texts = searchables.get(cluster) ?? (await listing.reader.pageRows(cluster.pages)).map(searchable);
    searchables.set(cluster, texts);
    if (texts.some(isSought)) found.push(placed);
    await pace();
  }
  return found;
}

async function sorted(listing: Listing, order: ClusterOrder): Promise<Placed[]> {
  const known = orders.get(listing.ranking) ?? {};
  orders.set(listing.ranking, known);
  if (known[order] !== undefined) return known[order];
  const placed: Placed[] = [];
  for (const cluster of listing.ranking.clusters) {
    placed.push({ cluster, rank: `${await RANK_KEYS[order](cluster, listing)} ${cluster.id}` });
    await pace();
  }
  return (known[order] = placed.sort((a, b) => (a.rank < b.rank ? -1 : 1)));
}
