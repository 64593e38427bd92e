// Most words of a page have been met on earlier ones, so what is worked out about a word is kept. A Map would need each
// word cut out of its text first, and the garbage collector would walk through all of them again and again.
import { randomInt } from 'node:crypto';
import { stir } from './hash.js';

/** Unknown outside the thread, so that no page can be written to give a word another's key. */
const SEEDS = Int32Array.from([0, 1], () => randomInt(2 ** 32));

/** Tells a word as it is written from any other, by 64 bits. It is valid until it is read again. */
export class WordKey {
  high = 0;
  low = 0;

  read(units: Uint16Array, start: number, end: number): this {
    let high = SEEDS[0];
    let low = SEEDS[1];
    for (let i = start; i < end; i += 1) {
      high = stir(high, units[i]);
      low = Math.imul(low + high, 0x85ebca6b) ^ (low >>> 13);
    }
    this.high = high;
    this.low = low;
    return this;
  }
}

/** Each key has one slot, and takes it from the word that was there. */
export class WordCache<Value> {
  readonly #keys: Int32Array;
  readonly #values: (Value | undefined)[];
  readonly #shift: number;

  constructor(slotBits: number) {
    this.#keys = new Int32Array(2 << slotBits);
    this.#values = new Array<Value | undefined>(1 << slotBits).fill(undefined);
    this.#shift = 32 - slotBits;
  }

  get(high: number, low: number): Value | undefined {
    const slot = high >>> this.#shift;
    return this.#keys[2 * slot] === high && this.#keys[2 * slot + 1] === low ? this.#values[slot] : undefined;
  }

  set(high: number, low: number, value: Value): Value {
    const slot = high >>> this.#shift;
    this.#keys[2 * slot] = high;
    this.#keys[2 * slot + 1] = low;
    return (this.#values[slot] = value);
  }
}
