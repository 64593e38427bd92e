// Works out what is kept of a scan that has read its last page.
import type { Catalog } from '../../catalog/catalog.js';
import { getOverview } from '../../catalog/clusters/overview.js';
import { scopeOf } from '../../catalog/clusters/scope.js';
import { withSnapshot, type ScopeSnapshot } from '../../catalog/clusters/snapshot.js';
import { isRead } from '../../contract/scan.js';
import { md5 } from '../../core/fingerprint/md5.js';
import type { KeptScan } from '../../crawl/scan/keep.js';
import { earlierScansOfSite } from '../../crawl/scan/site-scans.js';
import type { PageRow } from '../../store/pages.js';
import type { ScanUrl } from '../../store/scans.js';
import type { Reader } from '../../store/store.js';
import { walk } from '../../util/walk.js';
import { reports } from '../findings.js';
import type { FindingsReport } from '../report.js';
import { NOTHING_READ, allFindingsOf, carriedOver, distinctFindingsOf, type Observed } from './compare.js';
import { FindingIndex, urlsBehind } from './identity.js';
import { bounded, keptResult, packResult, type ScanResult } from './result.js';

const HASH_LENGTH = 12;

const hashOf = (...values: unknown[]): string => md5(JSON.stringify(values)).slice(0, HASH_LENGTH);

const pageHashOf = ({ digest, title, canonical, noindex }: PageRow): string =>
  hashOf(digest, title, canonical, noindex);

const withAllUrls = ({ ranked }: FindingsReport): ScanResult['findings'] =>
  ranked.map(({ finding, allUrls }) => (allUrls ? { ...finding, urls: allUrls, omittedUrls: 0 } : finding));

interface Reading extends Pick<ScanResult, 'pages' | 'unread'> {
  /** The earlier pages that are no longer stored, or redirect. */
  removed: Set<string>;
  /** The earlier pages that still answer, though no sitemap or link led to them. */
  unlisted: Set<string>;
}

export async function resultToKeep(catalog: Catalog, name: string, id: string): Promise<KeptScan> {
  const report = await reports.of(catalog, name, { scan: id });
  const overview = await getOverview(catalog, name, { scan: id });
  const { earlier, basis, removed, unlisted, ...read } = await catalog.store.read(async (reader) => {
    const scope = await scopeOf(reader, name, { scan: id });
    const { collection, scan } = scope as typeof scope & { scan: object };
    const before = (await earlierScansOfSite(reader, scan)).find(({ progress }) => progress.figures !== undefined);
    const earlier = (before && (await keptResult(reader, before))) ?? NOTHING_READ;
    const reading = await withSnapshot(catalog, reader, { ...scope, scan: undefined }, (snapshot) =>
      readingOf(reader, scan.key, snapshot, earlier),
    );
    return { ...reading, earlier, basis: hashOf(collection.settings, collection.methodVersion) };
  });
  const findings = withAllUrls(report);
  const found = new FindingIndex(findings);
  // An unlisted page is not among the scan's, so only the whole collection tells whether its fault has been mended.
  const outside = allFindingsOf(earlier).filter(
    (one) => !found.has(one) && urlsBehind(one).some((url) => unlisted.has(url)),
  );
  const whole = new FindingIndex(outside.length === 0 ? [] : withAllUrls(await reports.of(catalog, name)));
  const { counts, notes, unjudged } = report;
  const own = { ...read, findings, unchecked: outside.filter((one) => whole.has(one)), counts, notes, unjudged, basis };
  const result = carriedOver(earlier, own, (url) => removed.has(url));
  const unchecked = distinctFindingsOf(result).length - findings.length;
  return { figures: { ...overview, findings: findings.length, unchecked }, packed: packResult(bounded(result)) };
}

async function readingOf(reader: Reader, scan: number, snapshot: ScopeSnapshot, earlier: Observed): Promise<Reading> {
  const before = new Map(earlier.pages);
  const removed = new Set([...before.keys()].filter((url) => snapshot.pageAt(url) === undefined));
  const reading: Reading = { pages: [], unread: [], removed, unlisted: new Set() };
  function note({ url, outcome, via }: ScanUrl): void {
    // After a temporary redirect, the stored page stays for a while.
    if (outcome === 'redirected') removed.add(url);
    if (outcome === 'failed') reading.unread.push(url);
    const page = isRead(outcome) || outcome === 'failed' ? snapshot.pageAt(url) : undefined;
    if (page === undefined || (via === 'earlierScan' && !before.has(url))) return;
    reading.pages.push([url, pageHashOf(page)]);
    if (via === 'earlierScan') reading.unlisted.add(url);
  }
  for await (const rows of walk(reader.scans.urls.bind(reader.scans, scan), ({ url }) => url)) rows.forEach(note);
  return reading;
}
