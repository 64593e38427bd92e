// A site's own stock phrases, such as "Traceback (most recent call last)" in a manual, often stand inside sentences
// that differ, where they are not learned as template. A check sees them, as short passages on pages of many subjects.
import type { Stretch } from '../../core/fingerprint/stretches.js';
import type { TextComparison } from '../../core/match/compare.js';
import { TEMPLATE_PAGES } from '../../core/template/rule.js';
import { siteOf } from '../../core/template/site.js';
import type { PageRow } from '../../store/pages.js';
import { appendTo } from '../../util/lists.js';
import type { Subjects } from '../template/subjects.js';

/** In UTF-16 units: about two lines. */
const LONGEST_PHRASE = 200;

/** A passage is a site phrase if this much of it is on enough pages. The rest may be a word or two that happen to agree. */
const COMMON_SHARE = 2 / 3;

const MOST_TRIED = 16;

/** A stored page that was compared with the subject, whether it matches or not. */
export interface Traced {
  page: PageRow;
  traces: Stretch[];
}

/** Gives a test of whether a match has nothing in common with the subject but its site's stock phrases. */
export function sitePhraseTest(
  compared: Traced[],
  subjectUrl: string | null,
  subjects: Subjects,
): (page: PageRow, comparison: TextComparison) => Promise<boolean> {
  const bySite = new Map<string | null, Traced[]>();
  for (const one of compared) appendTo(bySite, siteOf(one.page.url), one);
  return async (page, { duplicate, passages }) => {
    if (duplicate || passages.some(({ start, end }) => end - start > LONGEST_PHRASE)) return false;
    const site = siteOf(page.url);
    // A page of the site is itself one of the pages that use the phrase.
    const needed = TEMPLATE_PAGES - Number(subjectUrl !== null && site === siteOf(subjectUrl));
    for (const passage of passages) {
      const sharing = (bySite.get(site) ?? []).filter(({ traces }) => shareIn(traces, passage) >= COMMON_SHARE);
      if (sharing.length < needed) return false;
      const tried = sharing.slice(0, MOST_TRIED).map((other) => subjects.profileOf(other.page));
      if (!(await subjects.areEnough(tried, needed))) return false;
    }
    return true;
  };
}

function shareIn(traces: Stretch[], { start, end }: Stretch): number {
  const overlap = (trace: Stretch): number => Math.max(0, Math.min(end, trace.end) - Math.max(start, trace.start));
  return traces.reduce((sum, trace) => sum + overlap(trace), 0) / (end - start);
}
