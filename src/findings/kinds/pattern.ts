import { nameOf } from '../../catalog/clusters/choices.js';
import type { StoredMember } from '../../catalog/clusters/members.js';
import { MOST_LISTED } from '../../contract/findings.js';
import { spellingsOf, splitWords } from '../../core/text/words.js';
import { counted } from '../../util/figures.js';
import { groupedBy } from '../../util/lists.js';
import type { Audit } from '../audit.js';
import { inOrder } from '../causes.js';
import type { FindingDraft } from '../draft.js';
import { pairOf, toFixIn } from '../duplicates.js';

const SHOWN_WORDS = 5;
const SHOWN_IN_ADVICE = 3;

/** Enough to tell a pattern's fixed words from those that are filled in. */
const SAMPLE_PAGES = 20;

/** One finding for each cluster's pattern. */
export async function patterns(audit: Audit): Promise<FindingDraft[]> {
  const drafts: FindingDraft[] = [];
  for (const [cluster, group] of groupedBy(inOrder(audit, toFixIn(audit, 'pattern')), ({ of }) =>
    audit.clusterOf(of.key),
  )) {
    // No page of a pattern is one to keep, not even one that the others were measured against.
    const reversed = [...groupedBy(group, ({ of }) => of).values()].map(([one]) => ({
      ...one,
      page: one.of,
      of: one.page,
    }));
    const all = [...reversed, ...group];
    const pages = all.map(({ page }) => page);
    const differences = await differencesAmong(pages.slice(0, MOST_LISTED));
    const examples = differences.flatMap(({ words }) => words.slice(0, 1)).slice(0, SHOWN_IN_ADVICE);
    const suchAs = examples.length === 0 ? '' : `, such as ${examples.map((word) => `"${word}"`).join(', ')}`;
    drafts.push({
      key: nameOf(pages[0]),
      pages,
      advice:
        `${counted(pages.length, 'page')} have one wording, and differ in little but a few words${suchAs}. ` +
        'Google counts pages that are made to rank for similar searches, with nothing of their own, as doorway pages, which its spam policies forbid. ' +
        'Give each what holds for its subject alone. If they are a catalogue or a reference that must read alike, accept them. ' +
        'Do not redirect them or give them one canonical.',
      cure: 'rewrite',
      cluster: cluster?.id,
      differences,
      pairs: all.map(pairOf),
    });
  }
  return drafts;
}

const wordsOf = async (page: StoredMember): Promise<ReturnType<typeof spellingsOf>> =>
  spellingsOf(splitWords(`${page.headline ?? ''}\n${page.title ?? ''}\n${await page.text()}`));

/** The words of each page that most of the others lack: those of its name, or else the most used. */
async function differencesAmong(pages: StoredMember[]): Promise<{ url: string; words: string[] }[]> {
  const sample = pages.slice(0, SAMPLE_PAGES);
  const pageCounts = new Map<string, number>();
  for (const page of sample)
    for (const word of new Set((await wordsOf(page)).map(({ folded }) => folded)))
      pageCounts.set(word, (pageCounts.get(word) ?? 0) + 1);
  const differences = [];
  for (const page of pages) {
    const words = await wordsOf(page);
    const isOwnName = (word: string): boolean =>
      page.heading.includes(word) && 2 * sample.filter(({ heading }) => heading.includes(word)).length <= sample.length;
    const inName = words.filter(({ folded }) => isOwnName(folded));
    const own = words.filter(({ folded }) => 2 * (pageCounts.get(folded) ?? 0) <= sample.length);
    const uses = [...groupedBy(inName.length > 0 ? inName : own, ({ folded }) => folded).values()].sort(
      (a, b) => b.length - a.length,
    );
    differences.push({ url: nameOf(page), words: uses.slice(0, SHOWN_WORDS).map(([{ written }]) => written) });
  }
  return differences;
}
