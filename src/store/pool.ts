/** How a pool gets further items when long loans hold all that it has. */
export interface Growth<Item> {
  make: () => Item;
  most: number;
  /** How long borrowers wait, with no item coming back, before another is made. */
  afterMs: number;
}

/** Lends each of its items to one borrower at a time, in the order of asking. */
export class Pool<Item> {
  readonly #items: Item[];
  readonly #idle: Item[];
  readonly #waiting: ((item: Item) => void)[] = [];
  #growth: Growth<Item> | undefined;
  #patience: NodeJS.Timeout | undefined;

  constructor(items: Item[], growth?: Growth<Item>) {
    this.#items = [...items];
    this.#idle = [...items];
    this.#growth = growth;
  }

  get items(): readonly Item[] {
    return this.#items;
  }

  get lent(): number {
    return this.#items.length - this.#idle.length;
  }

  get waiting(): number {
    return this.#waiting.length;
  }

  async lend<Result>(work: (item: Item) => Promise<Result>): Promise<Result> {
    const item = await this.#take();
    try {
      return await work(item);
    } finally {
      this.#pass(item);
    }
  }

  stopGrowing(): void {
    this.#growth = undefined;
    clearTimeout(this.#patience);
  }

  #take(): Promise<Item> {
    const item = this.#idle.pop();
    if (item !== undefined) return Promise.resolve(item);
    return new Promise((resolve) => {
      if (this.#waiting.push(resolve) === 1) this.#awaitReturn();
    });
  }

  #pass(item: Item): void {
    const next = this.#waiting.shift();
    if (next === undefined) this.#idle.push(item);
    else next(item);
    this.#awaitReturn();
  }

  #awaitReturn(): void {
    clearTimeout(this.#patience);
    const growth = this.#growth;
    if (growth === undefined || this.#waiting.length === 0 || this.#items.length >= growth.most) return;
    this.#patience = setTimeout(() => this.#grow(growth), growth.afterMs);
  }

  #grow({ make }: Growth<Item>): void {
    let item: Item;
    try {
      item = make();
    } catch {
      // The borrowers lose nothing by it: they wait for the items that there are.
      return;
    }
    this.#items.push(item);
    this.#pass(item);
  }
}
