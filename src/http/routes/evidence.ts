import type { Catalog } from '../../catalog/catalog.js';
import { getBlocks, getLinks } from '../../catalog/check/inspect.js';
import { sideBySide } from '../../catalog/check/side-by-side.js';
import { getOverview } from '../../catalog/clusters/overview.js';
import { withRewrite } from '../../catalog/meaning/compare-meaning.js';
import { poolForPages } from '../../catalog/pools.js';
import { Overview, PageBlocks, PageLinks, SideBySide } from '../../contract/evidence.js';
import { CollectionName, ruleOverrides, selectorList } from '../../contract/settings.js';
import { requireRole } from '../access.js';
import { answer, type Api } from '../api.js';
import { pagesBody } from '../bodies.js';
import { COLLECTION_PATH, PAGE_PATH, collectionParams, pageParams, scope } from './parameters.js';

const tag = 'Evidence';
const ofPage = { method: 'get', role: 'write', params: pageParams, tag } as const;
const tried = selectorList.describe("CSS selectors to try beside the collection's, separated by commas.");

export function evidenceRoutes(api: Api, catalog: Catalog): void {
  api.route(
    {
      method: 'get',
      path: `${COLLECTION_PATH}/overview`,
      operationId: 'getOverview',
      role: 'write',
      tag,
      summary: 'How much of a collection is unique, duplicated and template, and how similar its pages are.',
      params: collectionParams,
      query: scope,
      responses: { 200: answer('The figures.', Overview) },
    },
    async (c, { params, query }) => c.json(await catalog.workers.report(getOverview, params.collection, query)),
  );

  api.route(
    {
      method: 'post',
      path: `${COLLECTION_PATH}/side-by-side`,
      operationId: 'sideBySide',
      role: 'check',
      tag,
      summary: 'Compares two pages, and marks what is shared, changed and template in both. Stores nothing.',
      params: collectionParams,
      query: {
        ...ruleOverrides,
        collectionOfB: CollectionName.optional().describe('The one that holds or reads `b`, if it is another.'),
      },
      body: pagesBody('SideBySideRequest', 'The two pages.'),
      responses: { 200: answer('Both pages, and the comparison of `a` with `b`.', SideBySide) },
    },
    async (c, { params, query, body }) => {
      if (typeof body.a === 'string') requireRole(c, 'write', params.collection);
      const { collectionOfB = params.collection } = query;
      requireRole(c, typeof body.b === 'string' ? 'write' : 'check', collectionOfB);
      const pools = [
        await poolForPages(catalog, params.collection, [body.a]),
        await poolForPages(catalog, collectionOfB, [body.b]),
      ];
      const pool = pools.includes('large') ? 'large' : pools[0];
      const { a, b, comparison, pair } = await catalog.workers.analyse(
        pool,
        sideBySide,
        params.collection,
        body,
        query,
      );
      return c.json({ a, b, comparison: await withRewrite(catalog, comparison, pair) });
    },
  );

  api.route(
    {
      ...ofPage,
      path: `${PAGE_PATH}/blocks`,
      operationId: 'getBlocks',
      summary: 'Each block of a stored page, whether it is kept, and why.',
      query: { include: tried, exclude: tried },
      responses: { 200: answer('The blocks.', PageBlocks) },
    },
    async (c, { params: { collection, id }, query }) => {
      const pool = await poolForPages(catalog, collection, [id]);
      return c.json(await catalog.workers.analyse(pool, getBlocks, collection, id, query));
    },
  );

  api.route(
    {
      ...ofPage,
      path: `${PAGE_PATH}/links`,
      operationId: 'getLinks',
      summary: 'Where a stored page links to, and which pages link to it.',
      responses: { 200: answer('The links.', PageLinks) },
    },
    async (c, { params }) => c.json(await catalog.workers.report(getLinks, params.collection, params.id)),
  );
}
