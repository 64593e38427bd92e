import type { Catalog } from '../catalog/catalog.js';
import { keptScanOf, scopeOf, type ScopeQuery } from '../catalog/clusters/scope.js';
import { pageOfList, type Paging } from '../catalog/paging.js';
import {
  MOST_LISTED,
  type Finding,
  type FindingKind,
  type FindingList,
  type FindingPair,
} from '../contract/findings.js';
import { groupedBy } from '../util/lists.js';
import { keptResult } from './changes/result.js';
import { rankOf } from './ranking.js';
import { reportOf, type Ranked, type FindingsReport } from './report.js';
import { RevisionCache } from './revision-cache.js';

const EXPORTED_AT_ONCE = 500;

const ofKind = ({ ranked }: FindingsReport, kind: FindingKind | undefined): Ranked[] =>
  kind === undefined ? ranked : ranked.filter(({ finding }) => finding.kind === kind);

/** Of the pages as they are now. */
export const reports = new RevisionCache(reportOf);

/** A finished scan's are those that it kept. */
async function reportFor(catalog: Catalog, name: string, query: ScopeQuery): Promise<FindingsReport> {
  const kept = await catalog.store.read(async (reader) => {
    const scan = keptScanOf(await scopeOf(reader, name, query), query);
    return scan && keptResult(reader, scan);
  });
  if (kept === undefined) return reports.of(catalog, name, query);
  return {
    ...kept,
    ranked: kept.findings.map((finding) => ({ rank: rankOf(finding), finding: withFirstUrls(finding) })),
  };
}

function withFirstUrls<Whole extends Finding>(finding: Whole): Whole {
  const omittedUrls = finding.urls.length - MOST_LISTED;
  return omittedUrls > 0 ? { ...finding, urls: finding.urls.slice(0, MOST_LISTED), omittedUrls } : finding;
}

type FindingQuery = ScopeQuery & { kind?: FindingKind };

export async function listFindings(
  catalog: Catalog,
  name: string,
  options: FindingQuery & Paging,
): Promise<FindingList> {
  const report = await reportFor(catalog, name, options);
  const wanted = ofKind(report, options.kind);
  const { items, next } = pageOfList(wanted, options, ({ rank }) => rank);
  const { counts, notes } = report;
  return { items: items.map(({ finding }) => shortenedFinding(finding)), next, total: wanted.length, counts, notes };
}

/** An export has all of a finding's pairs, and a list only the first. */
export function shortenedFinding<Whole extends Finding>(whole: Whole): Whole {
  const [finding, { pairs }] = [withFirstUrls(whole), whole];
  if (pairs === undefined) return finding;
  return { ...finding, pairs: pairs.slice(0, MOST_LISTED), omittedPairs: Math.max(0, pairs.length - MOST_LISTED) };
}

/** Every finding, or for `csv` the rows of each, some at a time. */
export async function exportFindings(
  catalog: Catalog,
  name: string,
  options: FindingQuery & { format: string },
): Promise<AsyncGenerator<Partial<SheetRow>[]>> {
  const wanted = ofKind(await reportFor(catalog, name, options), options.kind);
  async function* groups(): AsyncGenerator<Partial<SheetRow>[]> {
    let rows: Partial<SheetRow>[] = [];
    for (const { finding } of wanted) {
      rows = rows.concat(options.format === 'csv' ? sheetRowsOf(finding) : finding);
      if (rows.length >= EXPORTED_AT_ONCE) yield rows.splice(0);
    }
    yield rows;
  }
  return groups();
}

type SheetRow = Omit<Finding, 'id'> &
  Partial<FindingPair> & { finding: string; url: string; role: 'keep' | 'fix' | 'source' };

export const SHEET_COLUMNS: (keyof SheetRow)[] = [
  'finding',
  'kind',
  'url',
  'role',
  'cause',
  'cure',
  'stake',
  'views',
  'linkRank',
  'advice',
  'of',
  'similarity',
];

/** A row for each URL: a cell could not hold them all, and a sheet is filtered by page. */
function sheetRowsOf(finding: Finding): SheetRow[] {
  const { id, kind, urls, pairs, original, sources } = finding;
  const row = (role: SheetRow['role'], page: { url: string }): SheetRow => ({ ...finding, finding: id, role, ...page });
  if (pairs === undefined)
    return urls.map((url, i) => row(i > 0 && sources ? 'source' : i === 0 && original ? 'keep' : 'fix', { url }));
  const hasKept = kind === 'duplicate' || kind === 'mirror';
  return [...groupedBy(pairs, ({ of }) => of)].flatMap(([url, group]) => [
    ...(hasKept ? [row('keep', { url })] : []),
    ...group.map((pair) => row('fix', pair)),
  ]);
}
