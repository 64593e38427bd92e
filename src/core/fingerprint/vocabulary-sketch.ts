// An odd sketch (Mitzenmacher, Pagh and Pham, 2014): each distinct word flips one bit. Two sketches differ in about as
// many bits as there are words that only one of the texts has, however long the texts are.
import { HashTable } from '../text/hash-table.js';
import { withScratch } from '../text/scratch.js';

const BITS = 128;

export function vocabularySketchOf(words: Int32Array): string {
  const sketch = Buffer.alloc(BITS / 8);
  withScratch(() => {
    const met = new HashTable(words.length);
    for (let i = 0; i < words.length; i += 1) {
      if (met.get(words[i]) > 0) continue;
      met.set(words[i], 1);
      const bit = (words[i] >>> 2) % BITS;
      sketch[bit >> 3] ^= 1 << (bit & 7);
    }
  });
  return sketch.toString('base64url');
}

export const readSketch = (sketch: string): Uint8Array => Buffer.from(sketch, 'base64url');

export function differingBits(a: Uint8Array, b: Uint8Array): number {
  let count = 0;
  for (let i = 0; i < a.length; i += 1) for (let bits = a[i] ^ b[i]; bits !== 0; bits &= bits - 1) count += 1;
  return count;
}
