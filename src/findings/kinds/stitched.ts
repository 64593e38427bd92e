// Sharing is mutual, so the work is in telling the borrower from its sources.
import { nameOf } from '../../catalog/clusters/choices.js';
import { cover } from '../../core/align/align.js';
import type { TextView } from '../../core/align/view.js';
import { spellingKey } from '../../core/clusters/classes/spelling.js';
import { rankCandidates } from '../../core/match/candidates.js';
import { shareOf } from '../../core/match/similarity.js';
import { editionless } from '../../core/template/site.js';
import { isDownload } from '../../core/extract/markup.js';
import type { PageRow } from '../../store/pages.js';
import { competes, primaryKeyOf, type Audit } from '../audit.js';
import { belongingOf } from '../belonging.js';
import { liftedIn, contributionsOf, type Borrowing, type Contribution } from '../contributions.js';
import type { FindingDraft } from '../draft.js';
import { Families } from '../families.js';
import { oncePerAudit } from '../once.js';
import { withoutSiblings, type SourcePage, type WrittenPage } from '../standard-text.js';
import { ListTest } from '../teasers.js';
import { named, shareInProse } from '../wording.js';

const LEAST_BORROWED = 1 / 3;

/** A page with fewer of its shingles on other pages is not aligned with them. Edits cost shingles faster than words. */
const LEAST_SHARED_SHINGLES = 0.15;

const MOST_FROM_DUPLICATE = 0.75;

const MOST_LENDERS = 24;

/** Passages are a page's own if they belong to it this much, and this many times more than to the other pages. */
const LEAST_BELONGING = 0.05;
const CLEARLY_MORE = 1.5;

interface Suspect {
  page: PageRow;
  borrowings: Borrowing<PageRow>[];
  sources: number;
  borrowed: number;
}

const totalOf = (contributions: Contribution<PageRow>[]): number =>
  contributions.reduce((sum, { share }) => sum + share, 0);

const isStitched = (contributions: Contribution<PageRow>[]): boolean =>
  contributions.length >= 2 && totalOf(contributions) >= LEAST_BORROWED;

export const stitchedByPage = oncePerAudit(blame);

export const stitchedPages = async (audit: Audit): Promise<FindingDraft[]> => [
  ...(await stitchedByPage(audit)).values(),
];

/** The page with the most sources is blamed first. It is then no one's source, and its sources are not blamed. */
async function blame(audit: Audit): Promise<Map<number, FindingDraft>> {
  const families = await Families.of(audit);
  const [blamed, cleared] = [new Set<number>(), new Set<number>()];
  const drafts = new Map<number, FindingDraft>();
  for (const { page, borrowings } of await suspectsOf(audit, families)) {
    const family = families.headOf(page.key);
    if (blamed.has(family) || cleared.has(family)) continue;
    const left = borrowings.filter((borrowing) => !blamed.has(borrowing.family));
    const contributions = contributionsOf((await ownText(audit, page)).words, left);
    if (!isStitched(contributions)) continue;
    blamed.add(family);
    for (const { source } of contributions) cleared.add(families.headOf(source.key));
    drafts.set(page.key, draftOf(page, contributions));
  }
  return drafts;
}

async function suspectsOf(audit: Audit, families: Families): Promise<Suspect[]> {
  const lists = new ListTest(audit);
  const suspects: Suspect[] = [];
  const sharing = new Set([...(await audit.reader.sites.overlapping(audit.collection)), ...families.rivals]);
  for (const page of audit.rowsOf([...sharing])) {
    const hasAdvice = audit.toFix.has(page.key) && audit.toFix.get(page.key)?.class !== 'overlap';
    if (!competes(page) || hasAdvice || audit.lacksContent(page) || audit.members.isAccepted(page)) continue;
    // A manual's PDF is its chapters, bound together.
    if (isDownload(page)) continue;
    const text = await ownText(audit, page);
    const sources = await sourcesOf(audit, families, page, text);
    if (sources.length < 2 || (await lists.isList(page))) continue;
    const borrowings = await loansOf(audit, families, page, await lists.sourcesAmong(sources, page));
    const contributions = contributionsOf(text.words, borrowings);
    if (
      isStitched(contributions) &&
      !isCopy(audit, page, contributions) &&
      !(await isOrigin(audit, page, contributions))
    )
      suspects.push({ page, borrowings, sources: contributions.length, borrowed: totalOf(contributions) });
  }
  return suspects.sort((a, b) => b.sources - a.sources || b.borrowed - a.borrowed || b.page.firstKey - a.page.firstKey);
}

