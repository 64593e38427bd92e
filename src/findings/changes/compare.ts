// What differs between the results of two scans. Only what a scan has seen counts as removed or fixed.
import type { ComparedFinding, ScanChanges } from '../../contract/changes.js';
import type { Finding } from '../../contract/findings.js';
import { FindingIndex, urlsBehind } from './identity.js';
import type { ScanResult } from './result.js';

/** What a scan saw, and what it did not. */
export type Observed = Pick<ScanResult, 'pages' | 'unread' | 'findings' | 'unchecked' | 'unjudged'>;

export const NOTHING_READ: Observed = { pages: [], unread: [], findings: [], unchecked: [], unjudged: [] };

export const allFindingsOf = ({ findings, unchecked }: Observed): Finding[] => [...findings, ...unchecked];

/** Adds to a result the earlier pages that its scan did not read, and the earlier findings that it could not check. */
export function carriedOver<Result extends Observed>(
  earlier: Observed,
  later: Result,
  isRemoved: (url: string) => boolean,
): Result {
  const present = new Map(later.pages);
  const missed = earlier.pages.filter(([url]) => !present.has(url) && !isRemoved(url));
  const unread = new Set([...later.unread, ...missed.map(([url]) => url)]);
  const [index, unchecked] = [new FindingIndex(allFindingsOf(later)), [...later.unchecked]];
  const urlsOf = new Map<Finding, Set<string>>();
  function restsOn(finding: Finding, url: string): boolean {
    const urls = urlsOf.get(finding) ?? new Set(urlsBehind(finding));
    urlsOf.set(finding, urls);
    return urls.has(url);
  }
  for (const finding of allFindingsOf(earlier)) {
    const matches = index.matches(finding);
    const isUnjudged = later.unjudged.some((name) => name === finding.kind || name === finding.cause);
    // One that was found again on some of its pages may still hold for the others after those are fixed.
    const isOpen = urlsBehind(finding).some((url) => unread.has(url) && !matches.some((one) => restsOn(one, url)));
    if (!isOpen && !(isUnjudged && matches.length === 0)) continue;
    unchecked.push(finding);
    index.add(finding);
  }
  return { ...later, pages: [...later.pages, ...missed], unread: [...unread], unchecked };
}

/** An unchecked finding is left out if another stands for it. */
export function distinctFindingsOf({ findings, unchecked }: Observed): ComparedFinding[] {
  const [index, distinct] = [new FindingIndex(findings), [...findings] as ComparedFinding[]];
  for (const finding of unchecked) {
    if (!index.has(finding)) distinct.push({ ...finding, unchecked: true });
    index.add(finding);
  }
  return distinct;
}

/** `later` has been through `carriedOver`. */
export function differences(earlier: Observed, later: Observed): Pick<ScanChanges, 'pages' | 'findings'> {
  const [before, after] = [new Map(earlier.pages), new Map(later.pages)];
  const [was, is] = [earlier, later].map((result) => new FindingIndex(allFindingsOf(result)));
  const findings: ScanChanges['findings'] = { new: [], fixed: [], remaining: [] };
  for (const finding of distinctFindingsOf(later)) {
    const newPages = was.countNewPages(finding);
    if (was.has(finding)) findings.remaining.push(newPages > 0 ? { ...finding, newPages } : finding);
    else findings.new.push(finding);
  }
  for (const { unchecked: _unchecked, ...finding } of distinctFindingsOf(earlier))
    if (!is.has(finding)) findings.fixed.push(finding);
  // Those that have grown are news, and the unchecked are the least.
  const placeOf = ({ newPages, unchecked }: ComparedFinding): number => (unchecked ? 2 : newPages ? 0 : 1);
  findings.remaining.sort((a, b) => placeOf(a) - placeOf(b));
  return {
    pages: {
      added: [...after.keys()].filter((url) => !before.has(url)).sort(),
      removed: [...before.keys()].filter((url) => !after.has(url)).sort(),
      changed: [...after].flatMap(([url, hash]) => ((before.get(url) ?? hash) === hash ? [] : url)).sort(),
    },
    findings,
  };
}
