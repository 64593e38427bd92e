// A map from 48-bit keys to pages, as a log-structured merge tree in SQLite. docs/internals/formats.md has its design.
import type { Database } from 'better-sqlite3';
import { packKeys } from '../../packing.js';
import { FilterKey } from './filter.js';
import { LivePages } from './live-pages.js';
import { FREQUENT_MARK, SHARDS, markLoaded, newShard, post, shardOf } from './memory.js';
import type { PostingMemory, Snapshot } from './memory.js';
import { merge, runsToMerge } from './merge.js';
import { RunWriter, collect, cursorOf } from './run.js';
import { PostingTables } from './tables.js';

/** A shard's fresh postings become a run in turn, one shard for this many entries. */
const ENTRIES_PER_RUN = 64;

/** Long pages bring that forward. */
const MOST_FRESH = 32_000;

/** A longer entry goes into runs at once, so that other processes need not each read it into memory. */
const LONGEST_ENTRY = 50_000;

const MOST_KNOWN_MARKS = 100_000;

export const FREQUENT = 'frequent';

/** The pages that were posted under a key. Some may have been deleted since. */
export type PostedPages = number[] | typeof FREQUENT;

/** The index through one connection. */
export class Postings {
  readonly #tables: PostingTables;
  readonly #memory: PostingMemory;
  readonly #entriesPerRun: number;
  readonly #probe = new FilterKey();
  #snapshot: Snapshot | undefined;
  /** The last run before this transaction's first change; undefined while it has made none. */
  #lastCommittedRun: number | undefined;
  #live: LivePages | undefined;

  constructor(db: Database, memory: PostingMemory, entriesPerRun = ENTRIES_PER_RUN) {
    this.#tables = new PostingTables(db);
    this.#memory = memory;
    this.#entriesPerRun = entriesPerRun;
  }

  /** Call it when a transaction has ended. */
  release(isCommitted: boolean): void {
    if (!isCommitted && this.#lastCommittedRun !== undefined) {
      this.#memory.forget();
      this.#live = undefined;
    }
    this.#snapshot = this.#lastCommittedRun = undefined;
  }

  /** What was posted under each key, by its place in the list. Most keys of most pages have nothing. */
  find(keys: number[]): Map<number, PostedPages> {
    const snapshot = this.#current();
    const probe = this.#probe;
    // Waiting for the filters' cells is most of the cost, so they are all asked before anything rests on an answer.
    const passed = new Array<number>(keys.length);
    for (let i = 0; i < keys.length; i += 1) {
      const { filters } = snapshot.shards[shardOf(keys[i])];
      probe.aimAt(keys[i]);
      let count = 0;
      for (let j = 0; j < filters.length; j += 1) count += probe.passes(filters[j]);
      passed[i] = count;
    }
    const found = new Map<number, PostedPages>();
    for (let i = 0; i < keys.length; i += 1) {
      const posted = passed[i] === 0 ? undefined : this.#postedUnder(keys[i], snapshot);
      if (posted !== undefined) found.set(i, posted);
    }
    return found;
  }

  /** Posts a page under the keys that it holds, and marks others as frequent. */
  add(page: number, held: number[], frequent: number[]): void {
    if (held.length + frequent.length === 0) return;
    const snapshot = this.#current();
    const { shards } = snapshot;
    this.#lastCommittedRun ??= snapshot.lastRun;
    const entry = (snapshot.lastEntry += 1);
    this.#tables.addEntry({ key: entry, page, held: packKeys(held), frequent: packKeys(frequent) });
    post(shards, entry, page, held);
    post(shards, entry, FREQUENT_MARK, frequent);
    markLoaded(shards, entry);
    const isDue = (): boolean => {
      const next = shards[shardOf(snapshot.lastRun + 1)];
      if (next.fresh.size > MOST_FRESH || (held.length > LONGEST_ENTRY && next.settled < entry)) return true;
      return entry - shards[shardOf(snapshot.lastRun)].settled >= this.#entriesPerRun;
    };
    while (isDue()) this.#writeRun(snapshot, this.#lastCommittedRun);
  }

  /** Writes the next shard anew without its deleted pages, and gives whether they were enough to be worth it. */
  purge(): boolean {
    const snapshot = this.#current();
    const { live, deletions } = this.#tables.census();
    const { runs } = snapshot.shards[shardOf(snapshot.lastRun + 1)];
    if (deletions - (runs.at(-1)?.deletions ?? 0) <= live / 8) return false;
    this.#writeRun(snapshot, (this.#lastCommittedRun ??= snapshot.lastRun), true);
    return true;
  }

  #current(): Snapshot {
    return (this.#snapshot ??= this.#memory.snapshotOf(this.#tables));
  }

  #postedUnder(key: number, { shards, lastEntry }: Snapshot): PostedPages | undefined {
    const { frequent } = this.#memory;
    if ((frequent.get(key) ?? Infinity) <= lastEntry) return FREQUENT;
    const { fresh, runs } = shards[shardOf(key)];
    const pages: number[] = [];
    const probe = this.#probe.aimAt(key);
    if (probe.passes(fresh.filter) === 1) fresh.collect(key, lastEntry, pages);
    for (const run of runs) if (probe.passes(run.filter) === 1) collect(this.#tables, run, key, pages);
    if (!pages.includes(FREQUENT_MARK)) return pages.length === 0 ? undefined : pages;
    if (frequent.size >= MOST_KNOWN_MARKS) frequent.clear();
    frequent.set(key, lastEntry);
    return FREQUENT;
  }

  #writeRun(snapshot: Snapshot, lastCommittedRun: number, mustPurge = false): void {
    const [tables, key, { shards, lastEntry }] = [this.#tables, snapshot.lastRun + 1, snapshot];
    const { runs, fresh } = shards[shardOf(key)];
    const { live, deletions } = tables.census();
    // Once the deletions since its oldest run come to half of the pages, a shard is written anew without them.
    const purges = mustPurge || deletions - (runs.at(-1)?.deletions ?? deletions) > live / 2;
    if (purges && deletions - (this.#live?.deletions ?? -Infinity) > live / 8) this.#live = new LivePages(tables);
    const kept = purges ? this.#live : undefined;
    const merged = purges ? runs : runs.slice(0, runsToMerge(runs, fresh.size));
    const mergeInto = (writer: Pick<RunWriter, 'add'>): void =>
      merge([fresh.sorted(), ...merged.map((run) => cursorOf(tables, run))], (page) => kept?.has(page) ?? true, writer);
    let mostPostings = mustPurge ? 0 : merged.reduce((sum, { size }) => sum + size, fresh.size);
    // Counted first, or its filter would keep room for all that are deleted.
    if (mustPurge) mergeInto({ add: (_key, _pages, count) => void (mostPostings += count) });
    const writer = new RunWriter(tables, key, mostPostings);
    mergeInto(writer);
    const run = writer.end(lastEntry, kept?.deletions ?? merged.at(-1)?.deletions ?? deletions);
    for (const old of merged) tables.deleteRun(old.key);
    shards[shardOf(key)] = newShard([run, ...runs.slice(merged.length)], lastEntry);
    snapshot.lastRun = key;
    this.#memory.shards.set(key, shards[shardOf(key)]);
    if (key - SHARDS > lastCommittedRun) this.#memory.shards.delete(key - SHARDS);
    tables.trimLog(shards[shardOf(key + 1)].settled);
  }
}
