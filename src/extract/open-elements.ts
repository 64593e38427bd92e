import { BLOCKS } from './tags.js';

/** In place of the name of an element that has ended, and only waits for those inside it. */
export const RELEASED = '/';

/**
 * The parser's stack of open elements, with every question answered in constant time.
 * htmlparser2's own stack is shifted and searched at each tag, which is quadratic on unclosed elements.
 */
export class OpenElements {
  readonly #names: string[] = [];
  readonly #depthsByName = new Map<string, number[]>();
  readonly #blockDepths: number[] = [];

  get depth(): number {
    return this.#names.length;
  }

  get current(): string {
    return this.#names.at(-1) ?? '';
  }

  /** The depth of the innermost open block element, or -1. */
  get innermostBlock(): number {
    return this.#blockDepths.at(-1) ?? -1;
  }

  push(name: string): void {
    if (BLOCKS.has(name)) this.#blockDepths.push(this.depth);
    const depths = this.#depthsByName.get(name);
    if (depths === undefined) this.#depthsByName.set(name, [this.depth]);
    else depths.push(this.depth);
    this.#names.push(name);
  }

  pop(): void {
    this.#depthsByName.get(this.#names.pop() ?? '')?.pop();
    if (this.innermostBlock === this.depth) this.#blockDepths.pop();
  }

  /** Ends the innermost element of this name, but not those inside it. */
  release(name: string): void {
    const depth = this.#depthsByName.get(name)?.pop();
    if (depth !== undefined) this.#names[depth] = RELEASED;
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
