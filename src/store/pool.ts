/** Lends each of its items to one borrower at a time, in the order of asking. */
export class Pool<Item> {
  readonly items: readonly Item[];
  readonly #idle: Item[];
  readonly #waiting: ((item: Item) => void)[] = [];

  constructor(items: Item[]) {
    this.items = items;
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

  #take(): Promise<Item> {
    const item = this.#idle.pop();
    return item === undefined ? new Promise((resolve) => this.#waiting.push(resolve)) : Promise.resolve(item);
  }
}
