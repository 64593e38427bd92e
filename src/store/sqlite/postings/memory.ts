import { groupedBy } from '../../../util/lists.js';
import type { PostingRun } from '../../fingerprints.js';
import { unpackKeys } from '../../packing.js';
import type { Filter } from './filter.js';
import { FreshPostings } from './fresh.js';
import { readRun } from './run.js';
import type { PostingTables } from './tables.js';

/** Run number n belongs to shard n mod 64, and a key to the shard of its lowest six bits. Stored: never change it. */
export const SHARDS = 64;

export const shardOf = (key: number): number => key & (SHARDS - 1);

/** In the place of a page, it says that the key's pages are kept as rows. No page has this key. */
export const FREQUENT_MARK = 0;

/** A shard is kept for this many runs after it was replaced, for the readers whose snapshots are a little behind. */
const RUNS_OF_GRACE = 16;
const ENTRIES_AT_ONCE = 64;

/** A shard from one of its runs to the next. */
export interface Shard {
  /** The newest first. */
  runs: PostingRun[];
  /** The last entry of the log that its runs hold. */
  settled: number;
  fresh: FreshPostings;
  /** That of `fresh`, and then each run's. */
  filters: Filter[];
  /** The last entry that `fresh` holds. It may be past a reader's snapshot. */
  loaded: number;
}

/** The index as one transaction sees it. */
export interface Snapshot {
  lastRun: number;
  lastEntry: number;
  shards: Shard[];
}

export function newShard(runs: PostingRun[], settled: number): Shard {
  const fresh = new FreshPostings(settled);
  return { runs, settled, fresh, filters: [fresh, ...runs].map(({ filter }) => filter), loaded: settled };
}

/** What the connections of one thread share. All of it can be read again from the tables. */
export class PostingMemory {
  /** By the number of its newest run, which is below 1 while it has none. */
  readonly shards = new Map<number, Shard>();
  /** Keys known to be marked, each with an entry from which on it is. */
  readonly frequent = new Map<number, number>();
  /** From the main thread, by shard. */
  readonly #shared = new Map<number, PostingRun[]>();

  /** Takes all the runs of some shards, in place of this thread's own copies. */
  adopt(runs: PostingRun[]): void {
    for (const [shard, shared] of groupedBy(runs, ({ key }) => shardOf(key))) this.#shared.set(shard, shared);
    const byKey = new Map(runs.map((run) => [run.key, run]));
    for (const shard of this.shards.values()) {
      shard.runs = shard.runs.map((run) => byKey.get(run.key) ?? run);
      shard.filters = [shard.fresh, ...shard.runs].map(({ filter }) => filter);
    }
  }

  /** Reads what other processes have added. */
  snapshotOf(tables: PostingTables): Snapshot {
    const { lastRun, lastEntry } = tables.position();
    const shards = new Array<Shard>(SHARDS);
    for (let run = lastRun; run > lastRun - SHARDS; run -= 1) shards[shardOf(run)] = this.#shard(tables, run);
    for (const run of this.shards.keys()) if (run <= lastRun - SHARDS - RUNS_OF_GRACE) this.shards.delete(run);
    replay(tables, shards, lastEntry);
    return { lastRun, lastEntry, shards };
  }

  /** After a rollback, since the numbers of its entries and runs will be used again. */
  forget(): void {
    this.shards.clear();
    this.frequent.clear();
  }

  #shard(tables: PostingTables, newest: number): Shard {
    const known = this.shards.get(newest);
    if (known !== undefined) return known;
    const rows = newest < 1 ? [] : tables.runs().filter(({ key }) => shardOf(key) === shardOf(newest));
    const loaded = [...(this.#shared.get(shardOf(newest)) ?? []), ...(this.shards.get(newest - SHARDS)?.runs ?? [])];
    const runs = rows.map(({ key }) => loaded.find((run) => run.key === key) ?? readRun(tables.run(key)));
    const shard = newShard(runs, rows.at(0)?.lastEntry ?? 0);
    this.shards.set(newest, shard);
    return shard;
  }
}

/** Gives a log entry to the shards that lack it. */
export function post(shards: Shard[], entry: number, page: number, keys: number[]): void {
  for (let i = 0; i < keys.length; i += 1) {
    const key = keys[i];
    const shard = shards[shardOf(key)];
    if (shard.loaded < entry) shard.fresh.add(key, page, entry);
  }
}

export function markLoaded(shards: Shard[], entry: number): void {
  for (const shard of shards) if (shard.loaded < entry) shard.loaded = entry;
}

function replay(tables: PostingTables, shards: Shard[], lastEntry: number): void {
  for (let after = Math.min(...shards.map(({ loaded }) => loaded)); after < lastEntry;) {
    for (const { key, page, held, frequent } of tables.entries(after, ENTRIES_AT_ONCE)) {
      post(shards, key, page, unpackKeys(held));
      post(shards, key, FREQUENT_MARK, unpackKeys(frequent));
      markLoaded(shards, (after = key));
    }
  }
}
