import { LRUCache } from 'lru-cache';
import { PLACE_KEPT_MS, type Coordinator, type LeaseState } from './coordinator.js';
import { RateLimiter } from './rate-limit.js';

/** Each host that was ever asked leaves a note. */
const MOST_LEASES = 10_000;

interface Lease {
  holder: string | null;
  heldUntil: number;
  next: string | null;
  nextUntil: number;
  note: string | null;
}

/** For a service that is one process. */
export class LocalCoordinator implements Coordinator {
  readonly #leases = new LRUCache<string, Lease>({ max: MOST_LEASES });
  readonly #limiter = new RateLimiter();

  async take(name: string, holder: string, ms: number): ReturnType<Coordinator['take']> {
    const now = performance.now();
    const lease = this.#leases.get(name) ?? { holder: null, heldUntil: 0, next: null, nextUntil: 0, note: null };
    this.#leases.set(name, lease);
    if (lease.next !== holder && lease.nextUntil > now) return undefined;
    if (lease.heldUntil > now) return void Object.assign(lease, { next: holder, nextUntil: now + PLACE_KEPT_MS });
    Object.assign(lease, { holder, heldUntil: now + ms, next: null, nextUntil: 0 });
    return { note: lease.note };
  }

  async renew(name: string, holder: string, ms: number, note: string | null): Promise<LeaseState> {
    const [lease, now] = [this.#leases.get(name), performance.now()];
    if (lease?.holder !== holder) return 'lost';
    Object.assign(lease, { heldUntil: now + ms, note });
    return lease.nextUntil > now ? 'wanted' : 'held';
  }

  async release(name: string, holder: string, note: string | null): Promise<void> {
    const lease = this.#leases.get(name);
    if (lease?.holder !== holder) return;
    Object.assign(lease, { holder: null, heldUntil: 0, note });
    if (note === null && lease.nextUntil <= performance.now()) this.#leases.delete(name);
  }

  async spend(name: string, perMinute: number): Promise<number> {
    return this.#limiter.take(name, perMinute, performance.now());
  }
}
