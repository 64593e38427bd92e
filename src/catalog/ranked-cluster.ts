// A cluster with its primary, its traffic and whether it is resolved.
import { md5 } from '../fingerprint/md5.js';
import { primaryOf, reasonFor, type Ground } from '../match/primary.js';
import type { Resolver } from '../match/resolution.js';
import { pace } from '../store/pace.js';
import type { PageRow, Reader } from '../store/store.js';
import { byCodePoint } from '../text/strings.js';
import { Choices, nameOf } from './choices.js';
import type { Importance } from './importance.js';
import { resolversOf } from './resolving.js';
import type { Scope } from './scope.js';

export interface RankedCluster {
  id: string;
  /** The keys of its pages, the primary first and the others by their ids. */
  pages: number[];
  /** The primary's URL, else its id. */
  name: string;
  views: number;
  linkRank: number;
  primaryBy: Ground;
  reason: string;
  isPinned: boolean;
  /** Undefined if it is not resolved. */
  resolvedBy: Resolver[] | undefined;
  /** The other URLs that its canonicals name, and the keys of the pages there. Whether it is resolved rests on them. */
  targets: readonly (string | number)[];
}

export interface Ranking {
  /** The largest first. */
  clusters: RankedCluster[];
  resolvedClusters: number;
  sampledPages: number;
}

const NO_TARGETS: RankedCluster['targets'] = [];

export const isResolved = ({ resolvedBy }: RankedCluster): boolean => resolvedBy !== undefined;

export const largestFirst = (a: RankedCluster, b: RankedCluster): number =>
  b.pages.length - a.pages.length || (a.id < b.id ? -1 : Number(a.id > b.id));

export async function rankGroups(
  reader: Reader,
  { collection: { key: collection }, scan }: Scope,
  groups: number[][],
  importance: Importance | undefined,
): Promise<RankedCluster[]> {
  if (groups.length === 0) return [];
  const choices = await Choices.of(reader, collection);
  const clusters: RankedCluster[] = [];
  for (const group of groups) {
    const rows = (await reader.pageRows(group)).sort((a, b) => byCodePoint(a.id, b.id));
    const contenders = rows.map((row) => {
      const { views = row.views, linkRank = 0 } = importance?.standingOf(row) ?? {};
      return { ...row, views, linkRank, pin: choices.pinOf(row) };
    });
    const { page, ground } = primaryOf(contenders);
    clusters.push({
      // From the least id of its pages, so that the same pages give the same cluster id in any database.
      id: md5(rows[0].id).slice(0, 16),
      pages: [page.key, ...rows.flatMap(({ key }) => (key === page.key ? [] : key))],
      name: nameOf(page),
      views: contenders.reduce((sum, { views }) => sum + (views ?? 0), 0),
      linkRank: contenders.reduce((sum, { linkRank }) => sum + linkRank, 0),
      primaryBy: ground,
      reason: reasonFor(page, ground),
      isPinned: page.pin !== null,
      resolvedBy: choices.accepts(rows) ? ['accepted'] : await resolversOf(reader, collection, rows, scan),
      targets: await targetsOf(reader, collection, rows),
    });
    await pace();
  }
  return clusters;
}

async function targetsOf(reader: Reader, collection: number, rows: PageRow[]): Promise<RankedCluster['targets']> {
  const urls = new Set(rows.flatMap(({ canonical }) => canonical ?? []));
  for (const { url } of rows) urls.delete(url ?? '');
  if (urls.size === 0) return NO_TARGETS;
  const targets: (string | number)[] = [];
  for (const url of urls) targets.push(url, ...(await reader.pagesAt(collection, url)));
  return targets;
}
