import { Piscina } from 'piscina';
import { Problem } from '../contract/problem.js';
import { Pool } from '../store/pool.js';

/** Each thread costs some 50 MB, so it lives only while it is needed. */
const IDLE_THREAD_MS = 10_000;
const YOUNG_HEAP_MB = 12;

/** Far more than any page takes. It only frees a thread that would never come back. */
const LONGEST_TASK_MS = 5 * 60_000;

export interface LaneOptions {
  /** The module that exports the tasks. */
  module: URL;
  /** The threads that are started at once and kept. */
  standing: number;
  most: number;
  /** How far below the process's priority the threads run. Only Linux sets that for a single thread. */
  niceness: number;
  longestTaskMs?: number;
}

export interface LaneLoad {
  threads: number;
  running: number;
  waiting: number;
}

/** Worker threads with a queue of their own. A task that crashes or never ends costs only itself. */
export class Lane {
  readonly #workers: Piscina;
  /** Tasks wait here and not in Piscina, which can strand its queue when its last thread dies. */
  readonly #turns: Pool<number>;
  readonly #longestTaskMs: number;
  #isClosed = false;

  constructor({ module, standing, most, niceness, longestTaskMs = LONGEST_TASK_MS }: LaneOptions) {
    this.#longestTaskMs = longestTaskMs;
    this.#turns = new Pool(Array.from({ length: most }, (_, turn) => turn));
    this.#workers = new Piscina({
      filename: module.href,
      minThreads: standing,
      maxThreads: most,
      idleTimeout: IDLE_THREAD_MS,
      niceIncrement: process.platform === 'linux' ? niceness : 0,
      recordTiming: false,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
    });
    // A thread that dies between tasks is replaced. Without a listener it would end the process.
    this.#workers.on('error', () => {});
  }

  get load(): LaneLoad {
    return { threads: this.#workers.threads.length, running: this.#turns.lent, waiting: this.#turns.waiting };
  }

  /** `module` exports the task, if the lane's own does not. What is in `moved` is handed over, not copied. */
  run<Input, Output>(
    task: (input: Input) => Output | Promise<Output>,
    input: Input,
    { module, moved }: { module?: URL; moved?: ArrayBuffer[] } = {},
  ): Promise<Output> {
    return this.#turns.lend(async () => {
      if (this.#isClosed) throw new Error('The service is stopping.');
      const overdue = new AbortController();
      const timer = setTimeout(() => overdue.abort(), this.#longestTaskMs).unref();
      try {
        const options = { name: task.name, filename: module?.href, transferList: moved, signal: overdue.signal };
        return (await this.#workers.run(input, options)) as Output;
      } catch (cause) {
        if (overdue.signal.aborted) throw tooCostly('time', cause);
        if ((cause as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY') throw tooCostly('memory', cause);
        throw cause;
      } finally {
        clearTimeout(timer);
      }
    });
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.#workers.destroy();
  }
}

const tooCostly = (resource: string, cause: unknown): Problem =>
  new Problem('too_costly', `Analysing the page takes more ${resource} than the service allows.`, { cause });
