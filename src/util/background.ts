import { setTimeout as sleep } from 'node:timers/promises';

const RETRY_MS = 5000;

/** Another process on the same store can leave work, and wakes no one. */
const POLL_MS = 2000;

/** Repeats a step of work while there is any, once it is started. What is left to do is in the store, not here. */
export class Background {
  readonly #step: () => Promise<boolean>;
  readonly #stopping = new AbortController();
  #onError: ((error: unknown) => void) | undefined;
  #poll: NodeJS.Timeout | undefined;
  #isWanted = false;
  #running: Promise<void> | undefined;

  /** `step` gives whether it found something to do. */
  constructor(step: () => Promise<boolean>) {
    this.#step = step;
  }

  /** A step that fails is reported, and tried again later. */
  start(onError: (error: unknown) => void): void {
    this.#onError = onError;
    this.#poll = setInterval(() => this.wake(), POLL_MS).unref();
    this.wake();
  }

  /** Call it once new work is committed. */
  wake(): void {
    this.#isWanted = true;
    if (this.#onError !== undefined) this.#running ??= this.#run(this.#onError);
  }

  /** Does the work now, for a caller that needs it done: all of it, or for as long as it is wanted. */
  async finish(isWanted = async (): Promise<boolean> => true): Promise<void> {
    while ((await isWanted()) && (await this.#step()));
  }

  /** Waits for the step that is under way. */
  async stop(): Promise<void> {
    this.#onError = undefined;
    clearInterval(this.#poll);
    this.#stopping.abort();
    await this.#running;
  }

  async #run(onError: (error: unknown) => void): Promise<void> {
    const { signal } = this.#stopping;
    do {
      this.#isWanted = false;
      try {
        if (await this.#step()) this.#isWanted = true;
      } catch (error) {
        onError(error);
        this.#isWanted = true;
        await sleep(RETRY_MS, undefined, { signal }).catch(() => {});
      }
    } while (this.#isWanted && !signal.aborted);
    this.#running = undefined;
  }
}
