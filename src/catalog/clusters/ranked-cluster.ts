// A cluster with its primary, its traffic and whether it is resolved.
import { votesIn, type Mirrors, type Vote } from '../../core/clusters/classes/mirrors.js';
import { tailOf } from '../../core/clusters/classes/roots.js';
import { primaryOf, reasonFor, type Ground } from '../../core/clusters/primary.js';
import type { Resolver } from '../../core/clusters/resolution.js';
import { md5 } from '../../core/fingerprint/md5.js';
import type { PageRow } from '../../store/pages.js';
import type { Reader } from '../../store/store.js';
import { byCodePoint } from '../../util/strings.js';
import { nameOf } from './choices.js';
import type { Members } from './members.js';
import { resolversOf } from './resolving.js';

export interface RankedCluster {
  id: string;
  /** Changes when a page joins or leaves. */
  version: string;
  /** The keys of its pages, the primary first and the others by their ids. */
  pages: number[];
  /** The primary's URL, else its id. */
  name: string;
  views: number;
  linkRank: number;
  primaryBy: Ground;
  reason: string;
  /** Undefined if it is not resolved. */
  resolvedBy: Resolver[] | undefined;
  /** The other URLs that its canonicals name, and the keys of the pages there. Whether it is resolved rests on them. */
  targets: readonly (string | number)[];
  votes: Vote[];
}

export interface Ranking {
  /** The largest first. */
  clusters: RankedCluster[];
  mirrors: Mirrors;
  resolvedClusters: number;
  sampledPages: number;
}

const NO_VOTES: Vote[] = [];
const NO_TARGETS: RankedCluster['targets'] = [];

export const isResolved = ({ resolvedBy }: RankedCluster): boolean => resolvedBy !== undefined;

export const largestFirst = (a: RankedCluster, b: RankedCluster): number =>
  b.pages.length - a.pages.length || (a.id < b.id ? -1 : Number(a.id > b.id));

const rowsById = async (reader: Reader, keys: number[]): Promise<PageRow[]> =>
  (await reader.pageRows(keys)).sort((a, b) => byCodePoint(a.id, b.id));

/** What each group says of the hosts and folders that repeat each other. */
export async function votesOf(members: Members, groups: number[][]): Promise<Vote[][]> {
  const votes: Vote[][] = [];
  for (const group of groups) {
    const rows = await rowsById(members.reader, group);
    const tails = new Set(rows.map(({ id, url }) => (url === null ? id : tailOf(url))));
    votes.push(tails.size === rows.length ? NO_VOTES : votesIn(await members.of(rows)));
  }
  return votes;
}

export async function rankGroups(
  members: Members,
  groups: number[][],
  votes: Vote[][],
  mirrors: Mirrors,
): Promise<RankedCluster[]> {
  const { reader, scope, choices } = members;
  const clusters: RankedCluster[] = [];
  for (const [i, group] of groups.entries()) {
    const rows = await rowsById(reader, group);
    const pages = await members.of(rows, mirrors);
    const { page, ground } = primaryOf(pages);
    const ordered = [page, ...pages.filter((other) => other !== page)];
    clusters.push({
      // From the least id of its pages, so that the same pages give the same cluster id in any database.
      id: md5(rows[0].id).slice(0, 16),
      version: md5(JSON.stringify(rows.map(({ id }) => id))).slice(0, 16),
      pages: ordered.map(({ key }) => key),
      name: nameOf(page),
      views: pages.reduce((sum, { views }) => sum + (views ?? 0), 0),
      linkRank: pages.reduce((sum, { linkRank }) => sum + linkRank, 0),
      primaryBy: ground,
      reason: reasonFor(page, ground),
      resolvedBy: choices.accepts(rows) ? ['accepted'] : await resolversOf(members, ordered, mirrors),
      targets: await targetsOf(reader, scope.collection.key, rows),
      votes: votes[i],
    });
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
