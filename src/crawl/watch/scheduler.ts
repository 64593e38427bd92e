import { isDeepStrictEqual } from 'node:util';
import type { Catalog } from '../../catalog/catalog.js';
import { existingCollection } from '../../catalog/collections.js';
import { Problem } from '../../contract/problem.js';
import { KEPT_WATCH_CHANGES } from '../../contract/watch.js';
import type { Reader, Store, Writer } from '../../store/store.js';
import type { BacklogEntry, StoredWatch } from '../../store/watches.js';
import { MINUTE_MS, startOfNextDay, type Clock } from '../../util/time.js';
import { allowanceOf, charged, leftToday, budgetAt } from './budget.js';
import { fetched, isSpent, newEntry, sighted, type Result, type Sighting } from './entries.js';
import { isLastmodTrusted } from './lastmod.js';
import { planWatch, replanned } from './planning.js';
import { scheduled } from './priority.js';
import { longestWaitMs, noteResponses, thresholdAt } from './threshold.js';

const ENTRIES_AT_ONCE = 1000;

/** A round ends before long, so that the next can follow what has happened since. */
const LARGEST_ROUND = 200;
const SMALLEST_ROUND = 10;
const LONGEST_ROUND_MS = 5 * MINUTE_MS;

/** What a crash can lose of the budget beyond its round's URLs. */
const RESERVED_SHARE = 1 / 50;

/** Requests that are paid for before they are made, so that a crash cannot lose count of them. */
export interface ReservedRequests {
  requests: number;
  madeAt: number;
}

export interface Turn extends ReservedRequests {
  entries: BacklogEntry[];
  /** Whether more URLs may be waiting for nothing but their turn. */
  isFull: boolean;
}

export async function existingWatch(reader: Reader, name: string): Promise<StoredWatch> {
  const watch = await reader.watches.of((await existingCollection(reader, name)).key);
  if (watch === undefined) throw new Problem('watch_not_found', `The collection "${name}" is not watched.`);
  return watch;
}

/** Decides what a collection's watch fetches next, and learns from what came of it. It makes no request itself. */
export class Scheduler {
  readonly now: Clock;
  readonly #catalog: Catalog;
  readonly #name: string;
  readonly #write: Store['write'];

  /** `write` lets the caller refuse a change once the watch is no longer in its hands. */
  constructor(
    catalog: Catalog,
    name: string,
    now: Clock,
    write: Store['write'] = (work) => catalog.store.writeTo(name, work),
  ) {
    this.now = now;
    this.#catalog = catalog;
    this.#name = name;
    this.#write = write;
  }

