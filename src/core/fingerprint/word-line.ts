import * as strings from '../../util/strings.js';
import { PLAIN } from '../text/words.js';

// Bound here, since V8 would fetch and check an import at each use in a loop.
const { unitAt } = strings;

const SPACE = 0x20;

const shared = Buffer.alloc(16 * 1024);

/** Words with spaces between them, in UTF-8, without a string being made. It is valid until the next one is begun. */
export class WordLine {
  #buffer = shared;
  #length = 0;

  get bytes(): Uint8Array {
    return new Uint8Array(this.#buffer.buffer, this.#buffer.byteOffset, this.#length - 1);
  }

  /** Adds a word in lower case, unless it is more than plain ASCII. */
  addPlain(units: Uint16Array, start: number, end: number): boolean {
    const buffer = this.#withRoomFor(end - start);
    let at = this.#length;
    for (let i = start; i < end; i += 1) if ((buffer[at++] = PLAIN[units[i]]) === 0) return false;
    buffer[at] = SPACE;
    this.#length = at + 1;
    return true;
  }

  add(word: string): void {
    const { length } = word;
    const buffer = this.#withRoomFor(3 * length);
    let at = this.#length;
    for (let i = 0; i < length; i += 1) {
      const unit = unitAt(word, i);
      if (unit < 0x80) buffer[at++] = unit;
      else if (unit >= 0xd800) {
        at += buffer.write(word.slice(i), at);
        break;
      } else {
        if (unit >= 0x800) buffer[at++] = 0xe0 | (unit >> 12);
        buffer[at++] = unit < 0x800 ? 0xc0 | (unit >> 6) : 0x80 | ((unit >> 6) & 0x3f);
        buffer[at++] = 0x80 | (unit & 0x3f);
      }
    }
    buffer[at] = SPACE;
    this.#length = at + 1;
  }

  #withRoomFor(bytes: number): Buffer {
    const needed = this.#length + bytes + 1;
    if (needed > this.#buffer.length) this.#buffer = Buffer.concat([this.#buffer], 2 * needed);
    return this.#buffer;
  }
}
