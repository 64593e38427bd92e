import type { Client } from '../client/client.js';
import type { ClusterQuery, ClustersQuery, ListQuery } from '../client/inputs.js';
import type { Cluster, ClusterList, ClusterPage } from '../contract/answers.js';
import { hasSeparatePages, resolutionsOf } from '../ui/wording.js';
import { counted, percent } from '../util/figures.js';
import { gather } from './gather.js';
import { labelOf } from './print.js';
import { Progress } from './progress.js';

const CLUSTERS_AT_ONCE = 200;

/** Up to `limit` clusters, each with all its pages. */
export async function fetchClusters(
  client: Client,
  collection: string,
  rule: ClusterQuery,
  filter: ClustersQuery,
  limit = Infinity,
): Promise<ClusterList> {
  const progress = new Progress();
  let read = 0;
  async function fetchPart(paging: ListQuery): Promise<ClusterList> {
    const part = await client.listClusters(collection, { ...rule, ...filter, ...paging });
    const items: Cluster[] = [];
    for (const cluster of part.items) items.push(await withAllPages(client, collection, cluster, rule));
    read += items.length;
    progress.show(`Reading cluster ${read} of ${part.total}`);
    return { ...part, items };
  }
  return gather(fetchPart, limit, CLUSTERS_AT_ONCE).finally(() => progress.clear());
}

async function withAllPages(
  client: Client,
  collection: string,
  cluster: Cluster,
  rule: ClusterQuery,
): Promise<Cluster> {
  if (cluster.pages.length === cluster.size) return cluster;
  const { items } = await gather(
    (paging) => client.getCluster(collection, cluster.id, { ...rule, ...paging }),
    Infinity,
  );
  return { ...cluster, pages: items };
}

export function clusterLines(cluster: Cluster): string[] {
  const { id, size, pages, reason, resolved } = cluster;
  const ordered = pages.toSorted((a, b) => Number(b.primary) - Number(a.primary) || b.similarity - a.similarity);
  const [first, why] = hasSeparatePages(cluster) ? ['', 'The first does not replace the others.'] : ['keep', reason];
  const rankOf = ({ primary, similarity }: ClusterPage): string => (primary ? first : percent(similarity)).padStart(4);
  const status = resolved ? resolutionsOf(cluster).map(([name]) => name) : [];
  return [
    [`Cluster ${id}`, counted(size, 'page'), ...status].join(', '),
    ...ordered.map((page) => `  ${rankOf(page)}  ${labelOf(page.url ?? page.id)}${marksOf(page)}`),
    `        ${why}`,
    '',
  ];
}

function marksOf({ url, canonical, noindex }: ClusterPage): string {
  const marks = noindex ? ['noindex'] : [];
  if (canonical !== null) marks.push(`canonical: ${canonical === url ? 'itself' : canonical}`);
  return marks.length === 0 ? '' : `  (${marks.join(', ')})`;
}

export const samplingLine = (sampledPages: number): string =>
  `For ${counted(sampledPages, 'page')} with text that very many pages share, only a sample of those was compared.`;
