import { MINUTE_MS } from '../util/time.js';

/** A request may be early by this share of its cost, which absorbs the rounding of many small costs. */
export const ROUNDING_SHARE = 0.01;

/** A token bucket for each key: a minute's requests may come at once, and they come back evenly. */
export class RateLimiter {
  /** For each key, when its bucket will be full again. */
  readonly #fullAt = new Map<string, number>();

  /** Counts a request and gives 0, or gives how many milliseconds it came too early. */
  take(key: string, perMinute: number, now: number): number {
    const owedMs = Math.max(0, (this.#fullAt.get(key) ?? now) - now);
    const costMs = MINUTE_MS / perMinute;
    const earlyMs = owedMs + costMs - MINUTE_MS;
    if (earlyMs > costMs * ROUNDING_SHARE) return earlyMs;
    this.#fullAt.set(key, now + owedMs + costMs);
    return 0;
  }
}