  /** A transaction on the watch, which is saved as `work` leaves it. */
  change<Value>(work: (watch: StoredWatch, writer: Writer) => Promise<Value> | Value): Promise<Value> {
    return this.#write(async (writer) => {
      const watch = await existingWatch(writer, this.#name);
      const { state } = watch;
      const wasHeeded = isLastmodTrusted(state);
      state.purse = budgetAt(state.purse, watch.dailyBudget, this.now());
      const value = await work(watch, writer);
      if (isLastmodTrusted(state) !== wasHeeded) state.plannedAt = 0;
      await writer.watches.save(watch);
      return value;
    });
  }

  /** Gives those whose URLs are new. */
  sight<Seen extends Sighting>(sightings: Seen[]): Promise<Seen[]> {
    return this.change(async (watch, writer) => {
      const added: Seen[] = [];
      for (const sighting of sightings) {
        const old = await writer.watches.entry(watch.collection, sighting.url);
        if (old === undefined) added.push(sighting);
        const entry = sighted(old ?? (await this.#admit(writer, watch, sighting)), sighting, watch.state);
        if (!isDeepStrictEqual(entry, old)) await writer.watches.putEntry(watch.collection, scheduled(entry, watch));
      }
      return added;
    });
  }

  /** Takes the URLs of the next round out of the budget. */
  take(): Promise<Turn> {
    return this.change(async (watch, { watches }) => {
      const { collection, state, dailyBudget } = watch;
      const now = this.now();
      const size = Math.min(LARGEST_ROUND, Math.max(SMALLEST_ROUND, Math.floor(LONGEST_ROUND_MS / state.msPerUrl)));
      const room = Math.min(size, allowanceOf(state.purse, dailyBudget));
      const overdue = await watches.overdue(collection, now, now - longestWaitMs(watch), room);
      const urgent = (await watches.urgent(collection, now, thresholdAt(state, now), room)).map(({ url }) => url);
      // The overdue and the urgent take turns, even in rounds of one URL, so that neither can shut the other out.
      const first = Math.floor((room + (state.purse.spentToday % 2)) / 2);
      const urls = [...new Set([...overdue.slice(0, first), ...urgent, ...overdue])].slice(0, room);
      const entries = await Promise.all(urls.map((url) => watches.entry(collection, url)));
      return {
        ...reserve(watch, urls.length),
        entries: entries.filter((entry) => entry !== undefined),
        isFull: urls.length === size,
      };
    });
  }

  /** For requests whose number is not known beforehand. It gives none once the day's budget is spent. */
  reserveMore(): Promise<ReservedRequests> {
    return this.change((watch) =>
      reserve(watch, Math.min(LARGEST_ROUND, Math.ceil(watch.dailyBudget * RESERVED_SHARE))),
    );
  }

  /** Sets each URL's tier anew. A URL that a redirect led to may be new. */
  report(results: (Result & Sighting)[]): Promise<void> {
    return this.change(async (watch, writer) => {
      const { collection, state } = watch;
      const { watches, scans } = writer;
      for (const result of results) {
        const old = await watches.entry(collection, result.url);
        if (old === undefined) state.urls += 1;
        const entry = fetched(old ?? newEntry(result, this.now()), result, state, this.now());
        if (isSpent(entry) && (await scans.fetchRecord(collection, entry.url)) === undefined)
          await drop(writer, watch, entry.url);
        else await watches.putEntry(collection, scheduled(entry, watch));
      }
      if (results.length > 0) await watches.trimChanges(collection, KEPT_WATCH_CHANGES);
    });
  }

  /** Gives back what was reserved and not used. */
  settle(reservation: ReservedRequests, requests: number, responseTimes: number[] = []): Promise<void> {
    return this.change(({ state }) => {
      const now = this.now();
      state.purse = charged(state.purse, requests - reservation.requests);
      state.reserved = Math.max(0, (state.reserved ?? 0) - reservation.requests);
      // Any of them may have been made after midnight.
      if (startOfNextDay(now) > startOfNextDay(reservation.madeAt)) state.purse.spentToday = requests;
      noteResponses(state, responseTimes, now);
      if (responseTimes.length > 0) state.msPerUrl = Math.max(1, (now - reservation.madeAt) / responseTimes.length);
    });
  }

  /** Fits the tiers to the budget and to the pages' importance, if either may have changed. */
  async plan(): Promise<void> {
    const weights = new Map<string, number>();
    const made = await this.#catalog.workers.report(planWatch, this.#name, this.now(), async (some) => {
      for (const [url, weight] of some) weights.set(url, weight);
    });
    if (made === undefined) return;
    await this.change(({ state }) => (state.price = made.price));
    await this.revise(async (entry, watch, { watches }) => {
      const next = replanned(entry, weights.get(entry.url) ?? entry.importance, watch);
      if (next !== undefined) await watches.putEntry(watch.collection, next);
    });
    await this.change(({ state }) =>
      Object.assign(state, { plannedAt: this.now(), plannedRevision: made.revision, mayBeCured: false }),
    );
  }

  /** Passes every entry to `work`, some in each transaction. */
  async revise(work: (entry: BacklogEntry, watch: StoredWatch, writer: Writer) => Promise<void>): Promise<void> {
    for (let after: string | undefined = ''; after !== undefined;) {
      const from: string = after;
      after = await this.change(async (watch, writer) => {
        const entries = await writer.watches.entries(watch.collection, from, ENTRIES_AT_ONCE);
        for (const entry of entries) await work(entry, watch, writer);
        return entries.at(ENTRIES_AT_ONCE - 1)?.url;
      });
    }
  }

  /** A page that a scan has stored need not be fetched again at once. */
  async #admit({ scans }: Writer, watch: StoredWatch, sighting: Sighting): Promise<BacklogEntry> {
    watch.state.urls += 1;
    const record = await scans.fetchRecord(watch.collection, sighting.url);
    // Without its links, nothing beyond it would be found.
    const isEnough = record?.links !== null || !watch.state.site.followsLinks;
    return newEntry(sighting, this.now(), isEnough ? record?.fetchedAt : undefined);
  }
}

export function reserve({ state, dailyBudget }: StoredWatch, wanted: number): ReservedRequests {
  const requests = Math.min(wanted, leftToday(state.purse, dailyBudget));
  state.purse = charged(state.purse, requests);
  state.reserved = (state.reserved ?? 0) + requests;
  return { requests, madeAt: state.purse.countedAt };
}

export async function drop({ watches }: Writer, watch: StoredWatch, url: string): Promise<void> {
  await watches.deleteEntry(watch.collection, url);
  watch.state.urls -= 1;
}
