import type { Client } from '../../client/client.js';
import type { ExportFormat } from '../../client/inputs.js';
import type { Cluster } from '../../contract/answers.js';
import { Problem } from '../../contract/problem.js';
import { pagesReadBy, type Scan } from '../../contract/scan.js';
import { htmlReport } from '../../ui/report/report.js';
import { counted } from '../../util/figures.js';
import { clusterLines, fetchClusters } from '../cluster-list.js';
import { EXIT } from '../exit.js';
import { formatByName } from '../export-options.js';
import { ruleQuery, type RuleOptions } from '../options.js';
import { writeOut, writeToFile, writeToStdout } from '../output.js';
import { inert, print, warn } from '../print.js';
import { extensionOf } from '../read-page.js';
import { newClusters, type Baseline } from './baseline.js';
import { countsLine, troubleLines, verdictLines } from './summary.js';

type Format = ExportFormat | 'json';

export interface ReportOptions extends RuleOptions {
  collection: string;
  format?: Format;
  json?: boolean;
  output?: string;
  urls?: string;
  report?: string;
  unresolved?: boolean;
  failOn?: string[];
}

/** The format in which the clusters are exported, if they are. */
export function reportFormatOf({ format, json, output }: ReportOptions): Format | undefined {
  const byName = extensionOf(output ?? '') === 'json' ? 'json' : formatByName(output ?? '');
  const chosen = json ? 'json' : (format ?? byName);
  if (chosen === undefined && output !== undefined)
    throw new Problem('invalid_request', '--output: name a .csv, .json or .ndjson file, or give --format.');
  return chosen;
}

export function urlsFormatOf(path: string): ExportFormat {
  const format = formatByName(path);
  if (format !== undefined) return format;
  throw new Problem('invalid_request', '--urls: name a .csv or .ndjson file.');
}

/** Prints and exports what a scan that has ended found, and gives the exit code. */
export async function report(
  client: Client,
  scan: Scan,
  baseline: Baseline | undefined,
  options: ReportOptions,
): Promise<number> {
  const { collection, output, urls, failOn = [] } = options;
  const format = reportFormatOf(options);
  if (urls !== undefined) await writeToFile(urls, await client.exportScanUrls(collection, scan.id, urlsFormatOf(urls)));
  const isEmpty = scan.status !== 'done' || pagesReadBy(scan) === 0;
  const trouble = await troubleLines(
    client,
    collection,
    scan,
    isEmpty ? ['failed', 'blocked', 'gone', 'skipped'] : ['failed', 'blocked'],
  );
  if (isEmpty) {
    // An empty list of duplicates would pass for a clean site, and overwrite a baseline.
    const verdict = pagesReadBy(scan) === 0 ? 'The scan read no page.' : `The scan failed. ${countsLine(scan)}`;
    for (const line of [...trouble, verdict]) warn(line);
    if (format === 'json' && output === undefined) await writeToStdout([`${JSON.stringify({ scan }, null, 2)}\n`]);
    return EXIT.unavailable;
  }

  const open = await fetchClusters(client, collection, { ...ruleQuery(options), scan: scan.id }, { resolved: false });
  const fresh = baseline === undefined ? undefined : newClusters(open.items, baseline);
  if (format !== undefined) await exportClusters(client, scan, format, fresh, options);
  if (options.report !== undefined)
    await writeToFile(options.report, [
      await htmlReport(client, collection, { ...ruleQuery(options), scan: scan.id }, scan),
    ]);
  const isPiped = format !== undefined && output === undefined;
  const say = isPiped ? (...lines: string[]): void => console.error(lines.map(inert).join('\n')) : print;
  for (const cluster of fresh ?? (format === undefined ? open.items : []))
    for (const line of clusterLines(cluster)) say(line);
  for (const line of trouble) warn(line);
  say(...scan.notes, countsLine(scan), ...verdictLines(scan, open));
  if (fresh !== undefined)
    say(`New since the baseline: ${fresh.length === 0 ? 'none' : counted(fresh.length, 'cluster')}.`);
  if (output !== undefined) say(`The clusters are in ${output}.`);
  if (options.report !== undefined) say(`The report is in ${options.report}.`);

  if ((fresh ?? (failOn.includes('duplicates') ? open.items : [])).length > 0) return EXIT.duplicate;
  if (failOn.includes('errors') && scan.errors.length + scan.counts.failed > 0) return EXIT.unavailable;
  if ((failOn.length > 0 || baseline !== undefined) && isMostlyUnread(scan)) {
    warn('Too little of the site could be read to pass it.');
    return EXIT.unavailable;
  }
  return EXIT.ok;
}

/** With errors, what is blocked may be so only because a robots.txt was unreachable, and one page may be a login. */
function isMostlyUnread(scan: Scan): boolean {
  const { counts, errors } = scan;
  const read = pagesReadBy(scan);
  return errors.length === 0 ? counts.failed > read : counts.failed + counts.blocked > read || read === 1;
}

async function exportClusters(
  client: Client,
  scan: Scan,
  format: Format,
  fresh: Cluster[] | undefined,
  options: ReportOptions,
): Promise<void> {
  const { collection, output, unresolved } = options;
  const [rule, filter] = [{ ...ruleQuery(options), scan: scan.id }, { resolved: unresolved ? false : undefined }];
  async function asJson(): Promise<string[]> {
    const { items: clusters } = await fetchClusters(client, collection, rule, filter);
    return [JSON.stringify({ scan, clusters, newClusters: fresh?.map(({ id }) => id) }, null, 2), '\n'];
  }
  const content = await (format === 'json'
    ? asJson()
    : client.exportClusters(collection, format, { ...rule, ...filter }));
  return writeOut(output, content);
}
