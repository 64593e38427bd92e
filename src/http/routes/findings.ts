import { z } from 'zod';
import type { Catalog } from '../../catalog/catalog.js';
import { Finding, FindingKind, FindingList } from '../../contract/findings.js';
import { REDIRECT_FORMATS } from '../../contract/redirects.js';
import { SHEET_COLUMNS, exportFindings, listFindings } from '../../findings/findings.js';
import { exportRedirects } from '../../findings/redirects/export.js';
import type { Api } from '../api.js';
import { exportAnswer, exportFormat, exported } from '../exports.js';
import { COLLECTION_PATH, collectionParams, offset, paging, scope } from './parameters.js';

const tag = 'Findings';

const cures = z
  .enum(['redirect', 'all'])
  .default('redirect')
  .describe(
    "`redirect` has the other spellings of a page's address, and the plain copies of a pinned page. `all` adds the " +
      'same page at other addresses, whose advice is a canonical: print views, parameters and exact copies.',
  );

export function findingRoutes(api: Api, { workers }: Catalog): void {
  api.route(
    {
      method: 'get',
      path: `${COLLECTION_PATH}/findings`,
      operationId: 'listFindings',
      role: 'write',
      tag,
      summary: 'Lists what to fix, the most important first.',
      params: collectionParams,
      query: {
        ...scope,
        ...paging,
        offset,
        format: exportFormat,
        kind: FindingKind.optional().describe('Only this kind.'),
      },
      responses: { 200: exportAnswer('The findings. CSV has a row for each of their URLs.', FindingList, Finding) },
    },
    async (c, { params: { collection }, query }) => {
      if (query.format === 'json') return c.json(await workers.report(listFindings, collection, query));
      const rows = await workers.report(exportFindings, collection, query);
      return exported(c, `${collection}-findings`, query.format, SHEET_COLUMNS, rows);
    },
  );

  api.route(
    {
      method: 'get',
      path: `${COLLECTION_PATH}/redirects`,
      operationId: 'exportRedirects',
      role: 'write',
      tag,
      summary: 'The advised redirects as a file for a web server, with no chains or loops.',
      params: collectionParams,
      query: {
        format: z
          .enum(REDIRECT_FORMATS)
          .describe('`netlify` and `_redirects` are the same. `wordpress` is a CSV for the Redirection plugin.'),
        cures,
      },
      responses: {
        200: {
          description: 'The rules. Comments say where they go, and what was left out.',
          content: { 'text/plain': { schema: z.string() } },
        },
      },
    },
    async (c, { params, query }) => c.text(await workers.report(exportRedirects, params.collection, query)),
  );
}
