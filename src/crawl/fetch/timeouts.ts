import { FetchFailure, type FetchRequest } from './transport.js';
import { LONGEST_TIMER_MS, waitInWords, unlessAborted } from './waiting.js';

/** The time-outs of one request. Its clock runs only while something waits for the server. */
export class RequestTimeouts {
  readonly #ask: FetchRequest;
  readonly #request: AbortController;
  #leftMs: number;

  constructor(ask: FetchRequest, request: AbortController) {
    this.#ask = ask;
    this.#request = request;
    this.#leftMs = ask.totalMs;
  }

  /** Aborts the request if `work` takes too long. `status` is that of the answer, once there is one. */
  async wait<Result>(work: Promise<Result>, status?: number): Promise<Result> {
    const start = performance.now();
    const timer = setTimeout(
      () => this.#request.abort(new FetchFailure('passing', this.#complaint(status), status)),
      Math.max(0, Math.min(this.#ask.silenceMs, this.#leftMs, LONGEST_TIMER_MS)),
    );
    try {
      return await unlessAborted(work, [this.#request.signal]);
    } finally {
      clearTimeout(timer);
      this.#leftMs -= performance.now() - start;
      if (this.#leftMs < 0) this.#request.abort(new FetchFailure('passing', this.#complaint(status), status));
    }
  }

  #complaint(status: number | undefined): string {
    const { silenceMs, totalMs } = this.#ask;
    if (status === undefined) return `timed out: no answer in ${waitInWords(Math.min(silenceMs, totalMs))}`;
    return this.#leftMs < silenceMs
      ? `timed out: the answer was not complete after ${waitInWords(totalMs)}`
      : `timed out: the answer stalled for ${waitInWords(silenceMs)}`;
  }
}
