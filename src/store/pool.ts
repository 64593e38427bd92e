/** Lends each of its items to one borrower at a time, in the order of asking. */
export class Pool<Item> {
  readonly #size: number;
  readonly #idle: Item[];
  readonly #waiting: ((item: Item) => void)[] = [];

  constructor(items: Item[]) {
    this.#size = items.length;
    this.#idle = [...items];
  }

  async lend<Result>(work: (item: Item) => Promise<Result>): Promise<Result> {
    const item = await this.#take();
    try {
      return await work(item);
    } finally {
      const next = this.#waiting.shift();
      if (next === undefined) this.#idle.push(item);
      else next(item);
    }
  }

  /** Waits for those who have asked so far, and takes every item for good. */
  drain(): Promise<Item[]> {
    return Promise.all(Array.from({ length: this.#size }, () => this.#take()));
  }

  #take(): Promise<Item> {
    const item = this.#idle.pop();
    return item === undefined ? new Promise((resolve) => this.#waiting.push(resolve)) : Promise.resolve(item);
  }
}
