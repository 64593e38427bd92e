/** Lets a number of borrowers work at once, and the others in the order of asking. */
export class Pool<Item> {
  readonly #size: number;
  readonly #idle: Item[];
  readonly #waiting: ((item: Item) => void)[] = [];

  constructor(items: Item[]) {
    this.#size = items.length;
    this.#idle = [...items];
  }

  get lent(): number {
    return this.#size - this.#idle.length;
  }

  get waiting(): number {
    return this.#waiting.length;
  }

  async lend<Result>(work: (item: Item) => Promise<Result>): Promise<Result> {
    const item =
      this.#idle.length > 0 ? (this.#idle.pop() as Item) : await new Promise<Item>((take) => this.#waiting.push(take));
    try {
      return await work(item);
    } finally {
      const next = this.#waiting.shift();
      if (next === undefined) this.#idle.push(item);
      else next(item);
    }
  }
}
