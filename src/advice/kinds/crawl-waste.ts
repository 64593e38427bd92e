import type { RankedCluster } from '../../catalog/clustering.js';
import { pace } from '../../catalog/pace.js';
import { walk } from '../../catalog/walk.js';
import { shareOf } from '../../match/similarity.js';
import { siteOf } from '../../match/site.js';
import type { PageRow } from '../../store/store.js';
import { appendTo } from '../../text/lists.js';
import { alternatesOf, nameOf, type Audit } from '../audit.js';
import type { Draft } from '../draft.js';
import { counted, named, percent } from '../wording.js';

/** Googlebot looks at any address that it has heard of now and then. */
const STRAY_VISITS = 2;

interface Waste {
  page: PageRow;
  crawls: number;
}

/** One finding for each cluster, and one for each site's tracking parameters. */
export async function crawlWaste(audit: Audit): Promise<Draft[]> {
  const all = await allCrawls(audit);
  if (all === 0) return [];
  const drafts: (Draft | undefined)[] = [];
  for (const cluster of audit.clusters) drafts.push(await ofCluster(audit, cluster, all));
  const variants = new Map<string | null, Waste[]>();
  for (const page of audit.pages) {
    const crawls = audit.standingOf(page).variantCrawls;
    if (crawls > 0) appendTo(variants, siteOf(page.url), { page, crawls });
    await pace();
  }
  for (const [site, wastes] of variants) drafts.push(ofVariants(audit, site, wastes, all));
  return drafts.flatMap((draft) => draft ?? []);
}

async function allCrawls({ reader: { traffic }, collection }: Audit): Promise<number> {
  let sum = 0;
  for await (const rows of walk(traffic.all.bind(traffic, collection), ({ url }) => url))
    for (const { crawls, variantCrawls } of rows) sum += crawls + variantCrawls;
  return sum;
}

async function ofCluster(audit: Audit, cluster: RankedCluster, all: number): Promise<Draft | undefined> {
  if (cluster.resolvedBy?.includes('accepted')) return undefined;
  const [primary, ...others] = audit.rowsOf(cluster.pages);
  const alternates = await alternatesOf(audit, primary);
  await pace();
  const copies = others.filter(({ url }) => !alternates.has(url));
  const wastes = copies.map((page) => ({ page, crawls: audit.standingOf(page).crawls }));
  const tally = tallied(audit, wastes, all);
  if (tally === undefined) return undefined;
  const { pages, visits, ...figures } = tally;
  const remedy =
    cluster.resolvedBy === undefined
      ? 'Cure the duplicate, and link only to the page to keep.'
      : 'Canonical and noindex do not stop the visits: take such addresses out of your links and sitemaps, or redirect them.';
  const advice = `${visits} on duplicates of ${nameOf(primary)}: ${named(pages)}. ${remedy}`;
  return { key: nameOf(primary), pages: [primary, ...pages], advice, cluster: cluster.id, ...figures };
}

function ofVariants(audit: Audit, site: string | null, wastes: Waste[], all: number): Draft | undefined {
  const tally = tallied(audit, wastes, all);
  if (tally === undefined) return undefined;
  const { pages, visits, ...figures } = tally;
  const advice = `${visits} on ${named(pages)} with tracking or session parameters. Take those out of the site's own links, sitemaps and feeds, and give each page a canonical link to its plain address.`;
  return { key: `parameters ${site}`, pages, advice, cause: 'parameters', ...figures };
}

type Tally = Pick<Draft, 'pages' | 'wastedCrawls' | 'crawlShare' | 'importance'> & { visits: string };

function tallied(audit: Audit, wastes: Waste[], all: number): Tally | undefined {
  const wastedCrawls = wastes.reduce((sum, { crawls }) => sum + crawls, 0);
  if (wastedCrawls <= STRAY_VISITS) return undefined;
  const visited = wastes.filter(({ crawls }) => crawls > 0).sort((a, b) => b.crawls - a.crawls);
  return {
    pages: visited.map(({ page }) => page),
    visits: `Googlebot spent ${counted(wastedCrawls, 'visit')}, ${percent(wastedCrawls / all)} of all,`,
    wastedCrawls,
    crawlShare: shareOf(wastedCrawls, all),
    // As many pages as get this many visits on average.
    importance: (wastedCrawls / all) * audit.pages.length,
  };
}
