/** An answer is slow from twice the usual time plus this, which is more than our own event loop may add. */
const SLOW_MARGIN_MS = 500;
const SHORTEST_GOOD_RUN = 5;

/** How far one answer moves the usual time. A slow one counts little, so that a strained server is not soon normal. */
const WEIGHT = 0.2;
const SLOW_WEIGHT = 0.03;

/** What a request knew of the limit when it began. */
interface Stamp {
  /** The caller's own limit. */
  most: number;
  drops: number;
}

/** How many requests a host bears at once. It drops fast and grows slowly. */
export class AdaptiveLimit {
  #limit = Infinity;
  #drops = 0;
  #goodRun = 0;
  #usualMs: number | undefined;

  within(most: number): number {
    return Math.max(1, Math.min(this.#limit, most));
  }

  stamp(most: number): Stamp {
    return { most, drops: this.#drops };
  }

  failed(stamp: Stamp): void {
    this.#drop(stamp, 1 / 2);
  }

  answered(stamp: Stamp, headMs: number): void {
    const usual = this.#usualMs ?? headMs;
    const isSlow = headMs > 2 * usual + SLOW_MARGIN_MS;
    this.#usualMs = usual + (headMs - usual) * (isSlow ? SLOW_WEIGHT : WEIGHT);
    if (isSlow) return this.#drop(stamp, 3 / 4);
    this.#goodRun += 1;
    if (this.#limit >= stamp.most || this.#goodRun < Math.max(SHORTEST_GOOD_RUN, this.#limit)) return;
    this.#limit += 1;
    this.#goodRun = 0;
  }

  #drop({ most, drops }: Stamp, factor: number): void {
    this.#goodRun = 0;
    // A request that began before the last drop says nothing of the lower limit.
    if (drops !== this.#drops) return;
    this.#drops += 1;
    this.#limit = Math.max(1, Math.floor(this.within(most) * factor));
  }
}
