// The API's exports as downloads. A browser has no key to ask the API for them itself.
import type {
  ExportFormat,
  FindingsQuery,
  RedirectsQuery,
  ScanUrlsQuery,
  WatchChangesQuery,
} from '../../client/inputs.js';
import { Problem } from '../../contract/problem.js';
import { migrationQueryOf } from '../migration-query.js';
import { htmlReport } from '../report/report.js';
import type { View, Visit } from '../visit.js';
import { clusterFilterOf } from './clusters.js';

interface Download {
  content: ReadableStream<Uint8Array> | string;
  type: string;
  name: string;
}

const ROW_TYPES = { csv: 'text/csv; charset=utf-8', ndjson: 'application/x-ndjson' };

const REDIRECT_FILES = {
  nginx: 'pageprint-redirects.nginx.conf',
  apache: 'pageprint-redirects.apache.conf',
  netlify: '_redirects',
  cloudflare: '_redirects',
  wordpress: 'pageprint-redirects.csv',
};

const ROWS: Record<string, (visit: Visit, format: ExportFormat) => Promise<ReadableStream<Uint8Array>>> = {
  clusters: (visit, format) => visit.client.exportClusters(visit.name, format, clusterFilterOf(visit)),
  findings: ({ client, name, rule, query: { scan, kind } }, format) =>
    client.exportFindings(name, format, { ...rule, scan, kind } as FindingsQuery),
  migration: (visit, format) => visit.client.exportMigration(visit.name, format, migrationQueryOf(visit)),
  urls: ({ client, name }, format) => client.exportUrls(name, format),
  'watch-changes': ({ client, name, query: { kind } }, format) =>
    client.exportWatchChanges(name, format, { kind } as WatchChangesQuery),
  scan: ({ client, name, query: { scan = '', outcome } }, format) =>
    client.exportScanUrls(name, scan, format, { outcome } as ScanUrlsQuery),
};

/** These are whole, whatever the scans missed. */
const RECORDS = ['scan', 'watch-changes'];

const isKeyOf = <Table extends object>(table: Table, key: PropertyKey): key is keyof Table => Object.hasOwn(table, key);

export const downloadView: View = {
  path: '/c/:collection/exports/:file',
  role: 'write',
  async show(visit) {
    const { content, type, name } = await downloadOf(visit, visit.http.req.param('file') ?? '');
    const headers = { 'Content-Type': type, 'Content-Disposition': `attachment; filename="${name}"` };
    return visit.http.newResponse(content, 200, headers);
  },
};

async function downloadOf(visit: Visit, file: string): Promise<Download> {
  const { client, name, rule, query } = visit;
  const [what, format] = file.split('.');
  // Rows have no place for a remark, and the name goes wherever the file goes.
  const isPartial = !RECORDS.includes(what) && (await client.getScanSummary(name, { scan: query.scan })).partial;
  const fileName = `${name}-${what}${isPartial ? '-partial' : ''}.${format}`;
  if (file === 'report.html')
    return { content: await htmlReport(client, name, rule), type: 'text/html; charset=utf-8', name: fileName };
  if (['redirects', 'migration'].includes(what) && isKeyOf(REDIRECT_FILES, format)) {
    const content = await (what === 'migration'
      ? client.exportMigration(name, format, migrationQueryOf(visit))
      : client.exportRedirects(name, format, { cures: query.cures } as RedirectsQuery));
    // To a plain text without an extension, browsers would add ".txt".
    return { content, type: 'application/octet-stream', name: REDIRECT_FILES[format] };
  }
  if (isKeyOf(ROWS, what) && isKeyOf(ROW_TYPES, format))
    return { content: await ROWS[what](visit, format), type: ROW_TYPES[format], name: fileName };
  throw new Problem('route_not_found', 'There is no such export.');
}
