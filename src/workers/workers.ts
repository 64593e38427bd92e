// Gives a catalog its threads. docs/internals/architecture.md has what each does.
import { availableParallelism } from 'node:os';
import { LRUCache } from 'lru-cache';
import type { Catalog, Task, Workers } from '../catalog/catalog.js';
import { callStore } from '../catalog/ingest/commit.js';
import { catalogOn } from '../catalog/open.js';
import { isPostgres } from '../store/location.js';
import type { Store } from '../store/store.js';
import type { WorkerApi, WorkerData } from './entry.js';
import { ThreadPool } from './thread-pool.js';
import { Thread, type ThreadOptions } from './thread.js';

const THREADS = Math.min(8, Math.max(2, availableParallelism()));
const REPORT_THREADS = 2;

/** On PostgreSQL, a check mostly waits. */
const CHECKS_ON_POSTGRES = 8;

/** Checks of drafts, and the embedding of stored pages, take turns with the one model. */
const CALLS_FOR_MEANING = 8;

/** A third of the weight of the other threads: checks go first, and bulk work still moves on a busy machine. */
const BULK_NICENESS = 5;

/** Far more than any page takes. It only frees a thread that would never come back. */
const LONGEST_ANALYSIS_MS = 5 * 60_000;

/** Enough for what the work on a page leaves behind. V8's own choice is four times this. */
const YOUNG_HEAP_MB = 12;

/**
 * An idle thread keeps the filters alive that the index had at its last task, so one that is this far behind is ended.
 * With pages of usual length that is some 65,000 of them, more than the change log holds.
 */
const MOST_VERSIONS_BEHIND = 1024;

/** Starting a thread costs about this much, so a command analyses and writes on its own until it has spent as long. */
const ON_OWN_THREAD_MS = 1000;

interface Options {
  /** A command has no one else to answer, so it keeps no thread waiting, and makes its own reports. */
  serves?: boolean;
  entry?: URL;
}

/** `store` has been opened at `location` by this thread. */
export function catalogWithWorkers(
  store: Store,
  location: string,
  { serves = false, entry = new URL('./entry.js', import.meta.url) }: Options = {},
): Catalog {
  const host = { background: { wake: (): void => catalog.background.wake() } };
  const niceness = serves ? BULK_NICENESS : 0;
  const thread = (data: Partial<WorkerData>, options: Partial<ThreadOptions>): Thread<WorkerApi> =>
    new Thread({
      entry,
      host,
      workerData: { location, tasks: 'page-tasks', niceness: 0, ...data },
      youngHeapMb: YOUNG_HEAP_MB,
      ...options,
    });
  const analysing = (length: number, niceness: number, kept = 0): Thread<WorkerApi>[] =>
    Array.from({ length }, (_, i) => thread({ niceness }, { isKept: i < kept, longestCallMs: LONGEST_ANALYSIS_MS }));

  const checksPerThread = isPostgres(location) ? Math.floor(CHECKS_ON_POSTGRES / THREADS) : 1;
  const pools = {
    quick: new ThreadPool(analysing(THREADS, 0, Number(serves)), checksPerThread),
    bulk: new ThreadPool(analysing(THREADS, niceness)),
    large: new ThreadPool(analysing(1, niceness)),
    meaning: new ThreadPool([thread({}, { isKept: true })], CALLS_FOR_MEANING),
  };
  const writer = thread({}, { isKept: true });
  const reporting = Array.from({ length: REPORT_THREADS }, () =>
    thread({ tasks: 'report-tasks', niceness }, { isKept: true }),
  );
  // A collection keeps its thread, which has its clusters and findings in memory.
  let collections = 0;
  const threadOf = new LRUCache<string, Thread<WorkerApi>>({
    max: 1000,
    memoMethod: (): Thread<WorkerApi> => reporting[collections++ % REPORT_THREADS],
  });

  const readers = [...reporting, ...Object.values(pools).flatMap(({ threads }) => threads)];
  const indexVersions = new WeakMap<WorkerApi, number>();
  function runOn<Args extends unknown[], Result>(
    threads: Pick<Thread<WorkerApi>, 'call'>,
    task: Task<Args, Result>,
    args: Args,
  ): Promise<Result> {
    return threads.call(async (remote) => {
      if (!indexVersions.has(remote)) store.index?.release();
      const index = store.index?.since(indexVersions.get(remote) ?? 0);
      if (index !== undefined) {
        indexVersions.set(remote, index.version);
        for (const one of readers)
          if (one.idle && index.version - (indexVersions.get(one.idle) ?? Infinity) > MOST_VERSIONS_BEHIND)
            void one.stop();
      }
      return (await remote.run(index, task.name, ...args)) as Result;
    });
  }

  const own = catalogOn(store).workers;
  let ownMsLeft = serves ? 0 : ON_OWN_THREAD_MS;
  const workers: Workers = {
    threads: THREADS,
    async analyse(pool, task, ...args) {
      if (pool === 'large' || pool === 'meaning') ownMsLeft = 0;
      if (ownMsLeft <= 0) return runOn(pools[pool], task, args);
      const start = performance.now();
      return own.analyse(pool, task, ...args).finally(() => (ownMsLeft -= performance.now() - start));
    },
    write: (task, ...args) => (ownMsLeft > 0 ? own.write(task, ...args) : runOn(writer, task, args)),
    report: async (task, name, ...args) =>
      serves ? runOn(threadOf.memo(name), task, [name, ...args]) : task(catalog, name, ...args),
    load: () => Object.fromEntries(Object.entries(pools).map(([name, { load }]) => [name, load])),
    async close() {
      await Promise.all(readers.map((one) => one.close()));
      // Last, as it empties SQLite's log only when no one reads that.
      await writer.close();
    },
  };
  const catalog = catalogOn(writingThrough(workers, store), workers);
  if (serves) for (const kept of [writer, pools.quick]) void kept.call(async () => {});
  return catalog;
}

/** A store whose transactions run on the writer's thread, and call back for their work. */
function writingThrough(workers: Workers, store: Store): Store {
  /** The result stays on this thread, as it may be nothing that can be copied. */
  async function resultOf<Args extends unknown[], Result>(
    work: (...args: Args) => Promise<Result>,
    run: (work: (...args: Args) => Promise<void>) => Promise<unknown>,
  ): Promise<Result> {
    let result: Result | undefined;
    await run(async (...args) => void (result = await work(...args)));
    return result as Result;
  }
  return {
    coordinator: store.coordinator,
    read: (work) => store.read(work),
    write: (work) => resultOf(work, (it) => workers.write(callStore, 'write', it)),
    writeTo: (names, work) => resultOf(work, (it) => workers.write(callStore, 'writeTo', names, it)),
    importing: (work) => resultOf(work, (it) => workers.write(callStore, 'importing', it)),
    isImporting: async () => (await workers.write(callStore, 'isImporting')) === true,
    assertRoom: async (bytes) => void (await workers.write(callStore, 'assertRoom', bytes)),
    shrink: async () => void (await workers.write(callStore, 'shrink')),
    close: () => store.close(),
  };
}
