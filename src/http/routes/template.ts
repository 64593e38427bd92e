import { z } from 'zod';
import type { Catalog } from '../../catalog/catalog.js';
import { listBlocks, ruleOnBlock, withdrawRuling } from '../../catalog/template/template.js';
import { RepeatedBlock, RepeatedBlockList } from '../../contract/answers.js';
import { siteNamed } from '../../core/template/site.js';
import { answer, type Api } from '../api.js';
import { jsonBody } from '../bodies.js';
import { COLLECTION_PATH, collectionParams, paging } from './parameters.js';

const tag = 'Template';
const one = { path: `${COLLECTION_PATH}/template/{id}`, params: { ...collectionParams, id: z.string() }, tag };

const site = z
  .string()
  .max(2048, { abort: true })
  .refine((name) => siteNamed(name) !== undefined, 'must be a host, such as example.com')
  .transform(siteNamed)
  .optional()
  .describe('Only the blocks of this host.');

const Ruling = z
  .strictObject({ template: z.boolean().describe('Whether the block is left out of comparisons.') })
  .meta({ id: 'Ruling' });

export function templateRoutes(api: Api, catalog: Catalog): void {
  api.route(
    {
      method: 'get',
      path: `${COLLECTION_PATH}/template`,
      operationId: 'listRepeatedBlocks',
      role: 'write',
      tag,
      summary: 'Lists the blocks that five or more pages of a site repeat, the commonest first.',
      params: collectionParams,
      query: { site, ...paging },
      responses: { 200: answer('The blocks, template or not.', RepeatedBlockList) },
    },
    async (c, { params, query }) => c.json(await catalog.workers.report(listBlocks, params.collection, query)),
  );

  api.route(
    {
      ...one,
      method: 'put',
      operationId: 'ruleOnBlock',
      role: 'admin',
      summary: 'Says that a repeated block is, or is not, template. It holds for the whole collection.',
      body: jsonBody(Ruling, 'The ruling.'),
      responses: { 200: answer('The block.', RepeatedBlock) },
    },
    async (c, { params, body }) => c.json(await ruleOnBlock(catalog, params.collection, params.id, body.template)),
  );

  api.route(
    {
      ...one,
      method: 'delete',
      operationId: 'withdrawRuling',
      role: 'admin',
      summary: 'Lets the pages decide again whether a block is template.',
      responses: { 204: { description: 'The ruling is gone.' } },
    },
    async (c, { params }) => {
      await catalog.workers.write(withdrawRuling, params.collection, params.id);
      return c.body(null, 204);
    },
  );
}
