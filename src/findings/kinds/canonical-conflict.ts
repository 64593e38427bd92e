import { nameOf } from '../../catalog/clusters/choices.js';
import { MOST_LISTED, type Conflict } from '../../contract/findings.js';
import { editionOf } from '../../core/clusters/classes/edition.js';
import { namesOtherPageOfList } from '../../core/clusters/classes/pagination.js';
import { namesOwnSpelling } from '../../core/clusters/classes/spelling.js';
import { subjectOf } from '../../core/clusters/classes/subject.js';
import { pointsAway } from '../../core/clusters/resolution.js';
import { SIMILARITY_FLOOR } from '../../core/match/similarity.js';
import { ENOUGH_WORDS } from '../../core/match/verdict.js';
import { looksLikeProduct, siteOf } from '../../core/template/site.js';
import type { PageRow } from '../../store/pages.js';
import { counted } from '../../util/figures.js';
import { intersection } from '../../util/lists.js';
import { byCodePoint } from '../../util/strings.js';
import { competes, primaryKeyOf, type Audit } from '../audit.js';
import { byCause } from '../causes.js';
import type { FindingDraft } from '../draft.js';
import { disagrees } from '../duplicates.js';
import { named } from '../wording.js';

/** A longer loop is reported as chains. */
const MOST_HOPS = 10;

/** The share of an average page's importance that is link rank, where there is traffic. */
const LEAST_AT_STAKE = 0.1;

interface Fault {
  conflict: Conflict;
  canonicals: string[];
}

type Faulty = Fault & { page: PageRow };

/** `target` is what the pages name, and `end` is where that leads. For many targets, both are examples. */
const ADVICE: Record<Conflict, (pages: string, target: string, end: string) => string> = {
  several: (pages) =>
    `Search engines may ignore all the canonical links of ${pages}, which name different URLs. Keep one; a theme and a plugin often add one each.`,
  body: (pages) =>
    `The canonical link of ${pages} stands in the body, where search engines ignore it. Move it into the head, above any element that does not belong there.`,
  script: (pages, target) =>
    `The HTML of ${pages} names ${target} as canonical, and a script then changes that. Search engines may take either. Put the right one in the HTML, or none at all.`,
  loop: (pages) => `The canonical links of ${pages} lead in a loop. Choose one page, and make all name it, itself too.`,
  chain: (pages, target, end) =>
    `The canonical of ${pages} is ${target}, which names another page in turn. Name ${end} directly.`,
  gone: (pages, target) =>
    `The canonical of ${pages} is ${target}, which is gone. Name the page itself, or a live page with the same text.`,
  redirects: (pages, target, end) => `The canonical of ${pages} is ${target}, which redirects. Name ${end} instead.`,
  noindex: (pages, target) =>
    `The canonical of ${pages} is ${target}, which is noindex, so both may leave search results. Remove the noindex, or name the page itself.`,
  unrelated: (pages, target) => `The canonical of ${pages} is ${target}, which has another text. Name the page itself.`,
  pagination: (pages, target) =>
    `The canonical of ${pages} is ${target}, another page of the same list, so search engines may miss what only the later pages link to. Make each page name itself.`,
  sister: (pages, target) =>
    `The canonical of ${pages} is ${target}, which has the same wording but another subject. Make each page name itself, or it will not be found for its own.`,
  kept: (pages, target) =>
    `The canonical of ${pages} is ${target}, though it is itself the page to keep. Make it name itself, or pin another page.`,
  unlisted: (pages, target) =>
    `The sitemap or the scanned folder has ${pages}, but not the canonical ${target}. If that is the right address, list it instead; else name the page itself. A scan that follows links tells whether it exists.`,
  disagreement: (pages, target, end) =>
    `The canonical of ${pages} is ${target}, but a duplicate stands for ${end}. Choose one, and make both name it.`,
};

export async function canonicalConflicts(audit: Audit): Promise<FindingDraft[]> {
  const faults: Faulty[] = [];
  const several = await audit.known.some(readSeveral, audit.pages, audit);
  for (const page of audit.pages) {
    const { bodyCanonical, rawCanonical } = page.markup;
    if (!pointsAway(page) && !several.has(page.key) && (bodyCanonical ?? rawCanonical) === undefined) continue;
    const isJudged = !page.noindex && !audit.lacksContent(page) && audit.toFix.get(page.key)?.cause !== 'staging';
    const fault = isJudged
      ? ((await faultOf(audit, page, several.get(page.key))) ?? faultInCluster(audit, page))
      : undefined;
    if (fault !== undefined) faults.push({ ...fault, page });
  }
  noteUnread(audit, new Set(faults.map(({ page }) => page)));
  return byCause(audit, faults, {
    causeOf: ({ conflict, page }) => `${conflict} ${siteOf(page.url)}`,
    targetOf: ({ conflict, canonicals }) =>
      `${conflict} ${['unlisted', 'body'].includes(conflict) ? '' : canonicals.join(' ')}`,
  }).map(([key, groups]) => ({ key, ...described(audit, groups) }));
}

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
  return pages.reduce((sum, page) => sum + Math.max(least(page), audit.statsOf(page).importance), 0);
}

