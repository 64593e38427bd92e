import type { Catalog } from '../../catalog/catalog.js';
import { analyzePage, comparePages } from '../../catalog/check/analyze.js';
import { sourceOf } from '../../catalog/ingest/submission.js';
import { withRewrite } from '../../catalog/meaning/compare-meaning.js';
import { poolFor } from '../../catalog/pools.js';
import { Comparison, FullAnalysis } from '../../contract/answers.js';
import { pageFields } from '../../contract/page.js';
import { analysisOverrides, ruleOverrides } from '../../contract/settings.js';
import { requireRole } from '../access.js';
import { answer, type Api } from '../api.js';
import { pageBody, pagesBody } from '../bodies.js';
import { yesOrNo } from './parameters.js';

const tag = 'Analysis';

const blocks = yesOrNo().describe('`true` lists each block of the page, whether it was kept, and why.');

export function analysisRoutes(api: Api, catalog: Catalog): void {
  api.route(
    {
      method: 'post',
      path: '/v1/analyze',
      operationId: 'analyze',
      role: 'any',
      tag,
      summary: "A page's main text and fingerprints. Stores nothing.",
      query: { ...pageFields, ...analysisOverrides, blocks },
      body: pageBody,
      responses: { 200: answer('The analysis.', FullAnalysis) },
    },
    async (c, { query, body }) => {
      if (query.collection !== undefined) requireRole(c, 'check', query.collection);
      return c.json(await catalog.workers.analyse(poolFor([sourceOf(body)]), analyzePage, body, query));
    },
  );

  api.route(
    {
      method: 'post',
      path: '/v1/compare',
      operationId: 'compare',
      role: 'any',
      tag,
      summary: 'Compares two pages. Stores nothing.',
      query: { ...ruleOverrides, ...analysisOverrides },
      body: pagesBody('PagePair', 'The two pages.'),
      responses: { 200: answer('The comparison of `a` with `b`.', Comparison) },
    },
    async (c, { query, body }) => {
      if (query.collection !== undefined) requireRole(c, 'check', query.collection);
      const pool = poolFor([body.a, body.b].map(sourceOf));
      const { comparison, pair } = await catalog.workers.analyse(pool, comparePages, body.a, body.b, query);
      return c.json(await withRewrite(catalog, comparison, pair));
    },
  );
}
