import type { Coordinator } from '../../store/coordinator.js';
import { AdaptiveLimit } from './adaptive-limit.js';
import { HostTurn, type Handover, type HostLoad } from './host-turn.js';
import { Throttle } from './throttle.js';
import { FetchFailure } from './transport.js';
import { LONGEST_TIMER_MS, waitInWords, onAbort } from './waiting.js';

export const LONGEST_WAIT_MS = 10 * 60_000;
/** A mistaken Retry-After must not shut a host out for as long as the service runs. */
const LONGEST_PAUSE_MS = 24 * 3_600_000;

const OUTAGES_BEFORE_SPACING = 5;
const SPACING_STEP_MS = 50;
const WIDEST_SPACING_MS = 250;

/** A request may reach the server this much after its start, which must not shorten the Crawl-delay that it sees. */
const TRANSIT_MS = 300;

const MOST_GATES = 1000;

interface GateRequest {
  /** The most requests that the caller wants at this host at once. */
  concurrency: number;
  /** Asked at the request's turn, as robots.txt may have been read since it came. 0 for none. */
  crawlDelayMs(): number;
  /** Any of them ends the wait, with its reason. */
  signals: AbortSignal[];
  /** It takes the next turn, as someone waits for its answer. */
  goesFirst?: boolean;
}

/**
 * `error`: the host answered, but failed. `outage`: it is down or overloaded. `throttled`: an outage that fewer requests
 * a second would end. `unknown`: nothing was learned of it.
 */
export type Ending = 'good' | 'error' | 'outage' | 'throttled' | 'unknown';

export interface Slot {
  /** The answer's head has come, and asks for this pause of the whole host. */
  answered(pauseMs: number): void;
  leave(outcome: Ending): void;
}

/** The host asked for a pause that is too long to wait for. */
export class LongPause extends FetchFailure {
  constructor(pauseMs: number) {
    super('passing', `not fetched: the host asked for a pause of ${waitInWords(pauseMs)} with Retry-After`);
  }
}

export function hostKeyOf({ hostname, port, protocol }: URL): string {
  return `${hostname.replace(/\.$/, '')}:${port || (protocol === 'https:' ? 443 : 80)}`;
}

/** The gates of all hosts. A process's scans share it, and replicas take turns, so that a host sees one crawler. */
export class HostGates {
  /** The least recently used first. */
  readonly #gates = new Map<string, Gate>();
  readonly #coordinator: Coordinator;

  constructor(coordinator: Coordinator) {
    this.#coordinator = coordinator;
  }

  get size(): number {
    return this.#gates.size;
  }

