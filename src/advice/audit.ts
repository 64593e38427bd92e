import type { Catalog } from '../catalog/catalog.js';
import type { RankedCluster } from '../catalog/ranked-cluster.js';
import type { Standing } from '../catalog/importance.js';
import { LINKS_OF_INDEX } from '../match/verdict.js';
import { pace } from '../store/pace.js';
import type { Scope } from '../catalog/scope.js';
import { surveyOf, type Survey } from '../catalog/survey.js';
import type { TextCache } from '../catalog/text-cache.js';
import type { Settings } from '../contract/settings.js';
import { pointsAway } from '../match/resolution.js';
import { looksLikeList } from '../match/site.js';
import type { PageRow, Reader } from '../store/store.js';

/** What every kind of finding is drawn from: one snapshot of a collection. */
export interface Audit extends Survey {
  reader: Reader;
  texts: TextCache;
  collection: number;
  method: Settings['method'];
  threshold: number;
  /** Whether any page has views. */
  hasTraffic: boolean;
  clusters: RankedCluster[];
  clusterOf(page: number): RankedCluster | undefined;
  /** In the order of the keys. */
  rowsOf(keys: number[]): PageRow[];
  /** What could not be judged. The kinds add to it. */
  notes: string[];
}

export async function auditOf(catalog: Catalog, reader: Reader, scope: Scope): Promise<Audit> {
  const { collection, settings } = scope;
  const survey = await surveyOf(catalog, reader, scope);
  const { clusters } = await catalog.clusters.of(reader, scope);
  const rows = new Map(survey.pages.map((page) => [page.key, page]));
  const byPage = new Map<number, RankedCluster>();
  for (const cluster of clusters) for (const page of cluster.pages) byPage.set(page, cluster);
  // One finding may rank and sum every page, with no pause.
  const standings = new Map<object, Standing>();
  for (const page of survey.pages) {
    standings.set(page, survey.standingOf(page));
    await pace();
  }
  return {
    ...survey,
    standingOf: (page) => standings.get(page) ?? survey.standingOf(page),
    reader,
    texts: catalog.texts,
    collection: collection.key,
    method: settings.method,
    threshold: settings.threshold,
    hasTraffic: [...standings.values()].some(({ views }) => views > 0),
    clusters,
    clusterOf: (page) => byPage.get(page),
    rowsOf: (keys) => keys.flatMap((key) => rows.get(key) ?? []),
    notes: [],
  };
}

/** Whether a page asks to be in search results under its own address. */
export const competes = (page: PageRow): boolean => !page.noindex && !pointsAway(page);

/** The page that stands for a page and its duplicates. */
export const primaryKeyOf = (audit: Audit, page: number): number => audit.clusterOf(page)?.pages[0] ?? page;

/** Whether it is a duplicate with advice of its own, which other advice would contradict. */
export function awaitsCure(audit: Audit, { key }: PageRow): boolean {
  const cluster = audit.clusterOf(key);
  return cluster !== undefined && cluster.resolvedBy === undefined && cluster.pages[0] !== key;
}

export async function isList({ reader }: Audit, { key, url }: PageRow): Promise<boolean> {
  return (url !== null && looksLikeList(url)) || (await reader.analysis(key)).linkShare > LINKS_OF_INDEX;
}

/** The other pages that a page names as its language versions. A copy repeats its original's tags, but is not among them. */
export async function alternatesOf({ reader }: Audit, { key, url }: PageRow): Promise<Set<string | null>> {
  const named = new Set<string | null>((await reader.hreflang(key)).map((alternate) => alternate.url));
  named.delete(url);
  return named;
}

export function mostImportantFirst(audit: Audit, pages: PageRow[]): PageRow[] {
  return pages
    .map((page) => ({ page, standing: audit.standingOf(page) }))
    .sort(({ standing: a }, { standing: b }) => b.importance - a.importance || b.views - a.views)
    .map(({ page }) => page);
}