/** A page that is mostly one of its duplicates has the advice of its cluster. */
const isCopy = (audit: Audit, page: PageRow, [{ source, share }]: Contribution<PageRow>[]): boolean =>
  share > MOST_FROM_DUPLICATE && primaryKeyOf(audit, source.key) === primaryKeyOf(audit, page.key);

/** A page that several others have each copied a part of looks stitched too, but its parts are about one thing. */
async function isOrigin(audit: Audit, page: PageRow, contributions: Contribution<PageRow>[]): Promise<boolean> {
  if (contributions.some(({ source }) => isYounger(page, source))) return false;
  const { words } = await ownText(audit, page);
  let [here, there] = [0, 0];
  for (const { source, passages } of contributions) {
    const inSource = passages.map(({ matchStart, matchEnd }) => ({ start: matchStart, end: matchEnd }));
    const [own, theirs] = [belongingOf(words, passages), belongingOf((await ownText(audit, source)).words, inSource)];
    if (own !== undefined && theirs !== undefined) [here, there] = [here + own, there + theirs];
  }
  return here > Math.max(LEAST_BELONGING * contributions.length, CLEARLY_MORE * there);
}

const ownText = async ({ reader, texts }: Audit, page: PageRow): Promise<TextView> =>
  (await texts.counted(reader, page)).counted.own;

/** The pages that share shingles with it, other than its versions and those known to be younger. */
async function sourcesOf(audit: Audit, families: Families, page: PageRow, { shingles }: TextView): Promise<PageRow[]> {
  const family = families.headOf(page.key);
  const { hits } = await audit.reader.pagesWithShingles(audit.collection, shingles, page.key);
  const sharing = audit.rowsOf([...new Set(hits.map(([, pageKey]) => pageKey))]);
  const possible = sharing.filter((other) => families.headOf(other.key) !== family && mayBeSource(other, page));
  const keys = new Set(possible.map(({ key }) => key));
  const foreign = hits.filter(([, pageKey]) => keys.has(pageKey));
  if (new Set(foreign.map(([shingle]) => shingle)).size < LEAST_SHARED_SHINGLES * shingles.length) return [];
  // Of equals, the first seen is taken. Keys are in another order after an import.
  const byAge = possible.toSorted((a, b) => a.firstKey - b.firstKey);
  const places = new Map(byAge.map(({ key }, place) => [key, place]));
  const sources = rankCandidates(foreign.map(([shingle, pageKey]) => [shingle, places.get(pageKey) ?? 0]))
    .slice(0, MOST_LENDERS)
    .map((one) => byAge[one.page].key);
  // A copy's original is named in its place, where that gives as much.
  const originals = sources.map((key) => families.headOf(key));
  return audit.rowsOf([...new Set([...originals, ...sources])]).filter((other) => mayBeSource(other, page));
}

const mayBeSource = (other: PageRow, page: PageRow): boolean => !isYounger(other, page) && !areOnePage(other, page);

/** A page does not borrow from itself in another release or language, nor a list from itself under another filter. */
function areOnePage({ url: a, title }: PageRow, { url: b, title: otherTitle }: PageRow): boolean {
  if (a === null || b === null) return false;
  return editionless(a) === editionless(b) || (title === otherTitle && spellingKey(a) === spellingKey(b));
}

const isYounger = (a: PageRow, b: PageRow): boolean =>
  a.publishedAt !== null && b.publishedAt !== null && a.publishedAt > b.publishedAt;

async function loansOf(
  audit: Audit,
  families: Families,
  page: PageRow,
  sources: PageRow[],
): Promise<Borrowing<PageRow>[]> {
  const text = await ownText(audit, page);
  const withText = async (row: PageRow): Promise<WrittenPage> => ({
    ...row,
    text: (await audit.texts.of(audit.reader, row)).text,
  });
  const borrowings: (Borrowing<PageRow> & SourcePage)[] = [];
  for (const source of sources) {
    const passages = liftedIn(text.words, cover(text.alignable, (await ownText(audit, source)).alignable));
    borrowings.push({ source, family: families.headOf(source.key), passages, written: await withText(source) });
  }
  return withoutSiblings(await withText(page), borrowings).map(({ written: _, ...borrowing }) => borrowing);
}

function draftOf(page: PageRow, contributions: Contribution<PageRow>[]): FindingDraft {
  const [sources, borrowed] = [contributions.map(({ source }) => source), Math.min(1, totalOf(contributions))];
  return {
    key: nameOf(page),
    pages: [page, ...sources],
    affected: [page],
    advice: `${shareInProse(borrowed)} of its text is put together from passages of ${named(sources)}. Rewrite those passages, or replace them with links to their sources.`,
    borrowed: shareOf(borrowed, 1),
    sources: contributions.map(({ source, share }) => ({ url: nameOf(source), share: shareOf(share, 1) })),
  };
}
