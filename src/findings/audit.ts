import type { Catalog } from '../catalog/catalog.js';
import { classifiedIn, resolverOf, type Classified } from '../catalog/clusters/classification.js';
import { Members } from '../catalog/clusters/members.js';
import type { RankedCluster } from '../catalog/clusters/ranked-cluster.js';
import type { Scope } from '../catalog/clusters/scope.js';
import { withSnapshot, type ScopeSnapshot } from '../catalog/clusters/snapshot.js';
import type { Importance } from '../catalog/importance/importance.js';
import type { TextCache } from '../catalog/text-cache.js';
import type { Cause, FindingKind } from '../contract/findings.js';
import type { Mirrors } from '../core/clusters/classes/mirrors.js';
import { pointsAway } from '../core/clusters/resolution.js';
import { LINKS_OF_INDEX } from '../core/match/verdict.js';
import { looksLikeList } from '../core/template/site.js';
import type { PageRow } from '../store/pages.js';
import type { Reader } from '../store/store.js';

/** What every kind of finding is drawn from: one snapshot of a collection. */
export interface Audit extends ScopeSnapshot {
  reader: Reader;
  texts: TextCache;
  collection: number;
  members: Members;
  /** Whether any page has views. */
  hasTraffic: boolean;
  clusters: RankedCluster[];
  clusterOf(page: number): RankedCluster | undefined;
  /** The duplicates that need something done, by their keys. */
  toFix: Map<number, Classified>;
  lacksContent: (page: PageRow) => boolean;
  /** What could not be judged. The kinds add to it. */
  notes: string[];
  /** The kinds and causes that were not looked for in full, so that their absence proves nothing. */
  unjudged: (FindingKind | Cause)[];
}

/** `use` must keep nothing of the audit but its rows, as a later call changes it. */
export const withAudit = <Result>(
  catalog: Catalog,
  reader: Reader,
  scope: Scope,
  use: (audit: Audit) => Promise<Result> | Result,
): Promise<Result> =>
  withSnapshot(catalog, reader, scope, async (snapshot) => use(await auditOf(catalog, reader, scope, snapshot)));

async function auditOf(catalog: Catalog, reader: Reader, scope: Scope, snapshot: ScopeSnapshot): Promise<Audit> {
  const { collection } = scope;
  const { clusters, mirrors } = await catalog.clusters.of(reader, scope);
  const byPage = new Map<number, RankedCluster>();
  for (const cluster of clusters) for (const page of cluster.pages) byPage.set(page, cluster);
  const hasImportance = await reader.sites.hasImportance(collection.key);
  const members = await Members.in(reader, catalog.texts, scope, hasImportance ? snapshot.importance : undefined);
  const toFix = new Map<number, Classified>();
  for (const cluster of clusters.filter(({ resolvedBy }) => resolvedBy === undefined))
    for (const one of await unresolvedIn(cluster, snapshot, members, mirrors)) toFix.set(one.page.key, one);
  return {
    ...snapshot,
    reader,
    texts: catalog.texts,
    collection: collection.key,
    members,
    hasTraffic: snapshot.pages.some((page) => snapshot.statsOf(page).views > 0),
    clusters,
    clusterOf: (page) => byPage.get(page),
    toFix,
    lacksContent: snapshot.known.each(lacksContent, members),
    notes: [],
    unjudged: [],
  };
}

const lacksContent = (page: PageRow, members: Members): boolean => members.lacksContent(page);

/** A change to any of a cluster's pages makes it another object, and new addresses or links another importance. */
const classified = new WeakMap<Importance, WeakMap<RankedCluster, Classified[]>>();

async function unresolvedIn(
  cluster: RankedCluster,
  { importance, rowsOf }: ScopeSnapshot,
  members: Members,
  mirrors: Mirrors,
): Promise<Classified[]> {
  const known = classified.get(importance) ?? new WeakMap<RankedCluster, Classified[]>();
  classified.set(importance, known);
  const toFix = known.get(cluster) ?? [];
  if (known.has(cluster)) {
    for (const { page, of } of toFix) for (const member of [page, of]) members.adopt(member);
    return toFix;
  }
  for await (const one of classifiedIn(members, await members.of(rowsOf(cluster.pages), mirrors), mirrors))
    if (resolverOf(members, one) === undefined) toFix.push(one);
  known.set(cluster, toFix);
  return toFix;
}

/** Whether a page asks to be in search results under its own address. */
export const competes = (page: PageRow): boolean => !page.noindex && !pointsAway(page);

/** The page that stands for a page and its duplicates. */
export const primaryKeyOf = (audit: Audit, page: number): number => audit.clusterOf(page)?.pages[0] ?? page;

/** Whether a page is judged by itself: it competes, was really read, and has no advice as a duplicate. */
export const isJudged = ({ lacksContent, toFix }: Audit, page: PageRow): boolean =>
  competes(page) && !lacksContent(page) && !toFix.has(page.key);

export async function isList({ reader }: Audit, { key, url }: PageRow): Promise<boolean> {
  return (url !== null && looksLikeList(url)) || (await reader.analysis(key)).linkShare > LINKS_OF_INDEX;
}

/** The other pages that a page names as its language versions. */
export async function alternatesOf({ reader, collection }: Audit, { key, url }: PageRow): Promise<Set<string | null>> {
  const declared = (await reader.sites.alternates(collection, [key])).get(key) ?? [];
  return new Set(declared.flatMap((alternate) => (alternate.url === url ? [] : alternate.url)));
}

/** A page that was sent as text, or as a CMS's fragment, says nothing of its tags. */
export async function hasHead({ reader }: Audit, { key }: PageRow): Promise<boolean> {
  const { stated, html } = await reader.source(key);
  return html === undefined ? stated.format === 'html' : /<(?:html|head|title)[\s>]/i.test(html);
}

export function mostImportantFirst<Page extends PageRow>(audit: Audit, pages: Page[]): Page[] {
  return pages
    .map((page) => ({ page, stats: audit.statsOf(page) }))
    .sort(({ stats: a }, { stats: b }) => b.importance - a.importance || b.views - a.views)
    .map(({ page }) => page);
}
