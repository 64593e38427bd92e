import { hashRuns } from '../text/hash.js';

/** From this ratio of lengths, it is quicker to seek the short text's runs in the long one. */
const MUCH_LONGER = 4;

/** Where each run of a fixed number of words occurs in a text: a chained hash table in typed arrays. */
export class RunIndex {
  /** The hash of the run that starts at each word. */
  readonly runs: Int32Array;
  readonly #firsts: Int32Array;
  readonly #nexts: Int32Array;
  readonly #remaining: Uint8Array;

  constructor(words: Int32Array, runLength: number) {
    this.runs = hashRuns(words, runLength);
    this.#firsts = new Int32Array(2 ** Math.ceil(Math.log2(2 * this.runs.length + 2))).fill(-1);
    this.#nexts = new Int32Array(this.runs.length);
    this.#remaining = new Uint8Array(this.runs.length);
    for (let start = this.runs.length - 1; start >= 0; start -= 1) {
      const slot = this.#slotOf(this.runs[start]);
      const next = this.#firsts[slot];
      this.#nexts[start] = next;
      this.#remaining[start] = next < 0 ? 1 : Math.min(255, this.#remaining[next] + 1);
      this.#firsts[slot] = start;
    }
  }

  /** The first start of a run with this hash, or -1. */
  first(run: number): number {
    return this.#firsts[this.#slotOf(run)];
  }

  /** For each run of another text, its first start in this one, or -1. */
  firstOfEach(other: RunIndex): Int32Array {
    const firsts = new Int32Array(other.runs.length);
    if (other.runs.length < MUCH_LONGER * this.runs.length) {
      for (let i = 0; i < firsts.length; i += 1) firsts[i] = this.first(other.runs[i]);
      return firsts;
    }
    firsts.fill(-1);
    this.runs.forEach((run, start) => {
      if (this.first(run) === start) for (let at = other.first(run); at >= 0; at = other.next(at)) firsts[at] = start;
    });
    return firsts;
  }

  /** The next start of the run that starts here, or -1. */
  next(start: number): number {
    return this.#nexts[start];
  }

  /** How often the run that starts here occurs from here on, up to 255. */
  remaining(start: number): number {
    return this.#remaining[start];
  }

  #slotOf(run: number): number {
    const mask = this.#firsts.length - 1;
    let slot = run & mask;
    while (this.#firsts[slot] >= 0 && this.runs[this.#firsts[slot]] !== run) slot = (slot + 1) & mask;
    return slot;
  }
}
