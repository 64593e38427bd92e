// Sets the price at which the tiers fit the budget, and every URL's place by its present importance.
import type { Catalog } from '../../catalog/catalog.js';
import { existingCollection } from '../../catalog/collections.js';
import { Importance } from '../../catalog/importance/importance.js';
import type { StoredCollection } from '../../store/collections.js';
import type { Reader } from '../../store/store.js';
import type { BacklogEntry, StoredWatch } from '../../store/watches.js';
import { DAY_MS } from '../../util/time.js';
import { walk } from '../../util/walk.js';
import { needOf, priceFor, scheduled, weightOf, type Need } from './priority.js';

/** A plan reads every URL, so a large backlog follows the collection's changes less closely. */
const ALWAYS_PLANNED_URLS = 1000;
const PLAN_PAUSE_MS_PER_URL = 40;

const PRICED_SAMPLE = 20_000;

/** Ranks shift a little with each new page, which is not worth a write to every row. */
const NOTICED_SHIFT = 0.02;

function needsPlan({ state }: StoredWatch, { revision }: StoredCollection, now: number): boolean {
  const age = Math.abs(now - state.plannedAt);
  const pause = state.urls <= ALWAYS_PLANNED_URLS ? 0 : state.urls * PLAN_PAUSE_MS_PER_URL;
  return age >= DAY_MS || (revision !== state.plannedRevision && age >= pause);
}

/** The `views` that were sent with pages, by their URLs: of all, or of one. */
export async function statedViews(
  reader: Reader,
  collection: number,
  only?: string,
): Promise<Map<string, number | null>> {
  const [{ sites }, views] = [reader, new Map<string, number | null>()];
  const groups =
    only === undefined
      ? walk(sites.outlines.bind(sites, collection), ({ id }) => id)
      : [await reader.pageRows(await reader.pagesAt(collection, only))];
  for await (const pages of groups)
    for (const page of pages) if (page.url !== null) views.set(page.url, page.views ?? views.get(page.url) ?? null);
  return views;
}

/** Undefined if the last plan will do. It passes on the weights some at a time, and gives the rest. */
export function planWatch(
  { store, graphs }: Catalog,
  name: string,
  now: number,
  takeWeights: (weights: [url: string, weight: number][]) => Promise<void>,
): Promise<{ price: number; revision: number } | undefined> {
  return store.read(async (reader) => {
    const { watches } = reader;
    const collection = await existingCollection(reader, name);
    const watch = await watches.of(collection.key);
    if (watch === undefined || !needsPlan(watch, collection, now)) return undefined;
    const importance = await Importance.of(reader, graphs, collection);
    const views = await statedViews(reader, collection.key);
    const stride = Math.max(1, Math.ceil(watch.state.urls / PRICED_SAMPLE));
    const needs: Need[] = [];
    let urls = 0;
    for await (const entries of walk(watches.entries.bind(watches, collection.key), ({ url }) => url)) {
      const weights = entries.map(({ url }) => weightOf(importance.statsOf({ url, views: views.get(url) ?? null })));
      for (const [i, entry] of entries.entries())
        if (urls++ % stride === 0) needs.push(needOf({ ...entry, importance: weights[i] }, watch));
      await takeWeights(entries.map(({ url }, i) => [url, weights[i]]));
    }
    return { price: priceFor(needs, urls, watch.dailyBudget), revision: collection.revision };
  });
}

/** The entry under a plan, unless that makes no difference worth storing. */
export function replanned(entry: BacklogEntry, importance: number, watch: StoredWatch): BacklogEntry | undefined {
  const dueAt = watch.state.mayBeCured ? entry.since : entry.dueAt;
  const next = scheduled({ ...entry, dueAt, importance }, watch);
  const hasShifted = (field: 'merit' | 'headStart'): boolean =>
    Math.abs(next[field] / entry[field] - 1) > NOTICED_SHIFT;
  const isSame = next.tier === entry.tier && next.dueAt === entry.dueAt;
  return isSame && !hasShifted('merit') && !hasShifted('headStart') ? undefined : next;
}
