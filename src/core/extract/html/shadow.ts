// Declarative shadow DOM: a host shows its `<template shadowrootmode>`, with its own children in that one's slots.
import { appendTo } from '../../../util/lists.js';
import type { Attributes } from './attributes.js';
import { parseHtml, type HtmlHandler } from './parse.js';
import { names, type Tag } from './tags.js';

const HOSTS = names('article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span');

/** Bounds the memory of a host with millions of tiny elements. The text of further ones joins their parent's. */
const MOST_NODES = 300_000;

interface Parent {
  children: Child[];
  shadow?: Parent;
}
type Child = string | (Parent & { tag: Tag; attributes: Attributes });

/** A host's children by the name of their slot. Slots among those children belong to the `outer` host. */
interface Slots {
  assigned: Map<string, Child[]>;
  outer: Slots | undefined;
}

/** Parses HTML, and gives its elements in the order and nesting in which a browser shows them. */
export function parseFlatTree(html: string, handler: HtmlHandler): void {
  if (!/shadowrootmode/i.test(html)) return parseHtml(html, handler);
  const flattener = new Flattener(handler);
  parseHtml(html, flattener);
  flattener.flush();
}

/** Passes events on, but holds them back from the start of a shadow root to the end of its host. */
class Flattener implements HtmlHandler {
  readonly #handler: HtmlHandler;
  readonly #tags: Tag[] = [];
  /** The outermost host, and the open elements in it. */
  readonly #held: Parent[] = [];
  #frame: Tag | undefined;
  #nodes = 0;

  constructor(handler: HtmlHandler) {
    this.#handler = handler;
  }

  open(tag: Tag, attributes: Attributes): void {
    const isRoot = this.#startsShadowRoot(tag, attributes);
    if (tag.isFrame) this.#frame = tag;
    this.#tags.push(tag);
    if (isRoot && this.#held.length === 0) this.#held.push({ children: [] });
    const parent = this.#held.at(-1);
    if (parent === undefined) return this.#handler.open(tag, attributes);
    const isFull = (this.#nodes += 1) > MOST_NODES;
    const node = { tag, attributes, children: [] };
    if (isRoot) parent.shadow = node;
    else parent.children.push(isFull ? ' ' : node);
    this.#held.push(isFull && !isRoot ? parent : node);
  }

  #startsShadowRoot({ name }: Tag, attributes: Attributes): boolean {
    if (name !== 'template' || !/^(?:open|closed)$/i.test(attributes.get('shadowrootmode') ?? '')) return false;
    const host = this.#tags.at(-1) ?? this.#frame;
    return host !== undefined && (host.isCustom || HOSTS.has(host.name)) && this.#held.at(-1)?.shadow === undefined;
  }

  close(): void {
    this.#tags.pop();
    if (this.#held.length === 1) this.flush();
    if (this.#held.pop() === undefined) this.#handler.close();
  }

  release(depth: number): void {
    if (depth <= this.#tags.length - Math.max(1, this.#held.length)) this.#handler.release(depth);
  }

  text(text: string): void {
    if (this.#held.at(-1)?.children.push(text) === undefined) this.#handler.text(text);
  }

  ballast(start: number, end: number): void {
    this.#handler.ballast(start, end);
  }

  flush(): void {
    const host = this.#held.pop();
    if (host !== undefined) show(host, this.#handler);
  }
}

/** Without recursion, as elements may be nested to any depth. */
function show(host: Parent, handler: HtmlHandler): void {
  const path = [{ ...pageContentOf(host, undefined), next: 0, isElement: false }];
  for (let level = path.at(-1); level !== undefined; level = path.at(-1)) {
    const { children, slots, isElement } = level;
    const child = children.at(level.next++);
    if (child === undefined) {
      path.pop();
      if (isElement) handler.close();
    } else if (typeof child === 'string') handler.text(child);
    else {
      const isSlot = child.tag.name === 'slot';
      if (!isSlot) handler.open(child.tag, child.attributes);
      const assigned = isSlot ? takeAssigned(child.attributes.get('name') ?? '', slots) : undefined;
      path.push({ ...(assigned ?? pageContentOf(child, slots)), next: 0, isElement: !isSlot });
    }
  }
}

interface Content {
  children: Child[];
  slots: Slots | undefined;
}

function pageContentOf({ children, shadow }: Parent, slots: Slots | undefined): Content {
  if (shadow === undefined) return { children, slots };
  const assigned = new Map<string, Child[]>();
  for (const child of children)
    appendTo(assigned, typeof child === 'string' ? '' : (child.attributes.get('slot') ?? ''), child);
  return { children: shadow.children, slots: { assigned, outer: slots } };
}

/** The first slot of a name takes all that is assigned to it. */
function takeAssigned(name: string, slots: Slots | undefined): Content | undefined {
  const children = slots?.assigned.get(name);
  slots?.assigned.delete(name);
  return children && { children, slots: slots?.outer };
}
