import type { Tag } from './tags.js';

/**
 * The parser's stack of open elements, with every question answered in constant time.
 * A stack that is searched at each tag is quadratic on unclosed elements.
 */
export class OpenElements {
  /** An element that has ended, and only waits for those inside it, has no tag. */
  readonly #tags: (Tag | undefined)[] = [];
  /** By depth: the depth of the next element outwards that has the same tag. */
  readonly #outerOfSameTag: number[] = [];
  /** By a tag's number: the depth of its innermost element. */
  readonly #innermost: number[] = [];
  readonly #blockDepths: number[] = [-1];

  get depth(): number {
    return this.#tags.length;
  }

  get current(): Tag | undefined {
    return this.depth === 0 ? undefined : this.#tags[this.depth - 1];
  }

  get isCurrentReleased(): boolean {
    return this.depth > 0 && this.current === undefined;
  }

  /** The depth of the innermost open block element, or -1. */
  get innermostBlock(): number {
    return this.#blockDepths[this.#blockDepths.length - 1];
  }

  push(tag: Tag): void {
    while (this.#innermost.length <= tag.number) this.#innermost.push(-1);
    if (tag.isBlock) this.#blockDepths.push(this.depth);
    this.#outerOfSameTag.push(this.#innermost[tag.number]);
    this.#innermost[tag.number] = this.depth;
    this.#tags.push(tag);
  }

  pop(): void {
    this.release(this.depth - 1);
    this.#tags.pop();
    this.#outerOfSameTag.pop();
    if (this.innermostBlock === this.depth) this.#blockDepths.pop();
  }

  /** Ends an element, the innermost of its tag, but not those inside it. */
  release(depth: number): void {
    const tag = this.#tags[depth];
    if (tag !== undefined) this.#innermost[tag.number] = this.#outerOfSameTag[depth];
    this.#tags[depth] = undefined;
  }

  /** The depth of the innermost open element with this tag, or -1. */
  innermost({ number }: Tag): number {
    return number < this.#innermost.length ? this.#innermost[number] : -1;
  }

  innermostOf(tags: readonly Tag[]): number {
    let depth = -1;
    for (const tag of tags) depth = Math.max(depth, this.innermost(tag));
    return depth;
  }
}
