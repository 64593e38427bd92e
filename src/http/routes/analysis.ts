import { analyzePage, comparePages } from '../../catalog/analyze.js';
import type { Catalog } from '../../catalog/catalog.js';
import { Analysis, Comparison } from '../../contract/answers.js';
import { PagePair, pageFields } from '../../contract/page.js';
import { keywordCountOverride, ruleOverrides } from '../../contract/settings.js';
import { answer, type Api } from '../api.js';
import { jsonBody, pageBody } from '../bodies.js';

const tag = 'Analysis';

export function analysisRoutes(api: Api, { analyst }: Catalog): void {
  api.route(
    {
      method: 'post',
      path: '/v1/analyze',
      operationId: 'analyze',
      tag,
      summary: "A page's main text and fingerprints. Stores nothing.",
      query: { ...pageFields, ...keywordCountOverride },
      body: pageBody,
      responses: { 200: answer('The analysis.', Analysis) },
    },
    async (c, { query, body }) => c.json(await analyzePage(analyst, body, query)),
  );

  api.route(
    {
      method: 'post',
      path: '/v1/compare',
      operationId: 'compare',
      tag,
      summary: 'Compares two pages. Stores nothing.',
      query: { ...ruleOverrides, ...keywordCountOverride },
      body: jsonBody(PagePair, 'The two pages.'),
      responses: { 200: answer('The comparison of `a` with `b`.', Comparison) },
    },
    async (c, { query, body }) => c.json(await comparePages(analyst, body.a, body.b, query)),
  );
}
