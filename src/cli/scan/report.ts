import { text } from 'node:stream/consumers';
import type { Client } from '../../client/client.js';
import type { ExportFormat } from '../../client/inputs.js';
import type { Finding } from '../../contract/findings.js';
import { Problem } from '../../contract/problem.js';
import { pagesReadBy, type Scan } from '../../contract/scan.js';
import { htmlReport } from '../../ui/report/report.js';
import { grouped } from '../../util/figures.js';
import { findingLineOf } from '../change-list.js';
import { clusterLines, fetchClusters } from '../cluster-list.js';
import { EXIT } from '../exit.js';
import { formatByName } from '../export-options.js';
import { ruleQuery, type RuleOptions } from '../options.js';
import { writeOut, writeToFile, writeToStdout } from '../output.js';
import { inert, print, warn } from '../print.js';
import { extensionOf } from '../read-page.js';
import { newClusters, type Baseline } from './baseline.js';
import { failingKindsOf } from './fail-on.js';
import { newFindings, type KnownFinding } from './known-findings.js';
import { changeLines, countsLine, troubleLines, verdictLines } from './summary.js';

type Format = ExportFormat | 'json';

const SHOWN_FAILURES = 20;

/** What a baseline has. */
export interface Known {
  clusters: Baseline;
  findings: KnownFinding[];
}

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
  known: Known | undefined,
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
  const fresh = known && newClusters(open.items, known.clusters);
  const kinds = failingKindsOf(failOn);
  const findings = format === 'json' || kinds.length > 0 ? await findingsOf(client, scan, options) : [];
  const failing = newFindings(findings, known?.findings ?? []).filter(({ kind }) => kinds.includes(kind));
  const others = {
    newClusters: fresh?.map(({ id }) => id),
    findings,
    newFindings: known && kinds.length > 0 ? failing.map(({ id }) => id) : undefined,
  };
  if (format !== undefined) await exportClusters(client, scan, format, others, options);
  if (options.report !== undefined)
    await writeToFile(options.report, [await htmlReport(client, collection, ruleQuery(options), scan)]);
  const isPiped = format !== undefined && output === undefined;
  const say = isPiped ? (...lines: string[]): void => console.error(lines.map(inert).join('\n')) : print;
  for (const cluster of fresh ?? (format === undefined ? open.items : []))
    for (const line of clusterLines(cluster)) say(line);
  for (const line of trouble) warn(line);
  say(...(await changeLines(client, collection, scan)), ...scan.notes, countsLine(scan), ...verdictLines(scan, open));
  if (fresh !== undefined)
    say(`New clusters since the baseline: ${fresh.length === 0 ? 'none' : grouped(fresh.length)}.`);
  if (kinds.length > 0) say(...(await failureLines(client, scan, failing, known !== undefined, options)));
  if (output !== undefined) say(`The clusters are in ${output}.`);
  if (options.report !== undefined) say(`The report is in ${options.report}.`);

  if ((fresh ?? (failOn.includes('duplicates') ? open.items : [])).length > 0) return EXIT.duplicate;
  if (failing.length > 0) return EXIT.finding;
  if (failOn.includes('errors') && scan.errors.length + scan.counts.failed > 0) return EXIT.unavailable;
  if ((failOn.length > 0 || known !== undefined) && isMostlyUnread(scan)) {
    warn('Too little of the site could be read to pass it.');
    return EXIT.unavailable;
  }
  return EXIT.ok;
}

/** From the export, which has all their pairs. */
async function findingsOf(client: Client, { id }: Scan, options: ReportOptions): Promise<Finding[]> {
  const findings: Finding[] = [];
  const content = await client.exportFindings(options.collection, 'ndjson', { ...ruleQuery(options), scan: id });
  for (const line of (await text(content)).split('\n')) if (line !== '') findings.push(JSON.parse(line) as Finding);
  return findings;
}

/** With what could not be judged, which would else pass unseen. */
async function failureLines(
  client: Client,
  { id }: Scan,
  failing: Finding[],
  hasBaseline: boolean,
  options: ReportOptions,
): Promise<string[]> {
  const { notes } = await client.listFindings(options.collection, { ...ruleQuery(options), scan: id, limit: 1 });
  const count = failing.length === 0 ? 'none' : grouped(failing.length);
  const shown = failing.slice(0, SHOWN_FAILURES).flatMap((finding) => [findingLineOf(finding), `  ${finding.advice}`]);
  return [
    ...notes,
    `Findings to fail on${hasBaseline ? ' that the baseline lacks' : ''}: ${count}.`,
    ...shown.map((line) => `  ${line}`),
    ...(failing.length > SHOWN_FAILURES ? [`  and ${grouped(failing.length - SHOWN_FAILURES)} more`] : []),
  ];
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
  othersInJson: object,
  options: ReportOptions,
): Promise<void> {
  const { collection, output, unresolved } = options;
  const [rule, filter] = [{ ...ruleQuery(options), scan: scan.id }, { resolved: unresolved ? false : undefined }];
  async function asJson(): Promise<string[]> {
    const { items: clusters } = await fetchClusters(client, collection, rule, filter);
    return [JSON.stringify({ scan, clusters, ...othersInJson }, null, 2), '\n'];
  }
  const content = await (format === 'json'
    ? asJson()
    : client.exportClusters(collection, format, { ...rule, ...filter }));
  return writeOut(output, content);
}
