import { pace } from '../store/pace.js';
import { pageOf, type Paging } from '../catalog/paging.js';
import { MOST_LISTED, type Finding, type FindingKind, type FindingList, type Pair } from '../contract/findings.js';
import { groupedBy } from '../text/lists.js';
import type { Ranked, Report } from './report.js';

const EXPORTED_AT_ONCE = 500;

const ofKind = ({ ranked }: Report, kind: FindingKind | undefined): Ranked[] =>
  kind === undefined ? ranked : ranked.filter(({ finding }) => finding.kind === kind);

export function listFindings(report: Report, options: Paging & { kind?: FindingKind }): FindingList {
  const wanted = ofKind(report, options.kind);
  const { items, next } = pageOf(wanted, options, ({ rank }) => rank);
  const { counts, notes } = report;
  return { items: items.map(({ finding }) => shortened(finding)), next, total: wanted.length, counts, notes };
}

/** An export has all of a finding's pairs, and a list only the first. */
const shortened = ({ pairs, ...finding }: Finding): Finding =>
  pairs === undefined
    ? finding
    : { ...finding, pairs: pairs.slice(0, MOST_LISTED), omittedPairs: Math.max(0, pairs.length - MOST_LISTED) };

/** Every finding, as the rows that `rowsOf` makes of it, some at a time. */
export async function* everyFinding<Row>(
  report: Report,
  kind: FindingKind | undefined,
  rowsOf: (finding: Finding) => Row[],
): AsyncGenerator<Row[]> {
  let rows: Row[] = [];
  for (const { finding } of ofKind(report, kind)) {
    rows = rows.concat(rowsOf(finding));
    if (rows.length < EXPORTED_AT_ONCE) continue;
    yield rows;
    rows = [];
    await pace();
  }
  yield rows;
}

type SheetRow = Omit<Finding, 'id'> & Partial<Pair> & { finding: string; url: string; role: 'keep' | 'fix' | 'source' };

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
export function sheetRowsOf(finding: Finding): SheetRow[] {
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
