// The URLs that wait only for their turn, in the order in which the rounds will take them.
import type { Reader } from '../../store/store.js';
import type { StoredWatch } from '../../store/watches.js';
import { firstWhere } from '../../util/lists.js';
import { walk } from '../../util/walk.js';
import { isUnheld } from '../scan/lease.js';
import { usualThreshold } from './threshold.js';

export interface Queue {
  /** The URLs of the round under way, which are paid for. */
  inRound: Set<string>;
  /** How many fetches come before that of a URL, which has this priority once it is ready. */
  ahead(url: string, priority: number): number;
}

export async function queueOf(reader: Reader, watch: StoredWatch, now: number): Promise<Queue> {
  const inRound = await urlsInRound(reader, watch);
  const ready = await reader.watches.urgent(watch.collection, now, usualThreshold(watch.state), watch.state.urls);
  const waiting = ready.filter(({ url }) => !inRound.has(url));
  const places = new Map(waiting.map(({ url }, place) => [url, place]));
  return {
    inRound,
    ahead: (url, priority) => places.get(url) ?? firstWhere(waiting, (other) => other.priority < priority),
  };
}

async function urlsInRound({ scans }: Reader, { round }: StoredWatch): Promise<Set<string>> {
  const urls = new Set<string>();
  const scan = round === null ? undefined : await scans.get(round);
  if (scan?.progress.phase !== 'fetching' || isUnheld(scan)) return urls;
  for await (const rows of walk(scans.urls.bind(scans, scan.key), ({ url }) => url))
    for (const { url, foundIn } of rows) if (foundIn === null) urls.add(url);
  return urls;
}
