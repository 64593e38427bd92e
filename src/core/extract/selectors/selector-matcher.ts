import { NO_ATTRIBUTES, type Attributes } from '../html/attributes.js';
import { DEEPEST_NESTING } from '../html/tags.js';
import type { Step, SelectorSubject } from './selector.js';

// What an open element knows about a step: who matches it.
const ITSELF = 1;
const ITSELF_OR_ANCESTOR = 2;
const LAST_CHILD = 4;
const ANY_CHILD = 8;

const ASKED_OF_PARENT = { child: ITSELF, descendant: ITSELF_OR_ANCESTOR, adjacent: LAST_CHILD, sibling: ANY_CHILD };

interface Level {
  flags: Uint8Array;
  children: number;
  childrenByName: Map<string, number>;
}

/** Follows a stream of elements, and tells which steps the latest one matches. No tree is kept, only the open path. */
export class SelectorMatcher implements SelectorSubject {
  name = '';
  attributes = NO_ATTRIBUTES;
  position = 0;
  positionOfType = 0;
  readonly #steps: Step[];
  readonly #levels: Level[] = [];
  #depth = 0;
  #latest: Level;

  constructor(steps: Step[]) {
    this.#steps = steps;
    this.#latest = this.#levelAt(0);
  }

  open(name: string, attributes: Attributes): void {
    this.#depth += 1;
    // As in Chromium, elements that are nested too deep become siblings.
    const depth = Math.min(this.#depth, DEEPEST_NESTING);
    const [parent, own] = [this.#levelAt(depth - 1), this.#levelAt(depth)];
    this.name = name;
    this.attributes = attributes;
    this.position = parent.children += 1;
    this.positionOfType = (parent.childrenByName.get(name) ?? 0) + 1;
    parent.childrenByName.set(name, this.positionOfType);
    if (own.children > 0) own.childrenByName.clear();
    own.children = 0;
    this.#latest = own;
    this.#steps.forEach(({ tests, after }, step) => {
      const isPlaced = after === undefined || (parent.flags[after.step] & ASKED_OF_PARENT[after.combinator]) !== 0;
      const isMatch = isPlaced && tests.every((test) => test(this));
      own.flags[step] = isMatch ? ITSELF | ITSELF_OR_ANCESTOR : parent.flags[step] & ITSELF_OR_ANCESTOR;
    });
    for (let step = 0; step < this.#steps.length; step += 1) {
      parent.flags[step] = (parent.flags[step] & ~LAST_CHILD) | (this.matches(step) ? LAST_CHILD | ANY_CHILD : 0);
    }
  }

  close(): void {
    this.#depth -= 1;
  }

  matches(step: number): boolean {
    return (this.#latest.flags[step] & ITSELF) !== 0;
  }

  #levelAt(depth: number): Level {
    return (this.#levels[depth] ??= {
      flags: new Uint8Array(this.#steps.length),
      children: 0,
      childrenByName: new Map(),
    });
  }
}
