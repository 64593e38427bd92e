import type { Context } from 'hono';
import { hasRole } from '../../contract/keys.js';
import type { Catalog } from '../../catalog/catalog.js';
import { checkPage, checkStoredPage, type CheckRequest } from '../../catalog/check/check.js';
import { addPage } from '../../catalog/ingest/add-page.js';
import { addBatch } from '../../catalog/ingest/batch.js';
import { deletePage } from '../../catalog/ingest/delete-page.js';
import { getPage, listPages } from '../../catalog/pages.js';
import { submissionOf, type Submission } from '../../catalog/ingest/submission.js';
import { withRewrites } from '../../catalog/meaning/with-rewrites.js';
import { poolForPages } from '../../catalog/pools.js';
import { AnalysedPage, BatchResult, Check, PageList, StoredCheck } from '../../contract/answers.js';
import { pageFields, type Page } from '../../contract/page.js';
import { Judgement, prepublishOptions, publishOptions } from '../../contract/prepublish.js';
import { requireRole } from '../access.js';
import { answer, type Api } from '../api.js';
import { batchBody, pageBody } from '../bodies.js';
import {
  COLLECTION_PATH,
  PAGE_PATH,
  checkOptions,
  collectionParams,
  pageParams,
  paging,
  searchParameter,
} from './parameters.js';

/** Proxies and clients refuse an answer whose headers are much longer. */
const LONGEST_LOCATION = 3000;

const AS_JSON = { 'Content-Type': 'application/json' };

const tag = 'Pages';
const all = { path: `${COLLECTION_PATH}/pages`, params: collectionParams, tag };
const one = { path: PAGE_PATH, params: pageParams, tag };
const sent = { method: 'post', query: { ...pageFields, ...checkOptions }, body: pageBody } as const;

function requestOf(c: Context, kind: CheckRequest['kind'], query: Omit<CheckRequest, 'kind'>): CheckRequest {
  const names = [c.req.param('collection') ?? '', ...(query.also ?? [])];
  return { ...query, kind, readable: names.filter((name) => hasRole(c.get('caller'), 'write', name)) };
}

export function pageRoutes(api: Api, catalog: Catalog): void {
  const { workers } = catalog;
  async function check(collection: string, page: Page | string, request: CheckRequest): Promise<string> {
    const pool = await poolForPages(catalog, collection, [page]);
    const subject = (): Submission | string => (typeof page === 'string' ? page : submissionOf(page));
    return withRewrites(catalog, collection, subject, request, (whole) =>
      typeof page === 'string'
        ? workers.analyse(pool, checkStoredPage, collection, page, whole)
        : workers.analyse(pool, checkPage, collection, page, whole),
    );
  }

  api.route(
    {
      ...all,
      ...sent,
      path: `${COLLECTION_PATH}/check`,
      operationId: 'check',
      role: 'check',
      summary: 'Checks a page against the collection. Stores nothing.',
      responses: { 200: answer('The verdict and its evidence.', Check) },
    },
    async (c, { params, query, body }) =>
      c.body(await check(params.collection, body, requestOf(c, 'check', query)), 200, AS_JSON),
  );

  api.route(
    {
      ...all,
      ...sent,
      path: `${COLLECTION_PATH}/prepublish`,
      operationId: 'prepublish',
      role: 'check',
      summary: "Judges a draft by the collection's policy. Stores nothing.",
      query: { ...sent.query, ...prepublishOptions },
      responses: { 200: answer('The decision, whichever it is, and its evidence.', Judgement) },
    },
    async (c, { params, query, body }) => {
      for (const other of query.also ?? []) requireRole(c, 'check', other);
      return c.body(await check(params.collection, body, requestOf(c, 'judgement', query)), 200, AS_JSON);
    },
  );

  api.route(
    {
      ...all,
      ...sent,
      path: `${COLLECTION_PATH}/publish`,
      operationId: 'publish',
      role: 'write',
      summary: 'Judges a post that has gone out and stores it, as one step, whatever the decision.',
      query: { ...sent.query, ...publishOptions },
      responses: { 200: answer('It is stored. The decision, and its evidence.', Judgement) },
    },
    async (c, { params, query, body }) => {
      for (const other of query.also ?? []) requireRole(c, 'check', other);
      const { json } = await addPage(catalog, params.collection, body, requestOf(c, 'judgement', query));
      return c.body(json, 200, AS_JSON);
    },
  );

  api.route(
    {
      ...all,
      ...sent,
      operationId: 'addPage',
      role: 'write',
      summary: 'Checks a page and stores it, as one step.',
      responses: {
        200: answer('It was updated or unchanged.', StoredCheck),
        201: answer('It was created.', StoredCheck),
      },
    },
    async (c, { params, query, body }) => {
      const { id, status, json } = await addPage(catalog, params.collection, body, requestOf(c, 'check', query));
      if (status !== 'created') return c.body(json, 200, AS_JSON);
      // Relative, so that it holds under a proxy's path.
      const location = `pages/${encodeURIComponent(id)}`;
      return c.body(json, 201, { ...AS_JSON, ...(location.length <= LONGEST_LOCATION && { Location: location }) });
    },
  );

  api.route(
    {
      ...all,
      method: 'post',
      path: `${all.path}/batch`,
      operationId: 'addBatch',
      role: 'write',
      summary: 'Stores any number of pages. A bad line costs only itself.',
      body: batchBody,
      responses: { 200: answer('What was stored, and what was not.', BatchResult) },
    },
    async (c, { params, body }) => c.json(await addBatch(catalog, params.collection, body)),
  );

  api.route(
    {
      ...all,
      method: 'get',
      operationId: 'listPages',
      role: 'write',
      summary: 'Lists the pages, by id.',
      query: { ...paging, search: searchParameter, url: pageFields.url.describe('Only the pages at this URL.') },
      responses: { 200: answer('The pages.', PageList) },
    },
    async (c, { params, query }) =>
      // A search reads every page.
      c.json(
        await (query.search
          ? workers.report(listPages, params.collection, query)
          : listPages(catalog, params.collection, query)),
      ),
  );

  api.route(
    {
      ...one,
      method: 'get',
      operationId: 'getPage',
      role: 'write',
      summary: "A stored page's analysis.",
      responses: { 200: answer('The page.', AnalysedPage) },
    },
    async (c, { params }) => c.json(await getPage(catalog, params.collection, params.id)),
  );

  api.route(
    {
      ...one,
      method: 'delete',
      operationId: 'deletePage',
      role: 'write',
      summary: 'Deletes a page.',
      query: { url: pageFields.url.describe("The page's address, to delete what a scan stored there too.") },
      responses: { 204: { description: 'It is gone.' } },
    },
    async (c, { params, query }) => {
      await workers.write(deletePage, params.collection, params.id, query.url);
      return c.body(null, 204);
    },
  );

  api.route(
    {
      ...one,
      method: 'get',
      path: `${one.path}/matches`,
      operationId: 'getMatches',
      role: 'write',
      summary: 'Checks a stored page against the others.',
      query: checkOptions,
      responses: { 200: answer('The verdict and its evidence.', Check) },
    },
    async (c, { params: { collection, id }, query }) =>
      c.body(await check(collection, id, requestOf(c, 'check', query)), 200, AS_JSON),
  );
}
