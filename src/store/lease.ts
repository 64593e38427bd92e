import { randomUUID } from 'node:crypto';
import type { Coordinator, LeaseState } from './coordinator.js';

/** What a dead replica held is free after this long. */
export const LEASE_MS = 6000;

/** What is started at the last moment must still get under way before another can take over. */
const MARGIN_MS = 1000;
const RENEWAL_MS = 1000;

/** One holder's side of a lease. It goes by its own clock, from before each request, and so errs on the safe side. */
export class Lease {
  readonly holder: string;
  readonly #coordinator: Coordinator;
  readonly #name: string;
  #safeUntil = -Infinity;

  constructor(coordinator: Coordinator, name: string, holder: string = randomUUID()) {
    this.#coordinator = coordinator;
    this.#name = name;
    this.holder = holder;
  }

  get isHeld(): boolean {
    return performance.now() < this.#safeUntil;
  }

  async take(): ReturnType<Coordinator['take']> {
    const askedAt = performance.now();
    const taken = await this.#coordinator.take(this.#name, this.holder, LEASE_MS);
    if (taken !== undefined) this.#safeUntil = askedAt + LEASE_MS - MARGIN_MS;
    return taken;
  }

  async renew(note: string | null): Promise<LeaseState> {
    const askedAt = performance.now();
    const tenure = await this.#coordinator.renew(this.#name, this.holder, LEASE_MS, note);
    this.#safeUntil = tenure === 'lost' ? -Infinity : askedAt + LEASE_MS - MARGIN_MS;
    return tenure;
  }

  /** It never fails: a lease that cannot be given back runs out. */
  async release(note: string | null): Promise<void> {
    this.#safeUntil = -Infinity;
    await this.#coordinator.release(this.#name, this.holder, note).catch(() => {});
  }
}

/** The same at each request, so that a replica which asks again keeps its place. */
const THIS_REPLICA = randomUUID();

/** Runs `work` unless another has the lease, and gives whether it did. */
export async function underLease(
  coordinator: Coordinator,
  name: string,
  work: (lease: Pick<Lease, 'isHeld'>) => Promise<void>,
): Promise<boolean> {
  const lease = new Lease(coordinator, name, THIS_REPLICA);
  if ((await lease.take()) === undefined) return false;
  let renewing: Promise<unknown> | undefined;
  const timer = setInterval(() => {
    // The work meets the same trouble with the store, and reports it.
    renewing ??= lease
      .renew(null)
      .catch(() => {})
      .finally(() => (renewing = undefined));
  }, RENEWAL_MS);
  try {
    await work(lease);
  } finally {
    clearInterval(timer);
    await renewing;
    await lease.release(null);
  }
  return true;
}
