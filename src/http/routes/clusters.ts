import { z } from 'zod';
import type { Catalog } from '../../catalog/catalog.js';
import { changeCluster, exportClusters, getCluster, listClusters } from '../../catalog/clusters/clusters.js';
import {
  Cluster,
  ClusterChange,
  ClusterDetail,
  ClusterList,
  ClusterOrder,
  ClusterRow,
} from '../../contract/answers.js';
import { numeric } from '../../contract/page.js';
import { answer, type Api } from '../api.js';
import { jsonBody } from '../bodies.js';
import { exportAnswer, exportFormat, exported } from '../exports.js';
import { COLLECTION_PATH, collectionParams, offset, paging, scope, searchParameter, yesOrNo } from './parameters.js';

const tag = 'Clusters';

const COLUMNS: (keyof ClusterRow)[] = [
  'cluster',
  'id',
  'url',
  'primary',
  'similarity',
  'resolved',
  'canonical',
  'noindex',
  'title',
];

const resolved = yesOrNo().describe('`false` gives only the clusters that need work, and `true` only the others.');

const filter = {
  resolved,
  search: searchParameter,
  page: z.string().optional().describe("A page's id: only the cluster that has it."),
  minSize: numeric(z.int().min(2).optional()).describe('The fewest pages.'),
  sort: ClusterOrder.optional(),
};

export function clusterRoutes(api: Api, catalog: Catalog): void {
  api.route(
    {
      method: 'get',
      path: `${COLLECTION_PATH}/clusters`,
      operationId: 'listClusters',
      role: 'write',
      tag,
      summary: 'Lists the clusters of two pages or more, by default the largest first.',
      params: collectionParams,
      query: { ...scope, ...filter, ...paging, offset, format: exportFormat },
      responses: { 200: exportAnswer('The clusters. An export has a row for each page.', ClusterList, ClusterRow) },
    },
    async (c, { params, query }) => {
      if (query.format === 'json') return c.json(await catalog.workers.report(listClusters, params.collection, query));
      const rows = await catalog.workers.report(exportClusters, params.collection, query);
      return exported(c, `${params.collection}-clusters`, query.format, COLUMNS, rows);
    },
  );

  api.route(
    {
      method: 'get',
      path: `${COLLECTION_PATH}/clusters/{id}`,
      operationId: 'getCluster',
      role: 'write',
      tag,
      summary:
        'One cluster, with all its pages as a list. Pass the method, thresholds and scan under which it was listed.',
      params: { ...collectionParams, id: z.string() },
      query: { ...scope, ...paging },
      responses: { 200: answer('The cluster. `items` and `next` page through all its pages.', ClusterDetail) },
    },
    async (c, { params, query }) =>
      c.json(await catalog.workers.report(getCluster, params.collection, params.id, query)),
  );

  api.route(
    {
      method: 'put',
      path: `${COLLECTION_PATH}/clusters/{id}`,
      operationId: 'changeCluster',
      role: 'admin',
      tag,
      summary: "Pins a cluster's primary, or accepts the cluster as intended. Both last across scans.",
      params: { ...collectionParams, id: z.string() },
      query: scope,
      body: jsonBody(ClusterChange, 'What is not named stays as it is.'),
      responses: { 200: answer('The cluster.', Cluster) },
    },
    async (c, { params, query, body }) =>
      c.json(await changeCluster(catalog, params.collection, params.id, query, body)),
  );
}
