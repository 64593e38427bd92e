import pLimit, { type LimitFunction } from 'p-limit';
import type { PoolLoad } from '../catalog/catalog.js';
import type { Closable, Thread } from './thread.js';

/** Threads with one queue. A call goes to the one that has the least to do. */
export class ThreadPool<Remote extends Closable> {
  readonly threads: Thread<Remote>[];
  readonly #turns: LimitFunction;

  constructor(threads: Thread<Remote>[], callsPerThread = 1) {
    this.threads = threads;
    this.#turns = pLimit(threads.length * callsPerThread);
  }

  get load(): PoolLoad {
    const threads = this.threads.filter(({ isRunning }) => isRunning).length;
    return { threads, running: this.#turns.activeCount, waiting: this.#turns.pendingCount };
  }

  call<Result>(work: (remote: Remote) => Promise<Result>): Promise<Result> {
    return this.#turns(() => this.threads.reduce((a, b) => (b.calls < a.calls ? b : a)).call(work));
  }
}
