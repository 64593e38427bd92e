import { z } from 'zod';
import type { Catalog } from '../../catalog/catalog.js';
import { TrafficResult, TrafficSummary, trafficOptions } from '../../contract/traffic.js';
import { clearTraffic, importTraffic, type TrafficFile } from '../../traffic/import.js';
import { getTraffic } from '../../traffic/summary.js';
import { answer, type Api } from '../api.js';
import { requestTypeOf, discardRest, fileOf, type Body } from '../bodies.js';
import { COLLECTION_PATH, collectionParams, yesOrNo } from './parameters.js';

const traffic = { path: `${COLLECTION_PATH}/traffic`, params: collectionParams, tag: 'Traffic' };

const fileBody: Body<TrafficFile> = {
  description:
    'A Search Console export as its ZIP or workbook, of up to 64 MiB unpacked; or its table of pages as CSV, or an access log, plain or gzipped, of any size. The content tells which.',
  content: {
    'text/csv': { schema: z.string() },
    'text/plain': { schema: z.string() },
    'application/octet-stream': { schema: z.string().meta({ format: 'binary' }) },
  },
  read: async (received) => ({ chunks: fileOf(received), contentType: requestTypeOf(received.request) }),
};

export function trafficRoutes(api: Api, catalog: Catalog): void {
  api.route(
    {
      ...traffic,
      method: 'post',
      operationId: 'importTraffic',
      role: 'write',
      summary:
        "Imports clicks and impressions, or views and Googlebot's visits. A file counts once, however often sent.",
      query: { ...trafficOptions, dryRun: yesOrNo().describe('`true` reads the file, and stores nothing.') },
      body: fileBody,
      responses: { 200: answer('What was counted, and what was not.', TrafficResult) },
    },
    async (c, { params, query, body, received }) =>
      c.json(await importTraffic(catalog, params.collection, body, query).finally(() => discardRest(received))),
  );

  api.route(
    {
      ...traffic,
      method: 'get',
      operationId: 'getTraffic',
      role: 'write',
      summary: 'Sums up the imported traffic.',
      responses: { 200: answer('The sums.', TrafficSummary) },
    },
    async (c, { params }) => c.json(await catalog.workers.report(getTraffic, params.collection)),
  );

  api.route(
    {
      ...traffic,
      method: 'delete',
      operationId: 'clearTraffic',
      role: 'admin',
      summary: 'Forgets all imported traffic, so that any file counts anew.',
      responses: { 204: { description: 'It is gone.' } },
    },
    async (c, { params }) => {
      await clearTraffic(catalog, params.collection);
      return c.body(null, 204);
    },
  );
}
