import * as hashing from './hash.js';
import { integers } from './scratch.js';

// Bound here, since V8 would fetch and check an import at each use in a loop.
const { TABLE_SEED, stir } = hashing;

/** A map from 32-bit keys to positive integers, in two typed arrays. It allocates nothing for an entry, as a Map does. */
export class HashTable {
  #keys: Int32Array;
  #values: Int32Array;
  #size = 0;

  constructor(expected: number) {
    const slots = 1 << (33 - Math.clz32(expected | 1));
    this.#keys = integers(slots);
    this.#values = integers(slots);
  }

  /** 0 for a key that is not there. */
  get(key: number): number {
    return this.#values[this.#slotOf(key)];
  }

  set(key: number, value: number): void {
    const slot = this.#slotOf(key);
    if (this.#values[slot] === 0) this.#size += 1;
    this.#keys[slot] = key;
    this.#values[slot] = value;
    if (2 * this.#size > this.#keys.length) this.#grow();
  }

  #slotOf(key: number): number {
    const keys = this.#keys;
    const values = this.#values;
    const mask = keys.length - 1;
    let slot = Math.imul(stir(TABLE_SEED, key), 0x85ebca6b) >>> Math.clz32(mask);
    while (values[slot] !== 0 && keys[slot] !== key) slot = (slot + 1) & mask;
    return slot;
  }

  #grow(): void {
    const [keys, values] = [this.#keys, this.#values];
    this.#keys = integers(2 * keys.length);
    this.#values = integers(2 * keys.length);
    this.#size = 0;
    for (let slot = 0; slot < keys.length; slot += 1) if (values[slot] !== 0) this.set(keys[slot], values[slot]);
  }
}
