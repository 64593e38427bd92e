import { z } from 'zod';
import type { Catalog } from '../../catalog/catalog.js';
import { EVERY_COLLECTION } from '../../contract/keys.js';
import { ExportRecord, ImportResult } from '../../contract/transfer.js';
import { exportCollection } from '../../transfer/export.js';
import { importCollection } from '../../transfer/import.js';
import { requireRole } from '../access.js';
import type { Admission } from '../admission.js';
import { answer, type Api } from '../api.js';
import { discardRest, fileOf, ndjsonContentOf, type Body } from '../bodies.js';
import { pushed } from '../pushed.js';
import { COLLECTION_PATH, collectionParams, yesOrNo } from './parameters.js';

const NDJSON = 'application/x-ndjson';

const common = { params: collectionParams, tag: 'Operating', role: 'admin' } as const;

const exportBody: Body<AsyncIterable<Uint8Array>> = {
  description: 'An export, plain or gzipped, of any size.',
  content: {
    [NDJSON]: ndjsonContentOf(ExportRecord),
    'application/octet-stream': { schema: z.string().meta({ format: 'binary' }) },
  },
  read: async (received) => fileOf(received),
};

export function transferRoutes(api: Api, catalog: Catalog, admission: Admission): void {
  api.route(
    {
      ...common,
      method: 'get',
      path: `${COLLECTION_PATH}/export`,
      operationId: 'exportCollection',
      summary: 'The collection as it is at one moment: its pages, settings, decisions and traffic.',
      query: {
        secrets: yesOrNo(false).describe(
          "With the webhooks' secrets and whole URLs, and the watch's credentials. Needs `admin` in every collection.",
        ),
      },
      responses: { 200: { description: 'A record a line.', content: { [NDJSON]: ndjsonContentOf(ExportRecord) } } },
    },
    async (c, { params: { collection }, query }) => {
      if (query.secrets) requireRole(c, 'admin', EVERY_COLLECTION);
      const body = await pushed(admission, (send) => catalog.workers.report(exportCollection, collection, query, send));
      c.header('Content-Type', NDJSON);
      c.header('Content-Disposition', `attachment; filename="${collection}.pageprint.ndjson"`);
      if (c.req.method !== 'HEAD') return c.body(body);
      // Hono would drop the body unread, and its snapshot would be held.
      await body.cancel();
      return c.body(null);
    },
  );

  api.route(
    {
      ...common,
      method: 'post',
      path: `${COLLECTION_PATH}/import`,
      operationId: 'importCollection',
      summary: 'Makes an export this collection, whole or not at all.',
      query: { replace: yesOrNo(false).describe('Delete what the collection has, if all goes well.') },
      body: exportBody,
      responses: { 200: answer('What was imported.', ImportResult) },
    },
    async (c, { params, query, body, received }) =>
      c.json(await importCollection(catalog, params.collection, body, query).finally(() => discardRest(received))),
  );
}
