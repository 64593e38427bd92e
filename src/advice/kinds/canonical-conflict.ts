import { nameOf } from '../../catalog/choices.js';
import type { RankedCluster } from '../../catalog/ranked-cluster.js';
import { pace } from '../../store/pace.js';
import { MOST_LISTED, type Conflict } from '../../contract/findings.js';
import { intersection } from '../../match/candidates.js';
import { pointsAway } from '../../match/resolution.js';
import { SIMILARITY_FLOOR } from '../../match/similarity.js';
import { siteOf } from '../../match/site.js';
import { ENOUGH_WORDS } from '../../match/verdict.js';
import type { PageRow } from '../../store/store.js';
import { counted } from '../../text/figures.js';
import { appendTo } from '../../text/lists.js';
import { byCodePoint } from '../../text/strings.js';
import { competes, mostImportantFirst, primaryKeyOf, type Audit } from '../audit.js';
import { namesOwnSpelling } from '../cause.js';
import type { FindingDraft } from '../draft.js';
import { areOtherPagesOfList } from '../numbered.js';
import { prescriptionsFor } from '../prescriptions.js';
import { named } from '../wording.js';

/** A longer loop is reported as chains. */
const MOST_HOPS = 10;

/** The share of an average page's importance that is link rank, where there is traffic. */
const LEAST_AT_STAKE = 0.1;

interface Fault {
  conflict: Conflict;
  canonicals: string[];
}

const ADVICE: Record<Conflict, (pages: string, canonicals: string[]) => string> = {
  several: (pages) =>
    `Search engines may ignore all the canonical links of ${pages}, which name different URLs. Keep one; a theme and a plugin often add one each.`,
  loop: (pages) => `The canonical links of ${pages} lead in a loop. Choose one page, and make all name it, itself too.`,
  chain: (pages, [target, end]) =>
    `The canonical of ${pages} is ${target}, which names another page in turn. Name ${end} directly.`,
  gone: (pages, [target]) =>
    `The canonical of ${pages} is ${target}, which is gone. Name the page itself, or a live page with the same text.`,
  redirects: (pages, [target, end]) => `The canonical of ${pages} is ${target}, which redirects. Name ${end} instead.`,
  noindex: (pages, [target]) =>
    `The canonical of ${pages} is ${target}, which is noindex, so both may leave search results. Remove the noindex, or name the page itself.`,
  unrelated: (pages, [target]) =>
    `The canonical of ${pages} is ${target}, which has another text. Name the page itself.`,
  unlisted: (pages, [target, ...more]) =>
    `The sitemap or the scanned folder has ${pages}, but not the canonical${more.length > 0 ? 's, such as' : ''} ${target}. If that is the right address, list it instead; else name the page itself. A scan with followLinks tells whether it exists.`,
  pagination: (pages, [target]) =>
    `The canonical of ${pages} is ${target}, another page of the same list, so search engines may miss what only the later pages link to. Make each page name itself.`,
  body: (pages) =>
    `The canonical link of ${pages} stands in the body, where search engines ignore it. Move it into the head, above any element that does not belong there.`,
  pin: (pages, [target]) =>
    `The canonical of ${pages} is ${target}, though it is the page to keep. Make it name itself, or choose another page to keep.`,
  disagreement: (pages) =>
    `The duplicates ${pages} name different canonicals. Choose one, and make all name it. A template may be giving each address itself as canonical.`,
};

/** Pages with the same fault are one finding, since one template is usually behind them. */
export async function canonicalConflicts(audit: Audit): Promise<FindingDraft[]> {
  const groups = new Map<string, (Fault & { page: PageRow })[]>();
  const faulty = new Set<PageRow>();
  for (const page of audit.pages) {
    const fault = page.noindex ? undefined : await faultOf(audit, page);
    if (fault !== undefined) {
      appendTo(groups, groupOf(page, fault), { ...fault, page });
      faulty.add(page);
    }
    await pace();
  }
  noteUnread(audit, faulty);
  const disagreements: FindingDraft[] = [];
  for (const cluster of audit.clusters) {
    const draft = await disagreementIn(audit, cluster, faulty);
    if (draft !== undefined) disagreements.push(draft);
    await pace();
  }
  const pagesOf = (group: { page: PageRow }[]): PageRow[] => group.map(({ page }) => page);
  return [...[...groups].map(([key, group]) => draftOf(audit, key, pagesOf(group), joined(group))), ...disagreements];
}

const joined = (faults: Fault[]): Fault =>
  faults[0].conflict === 'unlisted'
    ? { conflict: 'unlisted', canonicals: [...new Set(faults.flatMap(({ canonicals }) => canonicals))] }
    : faults[0];

const groupOf = ({ url }: PageRow, { conflict, canonicals }: Fault): string =>
  `${conflict} ${conflict === 'unlisted' ? siteOf(url) : canonicals.join(' ')}`;

/** A whole site that names its staging host, or the other way round, shows only here. */
function noteUnread(audit: Audit, faulty: Set<PageRow>): void {
  const pages = audit.pages.filter(
    (page) => !page.noindex && !faulty.has(page) && pointsAway(page) && isUnread(audit, page.canonical ?? ''),
  );
  if (pages.length === 0) return;
  audit.notes.push(
    `The canonical of ${counted(pages.length, 'page')} was not checked, because it names a URL that was not read: ${nameOf(pages[0])} names ${pages[0].canonical}.`,
  );
}

const isUnread = (audit: Audit, url: string): boolean => audit.pageAt(url) === undefined && !audit.addresses.has(url);

/** A page has passed its link rank and its clicks to its canonical, so its own no longer tell what the fault costs. */
function importanceOf(audit: Audit, pages: PageRow[]): number {
  const least = (page: PageRow): number => (pointsAway(page) ? (audit.hasTraffic ? LEAST_AT_STAKE : 1) : 0);
  return pages.reduce((sum, page) => sum + Math.max(least(page), audit.standingOf(page).importance), 0);
}

