import { z } from 'zod';
import type { Catalog } from '../../catalog/catalog.js';
import { MigrationList, MigrationRow, SuccessorChoice } from '../../contract/migration.js';
import { Url } from '../../contract/page.js';
import { REDIRECT_FORMATS } from '../../contract/redirects.js';
import { StartUrl } from '../../contract/scan.js';
import { CollectionName } from '../../contract/settings.js';
import { CONFIDENCES } from '../../core/migration/match.js';
import { storeSuccessor, successorFrom } from '../../migration/choices.js';
import { MIGRATION_COLUMNS, exportMigration, listMigration } from '../../migration/migration.js';
import { exportMigrationRedirects } from '../../migration/redirects.js';
import { requireRole } from '../access.js';
import type { Api } from '../api.js';
import { jsonBody } from '../bodies.js';
import { exportAnswer, exported } from '../exports.js';
import { COLLECTION_PATH, collectionParams, offset, paging, searchParameter, yesOrNo } from './parameters.js';

const [tag, path] = ['Migration', `${COLLECTION_PATH}/migration`];

const sides = {
  to: CollectionName.describe('The collection of the new site, in which the key needs the role `write`.'),
  launchUrl: StartUrl.refine((url) => !url.includes('?'), 'must have no query')
    .optional()
    .describe('Where the new site will be served, if it was scanned at a staging address.'),
};

const ofRow = {
  path: `${path}/{from}`,
  role: 'admin',
  tag,
  params: { ...collectionParams, from: Url.describe("The old page's URL, percent-encoded.") },
  responses: { 204: { description: 'It is stored.' } },
} as const;

export function migrationRoutes(api: Api, { workers }: Catalog): void {
  api.route(
    {
      method: 'get',
      path,
      operationId: 'listMigration',
      role: 'write',
      tag,
      summary: 'Maps each page to its successor in another collection, the most important first.',
      params: collectionParams,
      query: {
        ...sides,
        ...paging,
        offset,
        confidence: z.enum(CONFIDENCES).optional().describe('Only these rows.'),
        chosen: yesOrNo().describe('`true` gives only the rows that a person has decided, and `false` the others.'),
        search: searchParameter,
        around: Url.optional().describe("This old page's row, between the nearest two that pass the filters."),
        format: z
          .enum(['json', 'ndjson', 'csv', ...REDIRECT_FORMATS])
          .default('json')
          .describe('`ndjson` and `csv` stream all rows. The others are files for a web server, and take no filter.'),
      },
      responses: {
        200: exportAnswer(
          'The rows. A redirect format has the sure and the confirmed ones.',
          MigrationList,
          MigrationRow,
          { 'text/plain': { schema: z.string() } },
        ),
      },
    },
    async (c, { params: { collection }, query }) => {
      const { format } = query;
      requireRole(c, 'write', query.to);
      if (format === 'json') return c.json(await workers.report(listMigration, collection, query));
      if (format !== 'csv' && format !== 'ndjson')
        return c.text(await workers.report(exportMigrationRedirects, collection, { ...query, format }));
      const all = await workers.report(exportMigration, collection, query);
      return exported(c, `${collection}-migration`, format, MIGRATION_COLUMNS, all);
    },
  );

  api.route(
    {
      ...ofRow,
      method: 'put',
      operationId: 'chooseSuccessor',
      summary: 'Confirms, changes or drops a row. The choice outlasts new scans of both sites.',
      query: sides,
      body: jsonBody(SuccessorChoice, 'Where the old page goes.'),
    },
    async (c, { params: { collection, from }, query, body }) => {
      requireRole(c, 'write', query.to);
      const { url, target } = await workers.report(successorFrom, collection, query, { from, to: body.to });
      await workers.write(storeSuccessor, collection, url, target);
      return c.body(null, 204);
    },
  );

  api.route(
    { ...ofRow, method: 'delete', operationId: 'withdrawSuccessor', summary: 'Takes the choice of a row back.' },
    async (c, { params }) => {
      await workers.write(storeSuccessor, params.collection, params.from);
      return c.body(null, 204);
    },
  );
}
