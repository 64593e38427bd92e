import { ServiceError } from './errors.js';

/** A timer that is set for longer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Ends one call when its time is up or its caller aborts, whichever is first. */
export class Deadline {
  readonly #controller = new AbortController();
  readonly #callers: AbortSignal | undefined;
  readonly #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #follow = (): void => this.#controller.abort(this.#callers?.reason);

  constructor(origin: string, timeoutMs: number, signal: AbortSignal | undefined) {
    if (!(timeoutMs > 0)) throw new RangeError('timeoutMs must be above 0, or Infinity for no limit.');
    signal?.throwIfAborted();
    this.#callers = signal;
    signal?.addEventListener('abort', this.#follow);
    if (timeoutMs > LONGEST_TIMER_MS) return;
    this.#timer = setTimeout(() => {
      this.#controller.abort(new ServiceError('timeout', `No answer from ${origin} within ${timeoutMs / 1000} s.`));
    }, timeoutMs);
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Waits for `step` no longer than the deadline, even if it heeds no signal, as a caller's own `fetch` may not. */
  async within<Result>(step: () => Result | Promise<Result>): Promise<Result> {
    const { signal } = this;
    signal.throwIfAborted();
    let stop = (): void => {};
    const stopped = new Promise<never>((_, reject) => (stop = () => reject(signal.reason as Error)));
    signal.addEventListener('abort', stop);
    try {
      return await Promise.race([step(), stopped]);
    } finally {
      signal.removeEventListener('abort', stop);
    }
  }

  release(): void {
    clearTimeout(this.#timer);
    this.#callers?.removeEventListener('abort', this.#follow);
  }
}
