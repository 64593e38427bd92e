import type { Payload } from './host.js';
import { messageOf } from './pages.js';

/**
 * The plugin's writes outside any request. SQLite has one writer, and a write that meets an open transaction spoils
 * its connection: the next transaction on it fails to commit, and Payload reports that save as a success.
 */
export class Writer {
  readonly #payload: Payload;
  readonly #takesTurns: boolean;
  readonly #waiting: (() => Promise<void>)[] = [];
  #turn: Promise<unknown> = Promise.resolve();

  constructor(payload: Payload) {
    const { db } = payload;
    this.#payload = payload;
    this.#takesTurns = db.name === 'sqlite' && Boolean(db.transactionOptions);
    if (!this.#takesTurns) return;
    // Payload has no hooks for transactions.
    db.beginTransaction = this.#inTurn(db.beginTransaction.bind(db));
    db.commitTransaction = this.#inTurn(db.commitTransaction.bind(db));
    db.rollbackTransaction = this.#inTurn(db.rollbackTransaction.bind(db));
  }

  /** It does not wait for a transaction's end, since that transaction may be waiting for the caller. */
  async write(work: () => Promise<void>): Promise<void> {
    if (!this.#takesTurns) return work();
    await this.#inTurn(async () => this.#waiting.push(work))();
  }

  #inTurn<Args extends unknown[], Result>(step: (...args: Args) => Promise<Result>): typeof step {
    return (...args) => {
      const result = this.#turn.then(() => step(...args)).finally(() => this.#writeWaiting());
      this.#turn = result.catch(() => {});
      return result;
    };
  }

  async #writeWaiting(): Promise<void> {
    const { db, logger } = this.#payload;
    if (Object.keys(db.sessions ?? {}).length > 0) return;
    for (const work of this.#waiting.splice(0))
      await work().catch((error: unknown) => logger.error(`pageprint: a write failed. ${messageOf(error)}`));
  }
}
