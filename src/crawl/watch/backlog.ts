// Lists a collection's URLs by priority: those of its watch, and the stored pages that no watch covers.
import type { Catalog } from '../../catalog/catalog.js';
import { existingCollection } from '../../catalog/collections.js';
import { Importance, type PageStats } from '../../catalog/importance/importance.js';
import { keyAfter, listed, type Paging } from '../../catalog/paging.js';
import { Problem } from '../../contract/problem.js';
import type { BacklogList, BacklogUrl } from '../../contract/watch.js';
import type { Reader } from '../../store/store.js';
import type { BacklogEntry, StoredWatch } from '../../store/watches.js';
import { iso } from '../../util/time.js';
import { walk } from '../../util/walk.js';
import { newEntry } from './entries.js';
import { statedViews } from './planning.js';
import { priorityAt, scheduled, weightOf } from './priority.js';
import { queueOf, type Queue } from './queue.js';
import { UNWATCHED, waitOf } from './waits.js';

const URLS_AT_ONCE = 1000;

/** The terms under which a page without a watch is given the tier that it would start in. */
const NO_WATCH = { dailyBudget: 1, state: { price: 0, urls: 0, lastmodTrust: 0 } };

interface Place {
  url: string;
  priority: number;
}

const byPriority = (a: Place, b: Place): number =>
  b.priority - a.priority || (a.url < b.url ? -1 : Number(a.url > b.url));

type QueuedWatch = StoredWatch & { queue: Queue };

/** The backlog at one moment. Priorities follow the newest traffic and links, which the next plan will too. */
class Backlog {
  readonly #collection: number;
  readonly #watch: QueuedWatch | undefined;
  readonly #importance: Importance;
  readonly #views: Map<string, number | null>;
  readonly #now: number;

  private constructor(
    collection: number,
    watch: QueuedWatch | undefined,
    importance: Importance,
    views: Map<string, number | null>,
    now: number,
  ) {
    this.#collection = collection;
    this.#watch = watch;
    this.#importance = importance;
    this.#views = views;
    this.#now = now;
  }

  static async of(
    { graphs }: Catalog,
    reader: Reader,
    name: string,
    now: number,
    only: string | undefined,
  ): Promise<Backlog> {
    const collection = await existingCollection(reader, name);
    const { key } = collection;
    const importance = await Importance.of(reader, graphs, collection);
    const watch = await reader.watches.of(key);
    const queued = watch && { ...watch, queue: await queueOf(reader, watch, now) };
    return new Backlog(key, queued, importance, await statedViews(reader, key, only), now);
  }

  async order({ watches }: Reader, only: string | undefined): Promise<Place[]> {
    const priorities = new Map<string, number>();
    const add = (entry: BacklogEntry): unknown => priorities.set(entry.url, priorityAt(this.#live(entry), this.#now));
    if (only === undefined) {
      for await (const entries of walk(watches.entries.bind(watches, this.#collection), ({ url }) => url))
        entries.forEach(add);
    } else {
      const entry = await watches.entry(this.#collection, only);
      if (entry !== undefined) add(entry);
    }
    for (const url of this.#views.keys()) {
      if (priorities.has(url)) continue;
      add(this.#unwatched(url));
    }
    return Array.from(priorities, ([url, priority]) => ({ url, priority })).sort(byPriority);
  }

  async rows(reader: Reader, places: Place[]): Promise<BacklogUrl[]> {
    const rows: BacklogUrl[] = [];
    for (const place of places) rows.push(await this.#row(reader, place));
    return rows;
  }

  async #row({ watches, scans }: Reader, { url, priority }: Place): Promise<BacklogUrl> {
    const entry = await watches.entry(this.#collection, url);
    const live = this.#live(entry ?? this.#unwatched(url));
    const { linkRank, views, viewsAtMost, clicks, impressions, crawls, variantCrawls, inlinks } = this.#statsOf(url);
    const { nextFetchAt, ...wait } =
      entry && this.#watch ? waitOf(live, this.#watch, this.#watch.queue, this.#now) : UNWATCHED;
    const hasAnswered = entry !== undefined && entry.outcome !== 'pending' && entry.failures === 0;
    const fetchedAt = hasAnswered ? entry.since : (await scans.fetchRecord(this.#collection, url))?.fetchedAt;
    return {
      ...{ url, priority, linkRank, views, viewsAtMost, tier: live.tier, nextFetchAt, ...wait, clicks, impressions },
      ctr: clicks !== null && impressions ? clicks / impressions : null,
      googlebotVisits: crawls + variantCrawls,
      inlinks,
      outcome: live.outcome,
      fetchedAt: fetchedAt === undefined ? null : iso(fetchedAt),
    };
  }

  #statsOf(url: string): PageStats {
    return this.#importance.statsOf({ url, views: this.#views.get(url) ?? null });
  }

  #live(entry: BacklogEntry): BacklogEntry {
    return scheduled({ ...entry, importance: weightOf(this.#statsOf(entry.url)) }, this.#watch ?? NO_WATCH);
  }

  #unwatched(url: string): BacklogEntry {
    return newEntry({ url, via: 'earlierScan', depth: 0, lastmod: null }, this.#now, this.#now);
  }
}

/** Priorities rise as time passes, so a cursor holds the moment at which its list began. */
function cursorOf(paging: Paging, now: number): { at: number; after: Place | undefined } {
  const key = keyAfter(paging);
  if (key === '') return { at: now, after: undefined };
  const [at, priority, url] = key.split(' ');
  if (url === undefined || !(Number(at) > 0 && Number(at) < 2 * now) || !Number.isFinite(Number(priority)))
    throw new Problem('invalid_request', 'cursor: must be the `next` of this list');
  return { at: Number(at), after: { url, priority: Number(priority) } };
}

export function listBacklog(
  catalog: Catalog,
  name: string,
  now: number,
  options: Paging & { url?: string },
): Promise<BacklogList> {
  const { at, after } = cursorOf(options, now);
  return catalog.store.read(async (reader) => {
    const backlog = await Backlog.of(catalog, reader, name, at, options.url);
    const order = await backlog.order(reader, options.url);
    const following = after === undefined ? order : order.filter((place) => byPriority(place, after) > 0);
    const { items, next } = listed(following, options, ({ url, priority }) => `${at} ${priority} ${url}`);
    return { items: await backlog.rows(reader, items), next, total: order.length };
  });
}

/** Every URL, some at a time. No snapshot is held for a slow receiver. */
export async function exportBacklog(
  catalog: Catalog,
  name: string,
  now: number,
  only: string | undefined,
): Promise<AsyncGenerator<BacklogUrl[]>> {
  const { store } = catalog;
  const { backlog, order } = await store.read(async (reader) => {
    const backlog = await Backlog.of(catalog, reader, name, now, only);
    return { backlog, order: await backlog.order(reader, only) };
  });
  async function* rows(): AsyncGenerator<BacklogUrl[]> {
    for (let start = 0; start < order.length; start += URLS_AT_ONCE)
      yield await store.read((reader) => backlog.rows(reader, order.slice(start, start + URLS_AT_ONCE)));
  }
  return rows();
}
