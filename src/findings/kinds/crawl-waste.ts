import { nameOf } from '../../catalog/clusters/choices.js';
import { namesOtherPageOfList } from '../../core/clusters/classes/pagination.js';
import { namesOwnSpelling } from '../../core/clusters/classes/spelling.js';
import { pointsAway } from '../../core/clusters/resolution.js';
import { shareOf } from '../../core/match/similarity.js';
import { siteOf } from '../../core/template/site.js';
import type { PageRow } from '../../store/pages.js';
import { counted } from '../../util/figures.js';
import { appendTo } from '../../util/lists.js';
import { walk } from '../../util/walk.js';
import { alternatesOf, competes, type Audit } from '../audit.js';
import type { FindingDraft } from '../draft.js';
import { named, shareInProse } from '../wording.js';

/** Googlebot looks at any address that it has heard of now and then. */
const STRAY_VISITS = 2;

/** In a short log, even so few count if they are this much of all. */
const TELLING_SHARE = 0.1;

interface Waste {
  page: PageRow;
  crawls: number;
}

/** One finding for each page with duplicates; and for each site, one for the scattered rest and one for tracking. */
export async function crawlWaste(audit: Audit): Promise<FindingDraft[]> {
  const all = await allCrawls(audit);
  if (all === 0) return [];
  const drafts: (FindingDraft | undefined)[] = [];
  const scattered = new Map<string | null, Waste[]>();
  for (const [original, wastes] of await wastesByOriginal(audit)) {
    const draft = draftOf(audit, wastes, all, ofOriginal(audit, original));
    if (draft !== undefined) drafts.push(draft);
    else for (const waste of wastes) appendTo(scattered, siteOf(waste.page.url), waste);
  }
  for (const [site, wastes] of scattered) drafts.push(draftOf(audit, wastes, all, ofScattered(site)));
  const variants = new Map<string | null, Waste[]>();
  for (const page of audit.pages) {
    const crawls = audit.statsOf(page).variantCrawls;
    if (crawls > 0) appendTo(variants, siteOf(page.url), { page, crawls });
  }
  for (const [site, wastes] of variants) drafts.push(draftOf(audit, wastes, all, ofVariants(site)));
  return drafts.flatMap((draft) => draft ?? []);
}

async function allCrawls({ reader: { traffic }, collection }: Audit): Promise<number> {
  let sum = 0;
  for await (const rows of walk(traffic.all.bind(traffic, collection), ({ url }) => url))
    for (const { crawls, variantCrawls } of rows) sum += crawls + variantCrawls;
  return sum;
}

async function wastesByOriginal(audit: Audit): Promise<Map<PageRow, Waste[]>> {
  const wastes = new Map<PageRow, Waste[]>();
  const alternates = new Map<PageRow, Set<string | null>>();
  for (const page of audit.pages) {
    const { crawls } = audit.statsOf(page);
    const original =
      crawls === 0 ? undefined : competes(page) ? advisedOriginalOf(audit, page) : originalOf(audit, page);
    if (original === undefined) continue;
    if (!alternates.has(original)) alternates.set(original, await alternatesOf(audit, original));
    if (!alternates.get(original)?.has(page.url)) appendTo(wastes, original, { page, crawls });
  }
  return wastes;
}

/** The page that a duplicate is to give way to. Visits to a page that stays are not wasted. */
function advisedOriginalOf(audit: Audit, { key }: PageRow): PageRow | undefined {
  const one = audit.toFix.get(key);
  return one !== undefined && ['spelling', 'copy', 'mirror'].includes(one.class)
    ? audit.rowsOf([one.of.key])[0]
    : undefined;
}

/** Of a page that does not compete. A sorted or filtered list that names the plain one is a duplicate whatever it shows. */
function originalOf(audit: Audit, page: PageRow): PageRow | undefined {
  const cluster = audit.clusterOf(page.key);
  if (cluster?.resolvedBy?.includes('accepted') || audit.members.isAccepted(page)) return undefined;
  if (cluster !== undefined && cluster.pages[0] !== page.key) return audit.rowsOf([cluster.pages[0]])[0];
  const { canonical } = page;
  const isView = canonical !== null && pointsAway(page) && namesOwnSpelling(page);
  const target = isView ? audit.pageAt(canonical) : undefined;
  return namesOtherPageOfList(page, target) ? undefined : target;
}

/** `visits` is the start of a sentence, and `pages` are those visited, the most visited first. */
type Wording = (visits: string, pages: PageRow[]) => FindingDraft;

function ofOriginal(audit: Audit, original: PageRow): Wording {
  const key = nameOf(original);
  return (visits, pages) => {
    const remedy = pages.some(competes)
      ? 'Follow the duplicate finding for these pages, and link only to the page to keep.'
      : 'Canonical and noindex do not stop the visits: take such addresses out of your sitemaps, and out of the links that visitors do not need.';
    const advice = `${visits} on duplicates of ${key}: ${named(pages)}. ${remedy}`;
    return { key, pages: [original, ...pages], advice, cluster: audit.clusterOf(original.key)?.id, original: key };
  };
}

function ofScattered(site: string | null): Wording {
  return (visits, pages) => {
    const advice = `${visits} on duplicates of different pages, one or two on each: ${named(pages)}. Look for the link or the sitemap that makes such addresses, and give the address of the page to keep there.`;
    return { key: `scattered ${site}`, pages, advice };
  };
}

function ofVariants(site: string | null): Wording {
  return (visits, pages) => {
    const advice = `${visits} on ${named(pages)} with tracking or session parameters. Take those out of the site's own links, sitemaps and feeds, and give each page a canonical link to its plain address.`;
    return { key: `parameters ${site}`, pages, advice, cause: 'parameters' };
  };
}

function draftOf(audit: Audit, wastes: Waste[], all: number, wording: Wording): FindingDraft | undefined {
  const wastedCrawls = wastes.reduce((sum, { crawls }) => sum + crawls, 0);
  if (wastedCrawls <= STRAY_VISITS && (wastedCrawls < STRAY_VISITS || wastedCrawls < TELLING_SHARE * all))
    return undefined;
  const pages = wastes.toSorted((a, b) => b.crawls - a.crawls).map(({ page }) => page);
  const visits = `Googlebot spent ${counted(wastedCrawls, 'visit')}, ${shareInProse(wastedCrawls / all)} of all,`;
  return {
    ...wording(visits, pages),
    wastedCrawls,
    crawlShare: shareOf(wastedCrawls, all),
    // As many pages as get this many visits on average.
    importance: (wastedCrawls / all) * audit.pages.length,
  };
}