function described(audit: Audit, groups: Faulty[][]): Omit<FindingDraft, 'key'> {
  const [faults, [{ conflict, canonicals }]] = [groups.flat(), groups[0]];
  const pages = faults.map(({ page }) => page);
  const advice = ADVICE[conflict](named(groups[0].map(({ page }) => page)), canonicals[0], canonicals[1]);
  const more = faults.length - groups[0].length;
  return {
    pages,
    advice:
      more === 0
        ? advice
        : `${advice} The same holds for ${counted(more, 'more page')}, so look for the cause in a template.`,
    importance: importanceOf(audit, pages),
    conflict,
    canonicals: [...new Set(faults.flatMap((fault) => fault.canonicals))].slice(0, MOST_LISTED),
    pairs: faults.map(({ page, canonicals: [first] }) => ({ url: nameOf(page), of: page.canonical ?? first })),
  };
}

/** The canonicals of the pages whose links name different ones. */
async function readSeveral(pages: PageRow[], { reader }: Audit): Promise<Map<number, string[]>> {
  const several = new Map<number, string[]>();
  for (const { key, canonical } of pages) {
    const canonicals = canonical === null ? ((await reader.sites.references(key))?.canonicals ?? []) : [];
    if (canonicals.length > 1) several.set(key, canonicals);
  }
  return several;
}

async function faultOf(audit: Audit, page: PageRow, several: string[] | undefined): Promise<Fault | undefined> {
  const { canonical, markup } = page;
  if (markup.rawCanonical !== undefined && several === undefined)
    return { conflict: 'script', canonicals: [markup.rawCanonical] };
  if (canonical === null) {
    if (several !== undefined) return { conflict: 'several', canonicals: several };
    return markup.bodyCanonical === undefined ? undefined : { conflict: 'body', canonicals: [markup.bodyCanonical] };
  }
  if (!pointsAway(page)) return undefined;
  const target = audit.pageAt(canonical);
  if (namesOtherPageOfList(page, target)) return { conflict: 'pagination', canonicals: [canonical] };
  if (target === undefined) return faultOfAddress(audit, page, canonical);
  if (target.noindex) return { conflict: 'noindex', canonicals: [canonical] };
  const fault = faultOnward(audit, page, canonical);
  if (fault !== undefined) return fault;
  if (!(await areRelated(audit, page, target))) return { conflict: 'unrelated', canonicals: [canonical] };
  return (await namesSister(audit, page, target)) ? { conflict: 'sister', canonicals: [canonical] } : undefined;
}

/** A page that was cloned keeps its canonical. A shop's filters and products may name another on purpose. */
async function namesSister(audit: Audit, page: PageRow, target: PageRow): Promise<boolean> {
  const [url, other] = [nameOf(page), nameOf(target)];
  if (page.url === null || page.title === target.title || audit.members.isAccepted(page)) return false;
  if (namesOwnSpelling(page) || looksLikeProduct(url) || editionOf(url).key === editionOf(other).key) return false;
  if (siteOf(url) !== siteOf(other) || primaryKeyOf(audit, page.key) !== primaryKeyOf(audit, target.key)) return false;
  const [a, b] = await audit.members.of([page, target]);
  return (await subjectOf(a, b)) === 'other';
}

/** A canonical that is sound in itself may go against the page to keep. */
function faultInCluster(audit: Audit, page: PageRow): Fault | undefined {
  const { key, canonical } = page;
  const [cluster, one] = [audit.clusterOf(key), audit.toFix.get(key)];
  if (canonical === null || !pointsAway(page) || cluster === undefined || cluster.resolvedBy !== undefined)
    return undefined;
  if (cluster.pages[0] === key && (cluster.primaryBy === 'pinned' || audit.rowsOf(cluster.pages).some(competes)))
    return { conflict: 'kept', canonicals: [canonical] };
  return one !== undefined && disagrees(one)
    ? { conflict: 'disagreement', canonicals: [canonical, one.of.canonical ?? nameOf(one.of)] }
    : undefined;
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
  if (page.words < ENOUGH_WORDS || namesOwnSpelling(page)) return true;
  const { reader, texts, collection } = audit;
  if ((await reader.pairsOf(collection, page.key)).some(({ other }) => other === target.key)) return true;
  const { shingles } = (await texts.counted(reader, page)).counted.searched;
  const shared = intersection(shingles, (await texts.of(reader, target)).all.shingles);
  return shared.length >= SIMILARITY_FLOOR * shingles.length;
}
