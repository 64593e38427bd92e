import { Worker } from 'node:worker_threads';
import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '../contract/problem.js';
import { Channel } from './channel.js';

/** Each thread costs some 50 MB, so it lives only while it is needed. */
const IDLE_MS = 10_000;

/** How long a thread has to close what it holds. */
const CLOSING_MS = 2000;

export interface ThreadOptions {
  entry: URL;
  workerData?: unknown;
  /** What the thread may call. */
  host?: object;
  /** It does not end after some idle seconds. */
  isKept?: boolean;
  youngHeapMb?: number;
  /** A call that takes longer ends the thread. */
  longestCallMs?: number;
}

/** What every entry offers. */
export interface Closable {
  close(): Promise<void>;
}

/** A worker thread that starts when it is needed, and again after it has ended or crashed. */
export class Thread<Remote extends Closable> {
  /** How many calls are under way. */
  calls = 0;
  readonly #options: ThreadOptions;
  #running: { worker: Worker; channel: Channel<Remote> } | undefined;
  #idle: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(options: ThreadOptions) {
    this.#options = options;
  }

  get isRunning(): boolean {
    return this.#running !== undefined;
  }

  /** While it runs, and nothing here may be using it. */
  get idle(): Remote | undefined {
    const channel = this.#running?.channel;
    return this.calls === 0 && channel?.heldResults === 0 ? channel.remote : undefined;
  }

  async call<Result>(work: (remote: Remote) => Promise<Result>): Promise<Result> {
    if (this.#isClosed) throw stopping();
    const { isKept, longestCallMs } = this.#options;
    const { worker, channel } = (this.#running ??= this.#start());
    const overdue =
      longestCallMs && setTimeout(() => void this.#end(worker, channel, tooCostly('time')), longestCallMs);
    clearTimeout(this.#idle);
    this.calls += 1;
    try {
      return await work(channel.remote);
    } finally {
      clearTimeout(overdue);
      if (--this.calls === 0 && !isKept) this.#idle = setTimeout(() => void this.stop(), IDLE_MS).unref();
    }
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.stop();
  }

  #start(): { worker: Worker; channel: Channel<Remote> } {
    const { entry, workerData, host = {}, youngHeapMb } = this.#options;
    // A thread refuses this flag, which a program that imports the library may have been started with.
    const execArgv = process.execArgv.some((flag) => flag.startsWith('--input-type')) ? [] : undefined;
    const worker = new Worker(entry, {
      workerData,
      execArgv,
      resourceLimits: { maxYoungGenerationSizeMb: youngHeapMb },
    });
    const channel = new Channel<Remote>(worker, host);
    worker.on('error', (error: NodeJS.ErrnoException) => {
      void this.#end(worker, channel, error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? tooCostly('memory') : error);
    });
    worker.on('exit', (code) => void this.#end(worker, channel, new Error(`A thread has exited with code ${code}.`)));
    return { worker, channel };
  }

  /** The next call starts it again. */
  async stop(): Promise<void> {
    if (this.#running === undefined) return;
    const { worker, channel } = this.#running;
    this.#running = undefined;
    await Promise.race([channel.remote.close().catch(() => {}), sleep(CLOSING_MS, undefined, { ref: false })]);
    await this.#end(worker, channel, stopping());
  }

  async #end(worker: Worker, channel: Channel<Remote>, reason: Error): Promise<void> {
    if (this.#running?.worker === worker) this.#running = undefined;
    channel.fail(reason);
    await worker.terminate();
  }
}

const stopping = (): Error => new Error('The service is stopping.');

const tooCostly = (resource: string): Problem =>
  new Problem('too_costly', `Answering this takes more ${resource} than the service allows.`);
