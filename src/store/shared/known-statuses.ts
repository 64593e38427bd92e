import type { SentenceStatus } from '../../core/template/ranges.js';
import type { RepeatCounts } from './repeat-counts.js';
import { hasRulings, readSentenceStatuses } from './template.js';
import type { Transaction } from './transaction.js';

interface Known {
  collection: number;
  decisions: number;
  hasRulings: Promise<boolean>;
  isLearned: Map<number, boolean>;
}

/** The statuses that a write has read. The pages of a batch have the same template, and each look-up would be a statement. */
export class KnownStatuses {
  readonly #tx: Transaction;
  readonly #counts: RepeatCounts;
  #known: Known | undefined;

  constructor(tx: Transaction, counts: RepeatCounts) {
    this.#tx = tx;
    this.#counts = counts;
  }

  /** `repeated` holds all of the sentences that may have been learned. */
  async of(collection: number, sentences: number[], repeated: number[]): Promise<Map<number, SentenceStatus>> {
    const [tx, { decisions }] = [this.#tx, this.#counts];
    if (this.#known?.collection !== collection || this.#known.decisions !== decisions)
      this.#known = { collection, decisions, hasRulings: hasRulings(tx, collection), isLearned: new Map() };
    const known = this.#known;
    if (await known.hasRulings) return readSentenceStatuses(tx, collection, sentences, repeated);
    const unknown = repeated.filter((sentence) => !known.isLearned.has(sentence));
    if (unknown.length > 0) {
      const read = await readSentenceStatuses(tx, collection, [], unknown);
      for (const sentence of unknown) known.isLearned.set(sentence, read.has(sentence));
    }
    return new Map(repeated.filter((key) => known.isLearned.get(key)).map((key) => [key, 'learned']));
  }
}
