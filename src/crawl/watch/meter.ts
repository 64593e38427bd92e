import { FetchFailure, Postponed, type Ask, type Reply, type Transport } from '../fetch/transport.js';

/** What a refusal to serve, or no answer at all, counts as. */
const OVERLOADED_MS = 10_000;

const isOverload = (status: number): boolean => status === 429 || status >= 502;

/** Counts and times a round's requests, and lets none through beyond its limit. */
export class Meter implements Transport {
  limit = 0;
  requests = 0;
  /** The wait for the head of each answer. */
  readonly responseTimes: number[] = [];
  readonly #inner: Transport;

  constructor(inner: Transport) {
    this.#inner = inner;
  }

  async get<Result>(ask: Ask, read: (reply: Reply) => Promise<Result>): Promise<Result> {
    if (this.requests >= this.limit) throw new Postponed();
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
      if (ms !== undefined) this.responseTimes.push(ms);
    }
  }
}
