import { isHidden } from '../blocks/hints.js';
import { NO_ATTRIBUTES, type Attributes } from '../html/attributes.js';
import type { Tag } from '../html/tags.js';
import { SelectorMatcher } from './selector-matcher.js';
import { compileSelector, type Step } from './selector.js';

/** CSS selectors that overrule the automatic choice of the main text. */
export interface Selection {
  include: string[];
  exclude: string[];
}

/** What the selectors say of a place in the page. `hidden` is a hidden element inside an included one. */
type Choice = 'included' | 'excluded' | 'hidden' | 'none';

/** Applies a selection to the parser's events, inside the `html` and `body` that a browser would supply. */
export class SelectionTracker {
  /** Whether an element has matched `include`. */
  hasIncluded = false;
  readonly #steps: Step[] = [];
  readonly #include: number[];
  readonly #exclude: number[];
  readonly #frameAttributes = new Map<string, Attributes>();
  readonly #choices: Choice[] = [];
  /** Absent until the body starts. */
  #matcher: SelectorMatcher | undefined;
  #ofBody: Choice = 'none';
  #ignoredDepth = 0;

  constructor({ include, exclude }: Selection) {
    this.#include = include.flatMap((selector) => compileSelector(selector, this.#steps));
    this.#exclude = exclude.flatMap((selector) => compileSelector(selector, this.#steps));
  }

  open({ name, isFrame, isHeadContent }: Tag, attributes: Attributes): void {
    const isInHead = this.#matcher === undefined && isHeadContent;
    if (this.#ignoredDepth > 0 || isInHead || isFrame) {
      if (this.#ignoredDepth === 0 && isFrame) this.#noteFrame(name, attributes);
      this.#ignoredDepth += 1;
      return;
    }
    const matcher = this.#matcher ?? this.#startBody();
    matcher.open(name, attributes);
    const inherited = this.#choices.at(-1) ?? this.#ofBody;
    const isConcealed = inherited === 'included' && isHidden(attributes);
    this.#choices.push(this.#choose(matcher, isConcealed ? 'hidden' : inherited));
  }

  close(): void {
    if (this.#ignoredDepth > 0) this.#ignoredDepth -= 1;
    else {
      this.#matcher?.close();
      this.#choices.pop();
    }
  }

  /** The choice for text at this point. */
  choiceFor(text: string): Choice {
    if (this.#matcher === undefined && this.#ignoredDepth === 0 && /\S/.test(text)) this.#startBody();
    return this.#choices.at(-1) ?? this.#ofBody;
  }

  #noteFrame(name: string, attributes: Attributes): void {
    if (this.#frameAttributes.has(name)) return;
    this.#frameAttributes.set(name, attributes);
    // Something stray in the head starts the body early; selectors still expect the real tag's attributes.
    if (name === 'body' && this.#choices.length === 0) this.#startBody();
  }

  #startBody(): SelectorMatcher {
    const matcher = new SelectorMatcher(this.#steps);
    matcher.open('html', this.#frameAttributes.get('html') ?? NO_ATTRIBUTES);
    const ofHtml = this.#choose(matcher, 'none');
    matcher.open('head', NO_ATTRIBUTES);
    matcher.close();
    matcher.open('body', this.#frameAttributes.get('body') ?? NO_ATTRIBUTES);
    this.#ofBody = this.#choose(matcher, ofHtml);
    return (this.#matcher = matcher);
  }

  #choose(matcher: SelectorMatcher, inherited: Choice): Choice {
    const isIncluded = this.#include.some((step) => matcher.matches(step));
    this.hasIncluded ||= isIncluded;
    if (inherited === 'excluded' || this.#exclude.some((step) => matcher.matches(step))) return 'excluded';
    return isIncluded ? 'included' : inherited;
  }
}
