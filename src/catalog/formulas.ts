// A site's own stock phrases, such as "Traceback (most recent call last)" in a manual, often stand inside sentences
// that differ, where they are not learned as template. A check sees them, as short passages on many distinct pages.
import type { Stretch } from '../fingerprint/stretches.js';
import type { Comparison } from '../match/compare.js';
import { siteOf } from '../match/site.js';
import { TEMPLATE_PAGES } from '../match/template.js';
import type { PageRow } from '../store/store.js';
import { appendTo } from '../text/lists.js';
import { oncePerList, type Kin } from './kin.js';

/** In UTF-16 units: about two lines. */
const LONGEST_FORMULA = 200;

/** A passage is a formula if this much of it is on enough pages. The rest may be a word or two that happen to agree. */
const WORN_SHARE = 2 / 3;

const MOST_TRIED = 16;

export interface Found {
  page: PageRow;
  comparison: Comparison;
}

/** Leaves out the matches that have nothing in common with the subject but their site's formulas. */
export async function withoutFormulas<Match extends Found>(
  matches: Match[],
  url: string | null,
  kin: Kin,
): Promise<Match[]> {
  const bySite = new Map<string | null, Match[]>();
  for (const match of matches) appendTo(bySite, siteOf(match.page.url), match);
  const kept: Match[] = [];
  for (const [site, ofSite] of bySite) {
    // A page of the site is itself one of the pages that use the phrase.
    const needed = TEMPLATE_PAGES - Number(url !== null && site === siteOf(url));
    const isFormula = formulaTest(ofSite, needed, kin);
    for (const match of ofSite) {
      if (ofSite.length < needed || !(await hasOnlyFormulas(match.comparison, isFormula))) kept.push(match);
    }
  }
  return kept;
}

type Test = (passage: Stretch) => Promise<boolean>;

async function hasOnlyFormulas({ duplicate, passages }: Comparison, isFormula: Test): Promise<boolean> {
  if (duplicate || passages.some(({ start, end }) => end - start > LONGEST_FORMULA)) return false;
  for (const passage of passages) if (!(await isFormula(passage))) return false;
  return true;
}

function formulaTest(matches: Found[], needed: number, kin: Kin): Test {
  const pages = new Map(matches.map(({ page }) => [page.key, page]));
  const areDistinct = oncePerList(
    async (keys) =>
      (
        await kin.largestSet(
          keys.flatMap((key) => pages.get(key) ?? []),
          needed,
        )
      ).length === needed,
  );
  return ({ start, end }) => {
    const shareIn = ({ comparison }: Found): number =>
      comparison.passages.reduce(
        (sum, other) => sum + Math.max(0, Math.min(end, other.end) - Math.max(start, other.start)),
        0,
      ) /
      (end - start);
    const holders = matches.filter((match) => shareIn(match) >= WORN_SHARE).map(({ page }) => page.key);
    return holders.length < needed ? Promise.resolve(false) : areDistinct(holders.slice(0, MOST_TRIED));
  };
}
