import { decodeHTMLAttribute } from 'entities/decode';

/** A start tag's attributes. Few are ever asked for, so they stay ranges of the source until they are. */
export class Attributes {
  readonly #html: string;
  /** For each attribute, the start and end of its name, and of its value. */
  readonly #ranges: number[];

  constructor(html: string, ranges: number[]) {
    this.#html = html;
    this.#ranges = ranges;
  }

  get isEmpty(): boolean {
    return this.#ranges.length === 0;
  }

  has(name: string): boolean {
    return this.#find(name) >= 0;
  }

  /** The value of the first attribute of this name, which must be given in lower case. */
  get(name: string): string | undefined {
    const at = this.#find(name);
    if (at < 0) return undefined;
    const value = this.#html.slice(this.#ranges[at + 2], this.#ranges[at + 3]);
    return value.includes('&') ? decodeHTMLAttribute(value) : value;
  }

  #find(name: string): number {
    const ranges = this.#ranges;
    for (let at = 0; at < ranges.length; at += 4) {
      if (ranges[at + 1] - ranges[at] !== name.length) continue;
      let same = 0;
      while (same < name.length && lowerCase(this.#html.charCodeAt(ranges[at] + same)) === name.charCodeAt(same))
        same += 1;
      if (same === name.length) return at;
    }
    return -1;
  }
}

export const NO_ATTRIBUTES = new Attributes('', []);

export const lowerCase = (code: number): number => (code >= 65 && code <= 90 ? code + 32 : code);
