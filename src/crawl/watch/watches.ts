// What people do with a watch: set it, look at it, and end it.
import { isDeepStrictEqual } from 'node:util';
import type { Catalog } from '../../catalog/catalog.js';
import { writableCollection } from '../../catalog/collections.js';
import type { Watch, WatchRequest } from '../../contract/watch.js';
import type { ScanPlan } from '../../store/scans.js';
import type { Reader, Writer } from '../../store/store.js';
import type { FetchBudget, StoredWatch, WatchState } from '../../store/watches.js';
import { MINUTE_MS, iso } from '../../util/time.js';
import { optionsOf } from '../scan/described.js';
import { isUnheld } from '../scan/lease.js';
import { credentialsOf, scanPlanOf } from '../scan/plan.js';
import { deleteScan } from '../scan/prune.js';
import { ScanTransaction } from '../scan/record/transaction.js';
import { fullBudget, budgetAt } from './budget.js';
import { FIRST_TRUST } from './lastmod.js';
import { existingWatch } from './scheduler.js';
import { responseMsAt, thresholdAt } from './threshold.js';
import type { Watcher } from './watcher.js';

/** Without a watcher, a watch waits in the store for a service. */
export const timeBy = (watcher: Watcher | undefined): number => (watcher?.now ?? Date.now)();

const SEEMS_DOWN = 'The site seems down: pages that it gave before no longer answer as themselves. They stay stored.';

const scopeOf = ({ url, include, exclude, followLinks }: ScanPlan): unknown => [url, include, exclude, followLinks];

const firstState = (balance: FetchBudget): WatchState => ({
  ...{ purse: balance, price: 0, urls: 0, plannedAt: 0, plannedRevision: -1, mayBeCured: false },
  ...{ responseMs: 0, respondedAt: 0, msPerUrl: 1, lastmodTrust: FIRST_TRUST, listedAt: null, nextListingAt: 0 },
  ...{ wholeAt: 0, fewestErrors: Number.MAX_SAFE_INTEGER },
  site: { root: null, followsLinks: false, listsOwnSite: false, errors: [], notes: [] },
});

/** A service looks for due watches every few seconds, but runs only a few rounds at once. */
const UNATTENDED_MS = 15 * MINUTE_MS;
const UNATTENDED =
  'No service has run this watch lately. Nothing is fetched until "pageprint serve" runs on its database.';

async function isUnattended({ scans }: Reader, { round, dueAt }: StoredWatch, now: number): Promise<boolean> {
  const scan = round === null ? undefined : await scans.get(round);
  return now - dueAt > UNATTENDED_MS && (scan === undefined || isUnheld(scan));
}

async function described(reader: Reader, watch: StoredWatch, now: number): Promise<Watch> {
  const { plan, state, dailyBudget } = watch;
  const { spentToday } = budgetAt(state.purse, dailyBudget, now);
  const unattended = await isUnattended(reader, watch, now);
  return {
    url: plan.url ?? '',
    dailyBudget,
    ...optionsOf(plan),
    hasCredentials: watch.credentials !== null,
    spentToday,
    reserved: Math.min(spentToday, state.reserved ?? 0),
    working: watch.dueAt <= now && !unattended,
    urls: state.urls,
    due: await reader.watches.countDue(watch.collection, now),
    threshold: thresholdAt(state, now),
    responseMs: Math.round(responseMsAt(state, now)),
    lastmodTrust: state.lastmodTrust,
    listedAt: state.listedAt === null ? null : iso(state.listedAt),
    nextListingAt: iso(state.nextListingAt),
    errors: state.isDown ? [{ url: plan.url, detail: SEEMS_DOWN }, ...state.site.errors] : state.site.errors,
    notes: unattended ? [UNATTENDED, ...state.site.notes] : state.site.notes,
    createdAt: iso(watch.createdAt),
  };
}

/** Takes the round that is under way from its process. Unless it is cancelled, the next one learns from it. */
async function cutOff(writer: Writer, { round }: StoredWatch, { cancels }: { cancels: boolean }): Promise<void> {
  const scan = round === null ? undefined : await writer.scans.get(round);
  if (scan === undefined || scan.finishedAt !== null) return;
  if (cancels) await new ScanTransaction(writer, scan).end('cancelled');
  await writer.scans.save({ ...scan, holder: null });
}

/** A watch of the same URLs keeps what it has learned of them. The day's spending is kept in any case. */
export async function saveWatch(
  writer: Writer,
  collection: number,
  request: WatchRequest,
  now: number,
): Promise<StoredWatch> {
  const [plan, credentials, { dailyBudget }] = [scanPlanOf(request), credentialsOf(request), request];
  const old = await writer.watches.of(collection);
  const kept = old !== undefined && isDeepStrictEqual(scopeOf(old.plan), scopeOf(plan)) ? old : undefined;
  if (old !== undefined) await cutOff(writer, old, { cancels: kept === undefined });
  if (kept === undefined) await writer.watches.delete(collection);
  const spentToday = old === undefined ? 0 : budgetAt(old.state.purse, old.dailyBudget, now).spentToday;
  const balance = { ...fullBudget(Math.max(0, dailyBudget - spentToday), now), spentToday };
  const state = {
    ...(kept?.state ?? firstState(balance)),
    purse: balance,
    plannedAt: 0,
    nextListingAt: now,
    mayBeCured: true,
  };
  const stored = {
    ...{ collection, plan, credentials, dailyBudget, state },
    ...{ round: old?.round ?? null, dueAt: now, createdAt: kept?.createdAt ?? now },
  };
  await writer.watches.save(stored);
  return stored;
}

export async function putWatch(
  { store }: Catalog,
  watcher: Watcher | undefined,
  name: string,
  request: WatchRequest,
): Promise<Watch> {
  const now = timeBy(watcher);
  const { watch, round } = await store.writeTo(name, async (writer) => {
    const stored = await saveWatch(writer, (await writableCollection(writer, name)).key, request, now);
    return { watch: await described(writer, stored, now), round: stored.round };
  });
  await watcher?.changed(round);
  return watch;
}

export function getWatch({ store }: Catalog, watcher: Watcher | undefined, name: string): Promise<Watch> {
  return store.read(async (reader) => described(reader, await existingWatch(reader, name), timeBy(watcher)));
}

/** The pages stay. */
export async function deleteWatch({ store }: Catalog, watcher: Watcher | undefined, name: string): Promise<void> {
  const { round } = await store.writeTo(name, async (writer) => {
    const watch = await existingWatch(writer, name);
    await cutOff(writer, watch, { cancels: true });
    await writer.watches.delete(watch.collection);
    return watch;
  });
  await watcher?.changed(round);
  if (round !== null) await deleteScan(store, name, round);
}
