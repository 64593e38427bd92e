import { pace } from '../store/pace.js';
import { pageOf, type Paging } from '../catalog/paging.js';
import type { Finding, FindingKind, FindingList } from '../contract/findings.js';
import type { Ranked, Report } from './report.js';

const EXPORTED_AT_ONCE = 500;

const ofKind = ({ ranked }: Report, kind: FindingKind | undefined): Ranked[] =>
  kind === undefined ? ranked : ranked.filter(({ finding }) => finding.kind === kind);

export function listFindings(report: Report, options: Paging & { kind?: FindingKind }): FindingList {
  const wanted = ofKind(report, options.kind);
  const { items, next } = pageOf(wanted, options, ({ rank }) => rank);
  const { counts, notes } = report;
  return { items: items.map(({ finding }) => finding), next, total: wanted.length, counts, notes };
}

/** Every finding, as the rows that `rowsOf` makes of it, some at a time. */
export async function* everyFinding<Row>(
  report: Report,
  kind: FindingKind | undefined,
  rowsOf: (finding: Finding) => Row[],
): AsyncGenerator<Row[]> {
  let rows: Row[] = [];
  for (const { finding } of ofKind(report, kind)) {
    if (rows.push(...rowsOf(finding)) < EXPORTED_AT_ONCE) continue;
    yield rows;
    rows = [];
    await pace();
  }
  yield rows;
}

type SheetRow = Omit<Finding, 'id'> & { finding: string; url: string; role: 'keep' | 'fix' | 'source' };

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
];

/** A row for each URL: a cell could not hold them all, and a sheet is filtered by page. */
export const sheetRowsOf = (finding: Finding): SheetRow[] =>
  finding.urls.map((url, i) => ({ ...finding, finding: finding.id, url, role: roleOf(finding, i) }));

function roleOf({ cluster, original, sources }: Finding, place: number): SheetRow['role'] {
  if (place === 0) return (cluster ?? original) === undefined ? 'fix' : 'keep';
  return sources === undefined ? 'fix' : 'source';
}
