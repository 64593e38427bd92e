import * as strings from '../../util/strings.js';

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

  add(word: string): void {
    const { length } = word;
    const needed = this.#length + 3 * length + 1;
    if (needed > this.#buffer.length) this.#buffer = Buffer.concat([this.#buffer], 2 * needed);
    const buffer = this.#buffer;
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
}
