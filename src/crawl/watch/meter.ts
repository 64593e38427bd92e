import { FetchFailure, Postponed, type FetchRequest, type Reply, type Transport } from '../fetch/transport.js';
import type { ReservedRequests, Scheduler } from './scheduler.js';

/** What a refusal to serve, or no answer at all, counts as. */
const OVERLOADED_MS = 5000;

const isOverload = (status: number): boolean => status === 429 || status >= 502;

/** Counts and times a round's requests, and lets none through that the budget has not paid for. */
export class MeteredTransport implements Transport {
  requests = 0;
  /** By URL, the wait for the head of its last answer. */
  readonly responseTimes = new Map<string, number>();
  readonly #inner: Transport;
  #account: { scheduler: Scheduler; reservation: ReservedRequests } | undefined;
  #topUp: Promise<boolean> | undefined;

  constructor(inner: Transport) {
    this.#inner = inner;
  }

  /** The reservation grows as redirects and retries use it up. */
  drawOn(scheduler: Scheduler, reservation: ReservedRequests): void {
    this.#account = { scheduler, reservation };
  }

  async get<Result>(ask: FetchRequest, read: (reply: Reply) => Promise<Result>): Promise<Result> {
    while (this.requests >= (this.#account?.reservation.requests ?? 0))
      if (!(await (this.#topUp ??= this.#reserveMore()))) throw new Postponed();
    this.requests += 1;
    const start = performance.now();
    let ms: number | undefined;
    try {
      return await this.#inner.get(ask, (reply) => {
        ms = Math.max(performance.now() - start, isOverload(reply.status) ? OVERLOADED_MS : 0);
        return read(reply);
      });
    } catch (error) {
      if (error instanceof FetchFailure && error.kind === 'passing') ms ??= OVERLOADED_MS;
      throw error;
    } finally {
      if (ms !== undefined) this.responseTimes.set(ask.url, ms);
    }
  }

  /** Once it has given false, that stands for the rest of the round. */
  async #reserveMore(): Promise<boolean> {
    const { scheduler, reservation } = this.#account ?? {};
    const more = await scheduler?.reserveMore();
    if (reservation === undefined || !more?.requests) return false;
    reservation.requests += more.requests;
    this.#topUp = undefined;
    return true;
  }
}
