// What has changed between two scans, as lines.
import type { ComparedFinding, ScanChanges } from '../contract/changes.js';
import { pageChangesInWords, pagesOfFinding, remainingInWords, remarkOn } from '../ui/change-wording.js';
import { counted, grouped } from '../util/figures.js';
import { minuteOf } from '../util/time.js';

const LABEL_WIDTH = 9;

export function changeSummaryLines(changes: ScanChanges): string[] {
  const { since, counts, notes } = changes;
  const { new: fresh, fixed, remaining } = counts.findings;
  if (since === null)
    return [
      `${counted(fresh, 'finding')}${fresh > 0 ? ', which "pageprint findings" lists' : ''}. The next scan will say what has changed.`,
      ...notes,
    ];
  const ofThose = remainingInWords(changes);
  return [
    `Since the scan of ${minuteOf(since.finishedAt)}: ${counted(fresh, 'new finding')}, ${grouped(fixed)} fixed, ` +
      `${grouped(remaining)} remaining${ofThose ? ` (${ofThose})` : ''}. ${pageChangesInWords(changes)}.`,
    ...notes,
  ];
}

/** The items under a label, and how many more there are. */
export function labelledLines(label: string, items: string[], total: number): string[] {
  const more = total > items.length ? [`and ${grouped(total - items.length)} more`] : [];
  return [...items, ...more].map((item) => `${label.padStart(LABEL_WIDTH)}  ${item}`);
}

export function findingLineOf(finding: ComparedFinding): string {
  const { kind, conflict, cause } = finding;
  const [[url, others], detail, remark] = [pagesOfFinding(finding), conflict ?? cause, remarkOn(finding)];
  const more = others > 0 ? ` and ${counted(others, 'other')}` : '';
  return `${kind}${detail ? ` (${detail})` : ''}: ${url}${more}${remark ? `; ${remark}` : ''}`;
}

export const changedFindingLines = (
  { findings, counts }: ScanChanges,
  lists: (keyof ScanChanges['findings'])[],
): string[] => lists.flatMap((list) => labelledLines(list, findings[list].map(findingLineOf), counts.findings[list]));
