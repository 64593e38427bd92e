import { createHash } from 'node:crypto';

/** A stream of choices that its names fix, so that a reader, a seed and a number give the same case anywhere. */
export class Random {
  #state;

  constructor(...names) {
    this.#state = createHash('sha256').update(names.join('/')).digest().readInt32LE();
  }

  /** A whole number from 0 up to `end`, which is excluded. */
  below(end) {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return Math.floor((((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32) * end);
  }

  oneIn(count) {
    return this.below(count) === 0;
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }

  /** Up to `most` results of `make`, and more often few than many. */
  some(most, make) {
    return Array.from({ length: this.below(this.below(most + 1) + 2) }, (_, index) => make(index)).slice(0, most);
  }

  bytes(length) {
    return Buffer.from(Array.from({ length }, () => this.below(256)));
  }
}
