import { integers } from './scratch.js';

/** A key that finds no slot in so many steps goes into a Map, so that no page can be written to make look-ups slow. */
const MOST_STEPS = 16;
const OVERFLOWED = -1;

/** A map from 32-bit keys to positive integers, in two typed arrays. Unlike a Map, it allocates nothing for an entry. */
export class HashTable {
  #keys: Int32Array;
  #values: Int32Array;
  #size = 0;
  #overflow: Map<number, number> | undefined;

  constructor(expected: number) {
    const slots = 1 << (33 - Math.clz32(expected | 1));
    this.#keys = integers(slots);
    this.#values = integers(slots);
  }

  /** 0 for a key that is not there. */
  get(key: number): number {
    const slot = this.#slotOf(key);
    return slot === OVERFLOWED ? (this.#overflow?.get(key) ?? 0) : this.#values[slot];
  }

  set(key: number, value: number): void {
    const slot = this.#slotOf(key);
    if (slot === OVERFLOWED) return void (this.#overflow ??= new Map()).set(key, value);
    if (this.#values[slot] === 0) this.#size += 1;
    this.#keys[slot] = key;
    this.#values[slot] = value;
    if (2 * this.#size > this.#keys.length) this.#grow();
  }

  #slotOf(key: number): number {
    const keys = this.#keys;
    const values = this.#values;
    const mask = keys.length - 1;
    let slot = Math.imul(key, 0x9e3779b1) >>> Math.clz32(mask);
    for (let steps = 0; values[slot] !== 0 && keys[slot] !== key; steps += 1) {
      if (steps === MOST_STEPS) return OVERFLOWED;
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  #grow(): void {
    const [keys, values, overflow] = [this.#keys, this.#values, this.#overflow];
    this.#keys = integers(2 * keys.length);
    this.#values = integers(2 * keys.length);
    this.#size = 0;
    this.#overflow = undefined;
    for (let slot = 0; slot < keys.length; slot += 1) if (values[slot] !== 0) this.set(keys[slot], values[slot]);
    overflow?.forEach((value, key) => this.set(key, value));
  }
}
