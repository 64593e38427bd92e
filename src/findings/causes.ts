// One cause is one finding, with its pages below it.
import type { PageRow } from '../store/pages.js';
import { groupedBy } from '../util/lists.js';
import { mostImportantFirst, type Audit } from './audit.js';

/** A fault that recurs with this many different targets comes from a template or a server's setting. */
const SITE_WIDE = 3;

interface Keys<Fault> {
  /** Equal for the faults that one change would mend. Undefined for one that is always its page's own. */
  causeOf: (fault: Fault) => string | undefined;
  /** Equal for the faults that lead to one page. */
  targetOf: (fault: Fault) => string;
}

/** The faults of each finding under its key, by target. The most important pages come first. */
export function byCause<Fault extends { page: PageRow }>(
  audit: Audit,
  faults: Fault[],
  { causeOf, targetOf }: Keys<Fault>,
): [key: string, groups: Fault[][]][] {
  const ordered = inOrder(audit, faults);
  const siteWide = new Set<string | undefined>();
  for (const [cause, some] of groupedBy(ordered, causeOf))
    if (cause !== undefined && new Set(some.map(targetOf)).size >= SITE_WIDE) siteWide.add(cause);
  const keyOf = (fault: Fault): string => (siteWide.has(causeOf(fault)) ? `all ${causeOf(fault)}` : targetOf(fault));
  return [...groupedBy(ordered, keyOf)].map(([key, some]) => [key, [...groupedBy(some, targetOf).values()]]);
}

export function inOrder<Fault extends { page: PageRow }>(audit: Audit, faults: Fault[]): Fault[] {
  const byPage = groupedBy(faults, ({ page }) => page);
  return mostImportantFirst(audit, [...byPage.keys()]).flatMap((page) => byPage.get(page) ?? []);
}
