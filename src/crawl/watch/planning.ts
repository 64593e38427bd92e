// Sets the price at which the tiers fit the budget, and every URL's place by its present importance.
import type { Catalog } from '../../catalog/catalog.js';
import { Importance } from '../../catalog/importance.js';
import { walk } from '../../catalog/walk.js';
import type { Reader, StoredCollection } from '../../store/store.js';
import type { BacklogEntry, StoredWatch } from '../../store/watches.js';
import { DAY_MS } from '../../text/time.js';
import { needOf, priceFor, scheduled, weightOf, type Need } from './priority.js';

/** A plan reads every URL, so a large backlog follows the collection's changes less closely. */
const ALWAYS_PLANNED_URLS = 1000;
const PLAN_PAUSE_MS_PER_URL = 40;

const PRICED_SAMPLE = 20_000;

/** Ranks shift a little with each new page, which is not worth a write to every row. */
const NOTICED_SHIFT = 0.02;

export interface Plan {
  price: number;
  weightOf(url: string): number;
}

export function needsPlan({ state }: StoredWatch, { revision }: StoredCollection, now: number): boolean {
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

export async function planFor(
  { graphs }: Catalog,
  reader: Reader,
  collection: StoredCollection,
  watch: StoredWatch,
): Promise<Plan> {
  const importance = await Importance.of(reader, graphs, collection);
  const views = await statedViews(reader, collection.key);
  const weightAt = (url: string): number => weightOf(importance.standingOf({ url, views: views.get(url) ?? null }));
  const { watches } = reader;
  const stride = Math.max(1, Math.ceil(watch.state.urls / PRICED_SAMPLE));
  const needs: Need[] = [];
  let urls = 0;
  for await (const entries of walk(watches.entries.bind(watches, collection.key), ({ url }) => url)) {
    for (const entry of entries)
      if (urls++ % stride === 0) needs.push(needOf({ ...entry, importance: weightAt(entry.url) }, watch));
  }
  return { price: priceFor(needs, urls, watch.dailyBudget), weightOf: weightAt };
}

/** The entry under a plan, unless that makes no difference worth storing. */
export function replanned(entry: BacklogEntry, plan: Plan, watch: StoredWatch): BacklogEntry | undefined {
  const dueAt = watch.state.mayBeCured ? entry.since : entry.dueAt;
  const next = scheduled({ ...entry, dueAt, importance: plan.weightOf(entry.url) }, watch);
  const hasShifted = (field: 'merit' | 'headStart'): boolean =>
    Math.abs(next[field] / entry[field] - 1) > NOTICED_SHIFT;
  const isSame = next.tier === entry.tier && next.dueAt === entry.dueAt;
  return isSame && !hasShifted('merit') && !hasShifted('headStart') ? undefined : next;
}
