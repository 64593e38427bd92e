// Which of two pages that share a passage it was written for, where no date tells.
import type { Stretch } from '../core/fingerprint/stretches.js';
import { isParticular } from '../core/text/common-words.js';

/** Less than this beside a passage says nothing of a page's subject. */
const TELLING_WORDS = 15;

/**
 * How alike in their telling words some passages are to the rest of their page: a cosine, from 0 to 1. It is undefined
 * if there is too little else.
 */
export function belongingOf(words: Int32Array, passages: Stretch[]): number | undefined {
  const isInside = new Uint8Array(words.length);
  for (const { start, end } of passages) isInside.fill(1, start, end);
  const [rest, inside] = [new Map<number, number>(), new Map<number, number>()];
  words.forEach((word, i) => {
    const bag = isInside[i] === 1 ? inside : rest;
    if (isParticular(word)) bag.set(word, (bag.get(word) ?? 0) + 1);
  });
  if (rest.size < TELLING_WORDS || inside.size === 0) return undefined;
  // A word weighs the root of its count, so that one much-repeated word does not decide.
  let product = 0;
  for (const [word, count] of inside) product += Math.sqrt(count * (rest.get(word) ?? 0));
  return product / Math.sqrt(sizeOf(inside) * sizeOf(rest));
}

const sizeOf = (bag: Map<number, number>): number => [...bag.values()].reduce((sum, count) => sum + count, 0);
