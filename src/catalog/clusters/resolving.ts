import type { Mirrors } from '../../core/clusters/classes/mirrors.js';
import { namesOtherPageOfList } from '../../core/clusters/classes/pagination.js';
import { RESOLVERS, pointsAway, remainderOf, type Resolver } from '../../core/clusters/resolution.js';
import { classifiedIn, isAgainstTags, resolverOf } from './classification.js';
import type { Members, StoredMember } from './members.js';

/** Why a cluster needs no work, by all that the scope has learned; undefined if it does. The primary comes first. */
export async function resolversOf(
  members: Members,
  stored: StoredMember[],
  mirrors: Mirrors,
): Promise<Resolver[] | undefined> {
  const { scan } = members.scope;
  // A staging site is noindex throughout, which says nothing of what the live site will be.
  const heedsNoindex = scan === undefined || scan.progress.indexable > 0;
  const cluster = heedsNoindex ? stored : stored.map((page) => ({ ...page, noindex: false }));
  const remainder = remainderOf(cluster);
  const byUrl = new Map(cluster.map((page) => [page.url, page]));
  const hidesItems = (page: StoredMember): boolean =>
    !page.noindex && pointsAway(page) && namesOtherPageOfList(page, byUrl.get(page.canonical));
  if (remainder === undefined || cluster.some(hidesItems)) return undefined;
  const { pages, outside, by } = remainder;
  if (isAgainstTags(cluster) && (cluster[0].pin !== null || pages.length > 0)) return undefined;
  if (pages.length + outside.length <= 1)
    return outside.length === 0 || (await takesTheirPlace(members, outside[0], cluster, heedsNoindex)) ? by : undefined;
  const resolvers = new Set(by.filter((resolver) => resolver !== 'canonical' || outside.length < 2));
  if (cluster.some((page) => members.lacksContent(page))) resolvers.add('placeholder');
  for await (const one of classifiedIn(members, cluster, mirrors)) {
    const resolver = resolverOf(members, one);
    if (resolver === undefined) return undefined;
    resolvers.add(resolver);
  }
  return RESOLVERS.filter((resolver) => resolvers.has(resolver));
}

/** Search engines disregard a canonical that names a page which is gone, noindex or unrelated, such as the home page. */
async function takesTheirPlace(
  { reader, scope: { collection, scan } }: Members,
  url: string,
  cluster: StoredMember[],
  heedsNoindex: boolean,
): Promise<boolean> {
  if (scan !== undefined && (await reader.scans.url(scan.key, url))?.outcome === 'gone') return false;
  const target = (await reader.pageRows(await reader.pagesAt(collection.key, url))).at(0);
  if (target === undefined) return true;
  const keys = new Set(cluster.map(({ key }) => key));
  const isRelated =
    target.sampled || (await reader.pairsOf(collection.key, target.key)).some(({ other }) => keys.has(other));
  return isRelated && !(heedsNoindex && target.noindex);
}
