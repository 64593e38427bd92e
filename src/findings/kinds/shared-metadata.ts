// Distinct pages that search results would show under the same words.
import { editionOf } from '../../core/clusters/classes/edition.js';
import { listKey } from '../../core/clusters/classes/pagination.js';
import { summaryOf } from '../../core/fingerprint/variants.js';
import { editionless, siteOf } from '../../core/template/site.js';
import { hashString } from '../../core/text/hash.js';
import type { PageRow } from '../../store/pages.js';
import { counted } from '../../util/figures.js';
import { appendTo } from '../../util/lists.js';
import { collapseWhitespace } from '../../util/strings.js';
import { alternatesOf, isJudged, mostImportantFirst, primaryKeyOf, type Audit } from '../audit.js';
import type { FindingDraft } from '../draft.js';
import { isServicePage } from '../service-pages.js';

type TextOf = (page: PageRow) => Promise<string | undefined>;

export function duplicateTitles(audit: Audit): Promise<FindingDraft[]> {
  const [keyOf, firsts, repeated] = [audit.known.each(titleKeyOf, undefined), new Set<number>(), new Set<number>()];
  for (const page of audit.pages) (firsts.has(keyOf(page)) ? repeated : firsts).add(keyOf(page));
  const pages = audit.pages.filter((page) => repeated.has(keyOf(page)));
  return sharing(audit, pages, 'title', async (page) => titleOf(page) || undefined);
}

const titleOf = ({ title }: PageRow): string => collapseWhitespace(title ?? '');
const titleKeyOf = (page: PageRow): number => hashString(titleOf(page).toLowerCase());

export async function duplicateDescriptions(audit: Audit): Promise<FindingDraft[]> {
  const signed = await audit.reader.sharedSignatures(audit.collection, 'summary');
  const groups = signed.map((group) => audit.rowsOf(group.map(({ page }) => page)));
  // Most groups are a cluster, and their texts need not be read.
  const pages = groups.filter((group) => new Set(group.map(({ key }) => primaryKeyOf(audit, key))).size > 1).flat();
  return sharing(audit, pages, 'meta description', async ({ key }) => {
    const { summary, text } = await audit.reader.analysis(key);
    return summary === summaryOf(text) ? undefined : summary;
  });
}

async function sharing(audit: Audit, candidates: PageRow[], what: string, textOf: TextOf): Promise<FindingDraft[]> {
  const groups = new Map<string, PageRow[]>();
  for (const page of candidates.filter((one) => isJudged(audit, one) && !isServicePage(one.url))) {
    const text = await textOf(page);
    if (text !== undefined) appendTo(groups, `${siteOf(page.url)} ${text.toLowerCase()}`, page);
  }
  const drafts: FindingDraft[] = [];
  for (const [key, group] of groups) {
    const pages = group.length < 2 ? [] : await distinctAmong(audit, group);
    if (pages.length < 2) continue;
    const advice = `${counted(pages.length, 'different page')} have the same ${what}. Give each its own, which says what only that page offers.`;
    drafts.push({ key, pages, advice, text: await textOf(pages[0]) });
  }
  return drafts;
}

/** One page for each cluster, each set of languages or releases, and each numbered list, the most important first. */
async function distinctAmong(audit: Audit, group: PageRow[]): Promise<PageRow[]> {
  const isPrimary = ({ key }: PageRow): number => Number(primaryKeyOf(audit, key) === key);
  const represented = new Set<number | string | null>();
  const distinct: PageRow[] = [];
  for (const page of mostImportantFirst(audit, group).sort((a, b) => isPrimary(b) - isPrimary(a))) {
    const marks = [
      primaryKeyOf(audit, page.key),
      ...(page.url === null ? [] : [page.url, editionOf(page.url).key, seriesOf(page.url)]),
    ];
    if (!marks.some((mark) => represented.has(mark))) distinct.push(page);
    for (const mark of [...marks, ...(await alternatesOf(audit, page))]) represented.add(mark);
  }
  return mostImportantFirst(audit, distinct);
}

const seriesOf = (url: string): string => `series ${editionless(`https://${listKey(url)}`)}`;
