// Replicas ask a host in turns. Only one at a time starts requests, so its gate's limits are those of all, and a
// request costs no query.
import type { Coordinator } from '../../store/coordinator.js';
import { Lease } from '../../store/lease.js';
import { sleep } from './waiting.js';

/** The length of a turn while another replica waits. */
const SLICE_MS = 2000;
const RENEWAL_MS = 500;
const ASK_AGAIN_MS = 100;

/** Whoever has just had a turn asks later than the others, or two could pass the host back and forth before a third. */
const STAND_BACK_MS = 300;

/** What the next replica must know of a host. */
export interface Handover {
  sinceStartMs: number;
  pauseMs: number;
}

/** The gate, as its turn sees it. */
export interface HostLoad {
  readonly active: number;
  readonly waiting: number;
  readonly handover: Handover;
  takeOver(handover: Handover): void;
  /** Whether requests may start has changed. */
  advance(): void;
  refuseAll(reason: Error): void;
}

interface Note {
  by: string;
  /** As of the writing, so that a difference between two clocks cannot shorten a Crawl-delay. */
  sinceStartMs: number;
  /** By the wall clock, as the note may lie for hours. */
  pausedUntil: number;
}

export class HostTurn {
  readonly #lease: Lease;
  readonly #traffic: HostLoad;
  #attempt: { halt: AbortController; ended: Promise<void> } | undefined;
  #isOpen = false;
  #hasStarted = false;
  #onDrained: (() => void) | undefined;

  constructor(coordinator: Coordinator, host: string, traffic: HostLoad) {
    this.#lease = new Lease(coordinator, `host ${host}`);
    this.#traffic = traffic;
  }

  /** Whether a request may start now. If not, the turn is asked for, and the gate is told when it has come. */
  claim(): boolean {
    if (this.#attempt === undefined) {
      const halt = new AbortController();
      this.#attempt = { halt, ended: this.#run(halt.signal) };
    }
    return this.#isOpen && this.#lease.isHeld;
  }

  started(): void {
    this.#hasStarted = true;
  }

  /** No request is under way any more. */
  drained(): void {
    this.#onDrained?.();
  }

  /** Gives the host up now, and not once it is found idle. */
  async letGo(): Promise<void> {
    this.#attempt?.halt.abort();
    await this.#attempt?.ended;
  }

  async #run(signal: AbortSignal): Promise<void> {
    try {
      if (await this.#take(signal)) {
        const wasWanted = await this.#hold(signal).finally(() => this.#release());
        if (wasWanted) await rest(STAND_BACK_MS, signal);
      }
    } catch (error) {
      // As it is no FetchFailure, it stops the scan like any trouble with the store, and the URLs stay pending.
      this.#traffic.refuseAll(error as Error);
    }
    this.#attempt = undefined;
    this.#traffic.advance();
  }

  async #take(signal: AbortSignal): Promise<boolean> {
    for (;;) {
      const taken = await this.#lease.take();
      if (taken !== undefined) {
        if (taken.note !== null) this.#read(JSON.parse(taken.note) as Note);
        return true;
      }
      await rest(ASK_AGAIN_MS, signal);
      if (signal.aborted || this.#traffic.waiting === 0) return false;
    }
  }

  /** Gives whether the turn ended for another replica's sake. */
  async #hold(signal: AbortSignal): Promise<boolean> {
    const traffic = this.#traffic;
    const sliceEnd = performance.now() + SLICE_MS;
    [this.#isOpen, this.#hasStarted] = [true, false];
    traffic.advance();
    while (!signal.aborted && traffic.active + traffic.waiting > 0) {
      // Should this replica die, its last request may start at the very end of the lease.
      const renewal = await this.#lease.renew(this.#note(0)).catch((error: unknown) => {
        if (!this.#lease.isHeld) throw error;
      });
      if (renewal === 'lost') return false;
      // A turn has at least one request, however long the Crawl-delay.
      this.#isOpen = renewal !== 'wanted' || !this.#hasStarted || performance.now() < sliceEnd;
      traffic.advance();
      if (this.#isOpen || traffic.active > 0) await this.#untilRenewal(signal);
      if (!this.#isOpen && traffic.active === 0) return true;
    }
    return false;
  }

  /** The wait ends early once a turn that is over has drained. */
  async #untilRenewal(signal: AbortSignal): Promise<void> {
    const drained = new AbortController();
    this.#onDrained = this.#isOpen ? undefined : (): void => drained.abort();
    await rest(RENEWAL_MS, signal, drained.signal);
  }

  #release(): Promise<void> {
    this.#isOpen = false;
    return this.#lease.release(this.#note(this.#traffic.handover.sinceStartMs));
  }

  #note(sinceStartMs: number): string {
    const { pauseMs } = this.#traffic.handover;
    const note: Note = {
      by: this.#lease.holder,
      // JSON has no Infinity.
      sinceStartMs: Math.min(sinceStartMs, Number.MAX_SAFE_INTEGER),
      pausedUntil: pauseMs > 0 ? Date.now() + pauseMs : 0,
    };
    return JSON.stringify(note);
  }

  #read({ by, sinceStartMs, pausedUntil }: Note): void {
    if (by !== this.#lease.holder) this.#traffic.takeOver({ sinceStartMs, pauseMs: pausedUntil - Date.now() });
  }
}

const rest = (ms: number, ...signals: AbortSignal[]): Promise<void> => sleep(ms, signals).catch(() => {});
