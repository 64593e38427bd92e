import type { Client } from '../client/client.js';
import type { ClusterQuery, ClustersQuery } from '../client/inputs.js';
import type { Cluster, ClusterList, ClusterPage } from '../contract/answers.js';
import { counted, percent } from '../text/figures.js';
import { labelOf } from './print.js';
import { Progress } from './progress.js';

const CLUSTERS_AT_ONCE = 200;
const PAGES_AT_ONCE = 1000;

/** Up to `limit` clusters, each with all its pages. */
export async function fetchClusters(
  client: Client,
  collection: string,
  rule: ClusterQuery,
  filter: ClustersQuery,
  limit = Infinity,
): Promise<ClusterList> {
  const progress = new Progress();
  const items: Cluster[] = [];
  let list: ClusterList | undefined;
  do {
    const paging = { limit: Math.min(CLUSTERS_AT_ONCE, limit - items.length), cursor: list?.next ?? undefined };
    list = await client.listClusters(collection, { ...rule, ...filter, ...paging });
    for (const cluster of list.items) items.push(await withAllPages(client, collection, cluster, rule));
    progress.show(`Reading cluster ${items.length} of ${list.total}`);
  } while (list.next !== null && items.length < limit);
  progress.clear();
  return { ...list, items };
}

async function withAllPages(
  client: Client,
  collection: string,
  cluster: Cluster,
  rule: ClusterQuery,
): Promise<Cluster> {
  if (cluster.pages.length === cluster.size) return cluster;
  const pages: Cluster['pages'] = [];
  for (let cursor: string | null = ''; cursor !== null;) {
    const { items, next } = await client.getCluster(collection, cluster.id, { ...rule, limit: PAGES_AT_ONCE, cursor });
    pages.push(...items);
    cursor = next;
  }
  return { ...cluster, pages };
}

export function clusterLines({ id, size, pages, reason, resolved, resolvedBy }: Cluster): string[] {
  const ordered = pages.toSorted((a, b) => Number(b.primary) - Number(a.primary) || b.similarity - a.similarity);
  const rankOf = ({ primary, similarity }: ClusterPage): string => (primary ? 'keep' : percent(similarity)).padStart(4);
  return [
    `Cluster ${id}, ${counted(size, 'page')}${resolved ? `, ${resolutionOf(resolvedBy)}` : ''}`,
    ...ordered.map((page) => `  ${rankOf(page)}  ${labelOf(page.url ?? page.id)}${marksOf(page)}`),
    `        ${reason}`,
    '',
  ];
}

const resolutionOf = (resolvers: Cluster['resolvedBy']): string =>
  resolvers.includes('accepted') ? 'accepted as intended' : `resolved by ${resolvers.join(' and ')}`;

function marksOf({ url, canonical, noindex }: ClusterPage): string {
  const marks = noindex ? ['noindex'] : [];
  if (canonical !== null) marks.push(`canonical: ${canonical === url ? 'itself' : canonical}`);
  return marks.length === 0 ? '' : `  (${marks.join(', ')})`;
}

export const samplingLine = (sampledPages: number): string =>
  `For ${counted(sampledPages, 'page')} with text that very many pages share, only a sample of those was compared.`;
