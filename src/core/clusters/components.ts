import { appendTo } from '../../util/lists.js';

/** Connected components of pages, by union-find with path halving. */
export class Components {
  readonly #parents = new Map<number, number>();

  rootOf(page: number): number {
    let current = page;
    for (
      let parent = this.#parents.get(current);
      parent !== undefined && parent !== current;
      parent = this.#parents.get(current)
    ) {
      const grandparent = this.#parents.get(parent) ?? parent;
      this.#parents.set(current, grandparent);
      current = grandparent;
    }
    return current;
  }

  join(a: number, b: number): void {
    const [rootA, rootB] = [this.rootOf(a), this.rootOf(b)];
    const root = Math.min(rootA, rootB);
    this.#parents.set(rootA, root).set(rootB, root);
  }

  /** Each set of pages that were joined. */
  groups(): number[][] {
    const groups = new Map<number, number[]>();
    for (const page of this.#parents.keys()) appendTo(groups, this.rootOf(page), page);
    return [...groups.values()];
  }
}
