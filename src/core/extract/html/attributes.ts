import { decodeHTMLAttribute } from 'entities/decode';
import * as strings from '../../../util/strings.js';
import { integers } from '../../text/scratch.js';
import type { HtmlSource } from './source.js';

// Bound here, since V8 would fetch and check an import at each use in a loop.
const { unitAt } = strings;

const RANGES_A_CHUNK = 4096;

/** Among the marks of names, says that some value may have a character reference. */
const ESCAPED = 1 << 29;

/** A start tag's attributes. Few are ever asked for, so they stay ranges of the source until they are. */
export class Attributes {
  readonly #html: string;
  /** From `#start` to `#end`: for each attribute, the start and end of its name, and of its value. */
  readonly #ranges: Int32Array;
  readonly #start: number;
  readonly #end: number;
  /** A bit for each name. Most questions are about a name that is not there, and this answers them. */
  readonly #marks: number;

  constructor(html: string, ranges: Int32Array, start: number, end: number, marks: number) {
    this.#html = html;
    this.#ranges = ranges;
    this.#start = start;
    this.#end = end;
    this.#marks = marks;
  }

  get isEmpty(): boolean {
    return this.#start === this.#end;
  }

  has(name: string): boolean {
    return this.#mayHave(name) && this.#find(name) >= 0;
  }

  /** The value of the first attribute of this name, which must be given in lower case. */
  get(name: string): string | undefined {
    return this.#mayHave(name) ? this.#valueOf(name) : undefined;
  }

  #mayHave(name: string): boolean {
    return (this.#marks & markOf(unitAt(name, 0), name.length)) !== 0;
  }

  #valueOf(name: string): string | undefined {
    const at = this.#find(name);
    if (at < 0) return undefined;
    const value = this.#html.slice(this.#ranges[at + 2], this.#ranges[at + 3]);
    return this.#marks & ESCAPED && value.includes('&') ? decodeHTMLAttribute(value) : value;
  }

  #find(name: string): number {
    const ranges = this.#ranges;
    const { length } = name;
    for (let at = this.#start; at < this.#end; at += 4) {
      if (ranges[at + 1] - ranges[at] !== length) continue;
      let same = 0;
      while (same < length && lowerCase(unitAt(this.#html, ranges[at] + same)) === unitAt(name, same)) same += 1;
      if (same === length) return at;
    }
    return -1;
  }
}

export const NO_ATTRIBUTES = new Attributes('', new Int32Array(), 0, 0, 0);

/** Gathers the attributes of one tag after another, in arrays that many tags share. */
export class AttributeWriter {
  readonly #source: HtmlSource;
  #ranges = integers(RANGES_A_CHUNK);
  #start = 0;
  #end = 0;
  #marks = 0;

  constructor(source: HtmlSource) {
    this.#source = source;
  }

  add(nameStart: number, nameEnd: number, valueStart: number, valueEnd: number): void {
    if (this.#end === this.#ranges.length) this.#moveOn();
    const ranges = this.#ranges;
    const at = this.#end;
    ranges[at] = nameStart;
    ranges[at + 1] = nameEnd;
    ranges[at + 2] = valueStart;
    ranges[at + 3] = valueEnd;
    this.#end = at + 4;
    this.#marks |= markOf(unitAt(this.#source.html, nameStart), nameEnd - nameStart);
    if (this.#source.hasAmpersand(valueStart, valueEnd)) this.#marks |= ESCAPED;
  }

  /** Those that were added since the last call. */
  take(): Attributes {
    if (this.#start === this.#end) return NO_ATTRIBUTES;
    const attributes = new Attributes(this.#source.html, this.#ranges, this.#start, this.#end, this.#marks);
    this.#start = this.#end;
    this.#marks = 0;
    return attributes;
  }

  #moveOn(): void {
    const begun = this.#ranges.subarray(this.#start);
    this.#ranges = integers(Math.max(RANGES_A_CHUNK, 2 * begun.length));
    this.#ranges.set(begun);
    this.#start = 0;
    this.#end = begun.length;
  }
}

/** One of 29 bits, whatever the case of the first letter. */
const markOf = (firstUnit: number, length: number): number => 1 << (((firstUnit & 31) + 7 * length) % 29);

const lowerCase = (code: number): number => (code >= 65 && code <= 90 ? code + 32 : code);
