import { decodeHTML } from 'entities/decode';
import * as strings from '../../../util/strings.js';

// Bound here, since V8 would fetch and check an import at each use in a loop.
const { interned, unitAt } = strings;

/** A name of up to this many ASCII characters fits in a small integer. */
const LONGEST_PACKED_NAME = 4;
const NAME_SLOTS = 1024;

// The short names that were met last, since nearly all tags are a few of those.
const packedNames = new Int32Array(NAME_SLOTS);
const recentNames = new Array<string>(NAME_SLOTS).fill('');

/** Cuts the pieces out of a page's HTML, from its start to its end. */
export class HtmlSource {
  #nextAmpersand = -1;

  constructor(readonly html: string) {}

  /** Whether the range may have a character reference. One search serves all the ranges up to the next. */
  hasAmpersand(start: number, end: number): boolean {
    if (this.#nextAmpersand < start) {
      const at = this.html.indexOf('&', start);
      this.#nextAmpersand = at < 0 ? this.html.length : at;
    }
    return this.#nextAmpersand < end;
  }

  text(start: number, end: number): string {
    const text = this.html.slice(start, end);
    return this.hasAmpersand(start, end) ? decodeHTML(text) : text;
  }

  /** A tag's name. A string that was met before is quicker to look up and to compare than a new one. */
  name(start: number, end: number): string {
    let packed = 0;
    let bits = 0;
    for (let at = start; at < end && end - start <= LONGEST_PACKED_NAME; at += 1) {
      const unit = unitAt(this.html, at);
      packed = (packed << 7) | unit;
      bits |= unit;
    }
    if (packed === 0 || bits > 0x7f) return this.html.slice(start, end);
    const slot = (Math.imul(packed, 0x9e3779b1) >>> 16) % NAME_SLOTS;
    if (packedNames[slot] !== packed) {
      packedNames[slot] = packed;
      recentNames[slot] = interned(this.html.slice(start, end));
    }
    return recentNames[slot];
  }
}
