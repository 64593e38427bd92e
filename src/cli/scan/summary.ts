import type { Client } from '../../client/client.js';
import type { ClusterList } from '../../contract/answers.js';
import { OUTCOMES, pagesReadBy, type Outcome, type Scan } from '../../contract/scan.js';
import { latestChanges } from '../../ui/latest-changes.js';
import { counted } from '../../util/figures.js';
import { changeSummaryLines, changedFindingLines } from '../change-list.js';
import { samplingLine } from '../cluster-list.js';

const SHOWN_ERRORS = 10;
const SHOWN_URLS = 3;
const SHOWN_CHANGES = 5;

export async function changeLines(client: Client, collection: string, scan: Scan): Promise<string[]> {
  const changes = await latestChanges(client, collection, SHOWN_CHANGES, scan);
  if (changes === undefined) return [];
  const lines = changes.since === null ? [] : changedFindingLines(changes, ['new', 'fixed']);
  return [
    ...changeSummaryLines(changes),
    ...lines,
    ...(lines.length > 0 ? ['"pageprint changes" lists more.', ''] : []),
  ];
}

/** What a scan could not read: its errors, and the first URLs of each of these outcomes. */
export async function troubleLines(
  client: Client,
  collection: string,
  scan: Scan,
  outcomes: Outcome[],
): Promise<string[]> {
  const lines = scan.errors
    .slice(0, SHOWN_ERRORS)
    .map(({ url, detail }) => (url === null ? detail : `${url}: ${detail}`));
  const unshown = scan.errors.length + scan.omittedErrors - lines.length;
  if (unshown > 0) lines.push(`and ${counted(unshown, 'more error')}`);
  for (const outcome of outcomes.filter((name) => scan.counts[name] > 0)) {
    const { items } = await client.listScanUrls(collection, scan.id, { outcome, limit: SHOWN_URLS });
    const unnamed = items.filter(({ url }) => !scan.errors.some((error) => error.url === url));
    lines.push(...unnamed.map(({ url, detail }) => `${outcome}: ${url}: ${detail}`));
    const more = scan.counts[outcome] - items.length;
    if (more > 0) lines.push(`and ${more.toLocaleString('en')} more ${outcome}. --urls FILE lists them all.`);
  }
  return lines;
}

export function countsLine({ found, counts }: Scan): string {
  const parts = OUTCOMES.filter((name) => counts[name] > 0).map(
    (name) => `${counts[name].toLocaleString('en')} ${name}`,
  );
  return `Scanned ${counted(found, 'URL')}: ${parts.join(', ')}.`;
}

/** The list holds the clusters that need work. */
export function verdictLines(scan: Scan, { items, total, resolvedClusters, sampledPages }: ClusterList): string[] {
  const pages = items.reduce((sum, { size }) => sum + size, 0);
  const none = resolvedClusters > 0 ? 'No duplicates need work' : 'No duplicates';
  const lines = [
    total === 0
      ? `${none} among ${counted(pagesReadBy(scan), 'page')}.`
      : `${counted(total, 'cluster')} of duplicates, with ${counted(pages, 'page')}, ${total === 1 ? 'needs' : 'need'} work.`,
  ];
  if (scan.counts.failed > 0) lines[0] += ` ${counted(scan.counts.failed, 'URL')} could not be read.`;
  if (resolvedClusters > 0)
    lines.push(
      `Left out: ${counted(resolvedClusters, 'cluster')} with no duplicate to fix. "pageprint clusters" says why.`,
    );
  return sampledPages > 0 ? [...lines, samplingLine(sampledPages)] : lines;
}
