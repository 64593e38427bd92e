const EMPTY = -1;

/** A map from a term, which is a hash already, to its weight. A Map would keep each weight as an object of its own. */
export class TermWeights {
  readonly #terms: Int32Array;
  readonly #weights: Float64Array;

  constructor(entries: [term: number, weight: number][]) {
    const slots = 2 ** Math.ceil(Math.log2(2 * entries.length + 1));
    this.#terms = new Int32Array(slots).fill(EMPTY);
    this.#weights = new Float64Array(slots);
    for (const [term, weight] of entries) {
      const slot = this.#slotOf(term);
      this.#terms[slot] = term;
      this.#weights[slot] = weight;
    }
  }

  /** 0 for a term that is not listed. */
  get(term: number): number {
    const slot = this.#slotOf(term);
    return this.#terms[slot] === EMPTY ? 0 : this.#weights[slot];
  }

  #slotOf(term: number): number {
    const terms = this.#terms;
    const mask = terms.length - 1;
    let slot = term & mask;
    while (terms[slot] !== term && terms[slot] !== EMPTY) slot = (slot + 1) & mask;
    return slot;
  }
}
