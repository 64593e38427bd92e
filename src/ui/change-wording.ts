// What has changed between two scans, in the words of the web page and the commands.
import type { ComparedFinding, ScanChanges } from '../contract/changes.js';
import { counted, grouped } from '../util/figures.js';

export function pageChangesInWords({ counts: { pages } }: ScanChanges): string {
  const parts = Object.entries(pages).filter(([, count]) => count > 0);
  if (parts.length === 0) return 'No page was added, removed or changed';
  return parts.map(([what, count], i) => `${i === 0 ? counted(count, 'page') : grouped(count)} ${what}`).join(', ');
}

/** What is worth knowing of the remaining findings. */
export function remainingInWords({ counts: { findings } }: ScanChanges): string | undefined {
  const parts = [
    findings.grown > 0 && `${grouped(findings.grown)} with more pages`,
    findings.unchecked > 0 && `${grouped(findings.unchecked)} not checked`,
  ];
  return parts.filter(Boolean).join(', ') || undefined;
}

export const remarkOn = ({ unchecked, newPages }: ComparedFinding): string | undefined =>
  unchecked ? 'not checked' : newPages === undefined ? undefined : `gained ${counted(newPages, 'page')}`;

/** A finding's first page and how many others it has. */
export function pagesOfFinding({ urls, omittedUrls, pairs, omittedPairs = 0 }: ComparedFinding): [string, number] {
  return pairs === undefined
    ? [urls[0], urls.length + omittedUrls - 1]
    : [pairs[0].url, pairs.length + omittedPairs - 1];
}
