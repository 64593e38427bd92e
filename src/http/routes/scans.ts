import { z } from 'zod';
import type { Catalog } from '../../catalog/catalog.js';
import { listSchemaOf } from '../../contract/answers.js';
import { ScanChanges } from '../../contract/changes.js';
import { numeric } from '../../contract/page.js';
import { OUTCOMES, Scan, ScanRequest, ScanSummary, ScannedUrl } from '../../contract/scan.js';
import type { Scanner } from '../../crawl/scan/scanner.js';
import {
  cancelScan,
  exportScanUrls,
  getScan,
  getScanSummary,
  listScanUrls,
  listScans,
  queueScan,
} from '../../crawl/scan/scans.js';
import { getScanChanges } from '../../findings/changes/changes.js';
import { answer, type Api } from '../api.js';
import { jsonBody } from '../bodies.js';
import { exportAnswer, exportFormat, exported } from '../exports.js';
import { COLLECTION_PATH, collectionParams, paging } from './parameters.js';

const tag = 'Scans';
const all = { path: `${COLLECTION_PATH}/scans`, params: collectionParams, tag };
const one = { path: `${all.path}/{id}`, params: { ...collectionParams, id: z.string() }, tag };

const URL_COLUMNS: (keyof ScannedUrl)[] = ['url', 'outcome', 'detail', 'foundIn'];

const ScanList = listSchemaOf(Scan).meta({ id: 'ScanList' });
const ScannedUrlList = listSchemaOf(ScannedUrl).meta({ id: 'ScannedUrlList' });

export function scanRoutes(api: Api, catalog: Catalog, scanner: Scanner | undefined): void {
  api.route(
    {
      ...all,
      method: 'post',
      operationId: 'startScan',
      role: 'admin',
      summary: "Starts a scan, which fetches a site's pages and stores them.",
      body: jsonBody(ScanRequest, 'Where to start, and how.'),
      responses: { 202: answer('It is queued. `Location` tells where to watch it.', Scan) },
    },
    async (c, { params, body }) => {
      const scan = await queueScan(catalog, scanner, params.collection, body);
      return c.json(scan, 202, { Location: `scans/${scan.id}` });
    },
  );

  api.route(
    {
      ...all,
      method: 'get',
      operationId: 'listScans',
      role: 'admin',
      summary: 'Lists the scans, the newest first.',
      query: paging,
      responses: { 200: answer('The scans.', ScanList) },
    },
    async (c, { params, query }) => c.json(await listScans(catalog, params.collection, query)),
  );

  api.route(
    {
      ...all,
      method: 'get',
      path: `${COLLECTION_PATH}/scan-summary`,
      operationId: 'getScanSummary',
      role: 'write',
      summary: 'When the collection was last scanned, and whether its results are partial.',
      query: { scan: z.string().optional().describe("A scan's id: the same of that scan alone.") },
      responses: { 200: answer('The summary.', ScanSummary) },
    },
    async (c, { params, query }) => c.json(await getScanSummary(catalog, params.collection, query.scan)),
  );

  api.route(
    {
      ...one,
      method: 'get',
      operationId: 'getScan',
      role: 'admin',
      summary: "A scan's status and progress.",
      responses: { 200: answer('The scan.', Scan) },
    },
    async (c, { params }) => c.json(await getScan(catalog, params.collection, params.id)),
  );

  api.route(
    {
      ...one,
      method: 'delete',
      operationId: 'cancelScan',
      role: 'admin',
      summary: 'Cancels a scan. The pages that it has stored stay.',
      responses: { 200: answer('The scan. One that had already ended is unchanged.', Scan) },
    },
    async (c, { params }) => c.json(await cancelScan(catalog, scanner, params.collection, params.id)),
  );

  api.route(
    {
      ...one,
      method: 'get',
      path: `${one.path}/changes`,
      operationId: 'getScanChanges',
      role: 'write',
      summary: 'The pages that were added, removed and changed, and the findings that are new, fixed and remaining.',
      query: {
        since: z.string().optional().describe("An earlier scan's id. By default, the site's last that is `done`."),
        limit: numeric(z.int().min(0).optional()).describe('The most items in each list. By default, all.'),
      },
      responses: { 200: answer('The changes.', ScanChanges) },
    },
    async (c, { params, query }) =>
      c.json(await catalog.workers.report(getScanChanges, params.collection, params.id, query)),
  );

  api.route(
    {
      ...one,
      method: 'get',
      path: `${one.path}/urls`,
      operationId: 'listScanUrls',
      role: 'admin',
      summary: 'Lists every page URL that a scan found, with its outcome.',
      query: { ...paging, outcome: z.enum(OUTCOMES).optional(), format: exportFormat },
      responses: { 200: exportAnswer('The URLs, by address.', ScannedUrlList, ScannedUrl) },
    },
    async (c, { params: { collection, id }, query }) => {
      if (query.format === 'json') return c.json(await listScanUrls(catalog, collection, id, query));
      const rows = await exportScanUrls(catalog, collection, id, query.outcome);
      return exported(c, `${collection}-urls`, query.format, URL_COLUMNS, rows);
    },
  );
}