  /** Waits for a turn at a host, named by `hostOf`. It rejects with a LongPause instead of waiting for one. */
  enter(host: string, request: GateRequest): Promise<Slot> {
    const gate = this.#gates.get(host) ?? new Gate(this.#coordinator, host);
    this.#gates.delete(host);
    if (this.#gates.size >= MOST_GATES) this.#forgetOne();
    this.#gates.set(host, gate);
    return gate.enter(request);
  }

  /** Leaves every host to the other replicas. Call it once the requests have been ended. */
  async letGo(): Promise<void> {
    await Promise.all(Array.from(this.#gates.values(), ({ turn }) => turn.letGo()));
  }

  #forgetOne(): void {
    let forgotten: string | undefined;
    for (const [host, gate] of this.#gates) {
      if (!gate.isIdle) continue;
      if (!gate.isPaused) return void this.#gates.delete(host);
      forgotten ??= host;
    }
    if (forgotten !== undefined) this.#gates.delete(forgotten);
  }
}

interface Waiter {
  request: GateRequest;
  admit(slot: Slot): void;
  refuse(reason: Error): void;
}

class Gate implements HostLoad {
  readonly turn: HostTurn;
  readonly #limit = new AdaptiveLimit();
  readonly #throttle = new Throttle();
  /** In the order of their coming, each with what stops the watch on its signals. */
  #waiters = new Map<Waiter, () => void>();
  #active = 0;
  #outages = 0;
  #lastStart = -Infinity;
  #pausedUntil = -Infinity;
  #timer: NodeJS.Timeout | undefined;

  constructor(coordinator: Coordinator, host: string) {
    this.turn = new HostTurn(coordinator, host, this);
  }

  get active(): number {
    return this.#active;
  }

  get waiting(): number {
    return this.#waiters.size;
  }

  get handover(): Handover {
    const now = performance.now();
    return { sinceStartMs: now - this.#lastStart, pauseMs: this.#pausedUntil - now };
  }

  get isIdle(): boolean {
    return this.#active === 0 && this.#waiters.size === 0;
  }

  get isPaused(): boolean {
    return this.#pausedUntil > performance.now();
  }

  enter(request: GateRequest): Promise<Slot> {
    return new Promise((admit, refuse) => {
      for (const signal of request.signals) signal.throwIfAborted();
      const waiter = { request, admit, refuse };
      const stopWatching = onAbort(request.signals, (reason) => {
        this.#remove(waiter).refuse(reason);
        // Not at once: the same signal may be about to take out the next in line.
        queueMicrotask(() => this.advance());
      });
      if (request.goesFirst) this.#waiters = new Map([[waiter, stopWatching], ...this.#waiters]);
      else this.#waiters.set(waiter, stopWatching);
      this.advance();
    });
  }

  takeOver({ sinceStartMs, pauseMs }: Handover): void {
    const now = performance.now();
    this.#lastStart = Math.max(this.#lastStart, now - sinceStartMs);
    this.#pausedUntil = Math.max(this.#pausedUntil, now + Math.min(pauseMs, LONGEST_PAUSE_MS));
  }

  refuseAll(reason: Error): void {
    for (const waiter of this.#waiters.keys()) this.#remove(waiter).refuse(reason);
  }

  #remove(waiter: Waiter): Waiter {
    this.#waiters.get(waiter)?.();
    this.#waiters.delete(waiter);
    return waiter;
  }

  advance(): void {
    clearTimeout(this.#timer);
    for (const waiter of this.#waiters.keys()) {
      const now = performance.now();
      if (this.#pausedUntil - now > LONGEST_WAIT_MS) {
        this.#remove(waiter).refuse(new LongPause(this.#pausedUntil - now));
        continue;
      }
      if (!this.turn.claim()) return;
      const { concurrency } = waiter.request;
      const delayMs = waiter.request.crawlDelayMs();
      if (this.#active >= (delayMs > 0 ? 1 : this.#limit.within(concurrency))) return;
      const waitMs =
        Math.max(this.#pausedUntil, this.#lastStart + Math.max(delayMs, this.#spacingMs(), this.#throttle.gapMs)) - now;
      if (waitMs > 0) {
        this.#timer = setTimeout(() => this.advance(), Math.min(Math.ceil(waitMs), LONGEST_TIMER_MS));
        return;
      }
      this.#remove(waiter).admit(this.#slot(concurrency, now));
    }
  }

  /** A refused connection fails in no time, so a limit of one would still let thousands through in a second. */
  #spacingMs(): number {
    return Math.min(WIDEST_SPACING_MS, (this.#outages - OUTAGES_BEFORE_SPACING + 1) * SPACING_STEP_MS);
  }

  #slot(concurrency: number, start: number): Slot {
    const stamp = this.#limit.stamp(concurrency);
    let headMs = 0;
    this.#active += 1;
    this.#lastStart = start;
    this.turn.started();
    return {
      answered: (pauseMs): void => {
        const now = performance.now();
        headMs = now - start;
        this.#lastStart = Math.max(this.#lastStart, start + Math.min(headMs, TRANSIT_MS));
        if (pauseMs > 0) this.#pausedUntil = Math.max(this.#pausedUntil, now + Math.min(pauseMs, LONGEST_PAUSE_MS));
      },
      leave: (outcome): void => {
        this.#active -= 1;
        if (outcome === 'good') this.#limit.answered(stamp, headMs);
        else if (outcome !== 'unknown') this.#limit.failed(stamp);
        if (outcome === 'good') this.#throttle.answered();
        if (outcome === 'throttled') this.#throttle.refused(start, performance.now());
        if (outcome !== 'unknown') this.#outages = outcome === 'outage' ? this.#outages + 1 : 0;
        if (this.#active === 0) this.turn.drained();
        this.advance();
      },
    };
  }
}
