import type { PoolLoad } from '../catalog/workers.js';
import { Pool } from '../store/pool.js';
import type { Closable, Thread } from './thread.js';

/** Threads with one queue. A call goes to the one that has the least to do. */
export class ThreadPool<Remote extends Closable> {
  readonly threads: Thread<Remote>[];
  readonly #turns: Pool<null>;

  constructor(threads: Thread<Remote>[], callsPerThread = 1) {
    this.threads = threads;
    this.#turns = new Pool(new Array<null>(threads.length * callsPerThread).fill(null));
  }

  get load(): PoolLoad {
    const threads = this.threads.filter(({ isRunning }) => isRunning).length;
    return { threads, running: this.#turns.lent, waiting: this.#turns.waiting };
  }

  call<Result>(work: (remote: Remote) => Promise<Result>): Promise<Result> {
    return this.#turns.lend(() => this.threads.reduce((a, b) => (b.calls < a.calls ? b : a)).call(work));
  }
}