function draftOf(audit: Audit, key: string, faulty: PageRow[], { conflict, canonicals }: Fault): FindingDraft {
  const pages = mostImportantFirst(audit, faulty);
  const advice = ADVICE[conflict](named(pages), canonicals);
  return {
    key,
    pages,
    advice,
    importance: importanceOf(audit, pages),
    conflict,
    canonicals: canonicals.slice(0, MOST_LISTED),
  };
}

async function faultOf(audit: Audit, page: PageRow): Promise<Fault | undefined> {
  const { canonical } = page;
  if (canonical === null) {
    const canonicals = (await audit.reader.sites.references(page.key))?.canonicals ?? [];
    return canonicals.length > 1 ? { conflict: 'several', canonicals } : undefined;
  }
  if (!pointsAway(page)) return undefined;
  const target = audit.pageAt(canonical);
  if (target === undefined) return faultOfAddress(audit, page, canonical);
  if (target.noindex) return { conflict: 'noindex', canonicals: [canonical] };
  const fault = faultOnward(audit, page, canonical);
  if (fault !== undefined || (await areRelated(audit, page, target))) return fault;
  return { conflict: 'unrelated', canonicals: [canonical] };
}

/** Nothing is known against an address that failed for the moment. One that was never read may gainsay the sitemap. */
function faultOfAddress(audit: Audit, page: PageRow, url: string): Fault | undefined {
  const isListed = audit.addresses.get(page.url ?? '')?.listed === true;
  if (isListed && isUnread(audit, url) && siteOf(url) === siteOf(page.url))
    return { conflict: 'unlisted', canonicals: [url] };
  const outcome = audit.addresses.get(url)?.outcome;
  if (outcome === 'gone') return { conflict: 'gone', canonicals: [url] };
  const end = audit.destinationOf(url);
  return outcome === 'redirected' && end !== url ? { conflict: 'redirects', canonicals: [url, end] } : undefined;
}

/** Follows the canonicals from a page's own. */
function faultOnward(audit: Audit, page: PageRow, canonical: string): Fault | undefined {
  const passed = [canonical];
  for (let url = canonical; passed.length < MOST_HOPS; passed.push(url)) {
    if (url === page.url) return { conflict: 'loop', canonicals: passed.sort(byCodePoint) };
    url = audit.destinationOf(audit.pageAt(url)?.canonical ?? url);
    if (url === passed.at(-1)) break;
    // The loop that it leads into is a finding of its own, and has no end to name.
    if (passed.includes(url)) return undefined;
  }
  return passed.length === 1 ? undefined : { conflict: 'chain', canonicals: [canonical, passed[passed.length - 1]] };
}

/** A sorted or filtered list rightly names the plain one, and a chapter the whole book. */
async function areRelated(audit: Audit, page: PageRow, target: PageRow): Promise<boolean> {
  if (primaryKeyOf(audit, page.key) === primaryKeyOf(audit, target.key)) return true;
  if (page.words < ENOUGH_WORDS || (namesOwnSpelling(page) && !areOtherPagesOfList(page.url, target.url))) return true;
  const { reader, texts, collection } = audit;
  if ((await reader.pairsOf(collection, page.key)).some(({ other }) => other === target.key)) return true;
  const { shingles } = (await texts.masked(reader, page)).counted.searched;
  const shared = intersection(shingles, (await texts.of(reader, target)).all.shingles);
  return shared.length >= SIMILARITY_FLOOR * shingles.length;
}

/** Where `/red?x` names `/red` and `/green?x` names `/green`, the tags are right and the pages are duplicates. */
async function disagreementIn(
  audit: Audit,
  cluster: RankedCluster,
  faulty: Set<PageRow>,
): Promise<FindingDraft | undefined> {
  if (cluster.resolvedBy !== undefined) return undefined;
  const members = audit.rowsOf(cluster.pages);
  const urls = new Set(members.map(({ url }) => url));
  const pointing = members.filter(
    (page) =>
      !page.noindex && pointsAway(page) && !faulty.has(page) && !(urls.has(page.canonical) && namesOwnSpelling(page)),
  );
  const copies = await claimantsIn(audit, cluster, members);
  const isChallenged = copies.length > 0 || pointing.some(({ canonical }) => !urls.has(canonical));
  const pages = [...(isChallenged && namesItself(members[0]) ? [members[0]] : []), ...copies, ...pointing];
  const canonicals = [...new Set(pages.flatMap(({ canonical }) => canonical ?? []))];
  if (canonicals.length < 2) return undefined;
  const draft = draftOf(audit, `disagreement ${nameOf(pages[0])}`, pages, { conflict: 'disagreement', canonicals });
  // The primary's stake is counted in the duplicate's finding, which is to come first.
  const others = pages.filter(({ key }) => key !== cluster.pages[0]);
  return { ...draft, importance: importanceOf(audit, others) };
}

const namesItself = (page: PageRow): boolean => page.canonical !== null && competes(page);

/** The copies that name themselves as their primary does, though they are to give way to it. */
async function claimantsIn(audit: Audit, cluster: RankedCluster, [primary, ...others]: PageRow[]): Promise<PageRow[]> {
  if (!namesItself(primary)) return [];
  const prescriptions = others.some(namesItself) ? await prescriptionsFor(audit, cluster) : [];
  const copies = prescriptions.filter(
    ({ page, kept, cause, cure }) =>
      kept === primary && namesItself(page) && cure !== 'rewrite' && (cause !== 'copy' || cure === 'redirect'),
  );
  return copies.map(({ page }) => page);
}
