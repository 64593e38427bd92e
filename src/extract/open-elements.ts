/**
 * The parser's stack of open elements, with every question answered in constant time.
 * htmlparser2's own stack is shifted and searched at each tag, which is quadratic on unclosed elements.
 */
export class OpenElements {
  readonly #names: string[] = [];
  readonly #depthsByName = new Map<string, number[]>();

  get depth(): number {
    return this.#names.length;
  }

  push(name: string): void {
    const depths = this.#depthsByName.get(name);
    if (depths === undefined) this.#depthsByName.set(name, [this.depth]);
    else depths.push(this.depth);
    this.#names.push(name);
  }

  pop(): void {
    this.#depthsByName.get(this.#names.pop() ?? '')?.pop();
  }

  /** The depth of the innermost open element of this name, or -1. */
  innermost(name: string): number {
    return this.#depthsByName.get(name)?.at(-1) ?? -1;
  }

  innermostOf(names: Iterable<string>): number {
    let depth = -1;
    for (const name of names) depth = Math.max(depth, this.innermost(name));
    return depth;
  }
}
