import type { Catalog } from '../../catalog/catalog.js';
import { getCollection } from '../../catalog/manage-collections.js';
import { Health } from '../../contract/answers.js';
import { DEFAULT_COLLECTION } from '../../contract/settings.js';
import { VERSION } from '../../contract/version.js';
import { answer, type Api } from '../api.js';

export function healthRoute(api: Api, catalog: Catalog): void {
  api.open(
    {
      path: '/healthz',
      operationId: 'health',
      tag: 'Operating',
      summary: 'Whether the service can read its database. Needs no key.',
      responses: { 200: answer('It is ready.', Health) },
    },
    async (c) => {
      await getCollection(catalog, DEFAULT_COLLECTION);
      return c.json({ status: 'ok', version: VERSION });
    },
  );
}
