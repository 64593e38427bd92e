import type { Block, Outline } from './outline.js';

/** A line of up to this length is a label, a date or a button as often as it is content. */
const LABEL_LENGTH = 20;

/** Such lines still count a little, since a table or a poem has no others. */
const LABEL_WEIGHT = 0.25;

const DENSE_CHARACTERS = /[\u3040-\u9fff\uac00-\ud7af]+/g;

/** A block's length, where a Chinese, Japanese or Korean character counts as the three letters that it is worth. */
export function lengthOf({ text }: Block): number {
  return 3 * text.length - 2 * text.replace(DENSE_CHARACTERS, '').length;
}

export const isMostlyLinks = (block: Block): boolean => block.linkShare > 0.6;

/** How much running text a block holds. */
export function proseOf(block: Block): number {
  const length = isMostlyLinks(block) ? 0 : lengthOf(block) * (1 - block.linkShare);
  return Math.max(LABEL_WEIGHT * length, length - LABEL_LENGTH);
}

/** For each container, the sum of `values` over the blocks inside it at any depth. */
export function subtreeSums({ containers, blocks }: Outline, values: number[]): Float64Array {
  const sums = new Float64Array(containers.length);
  blocks.forEach((block, i) => (sums[block.container] += values[i]));
  for (let index = containers.length - 1; index > 0; index -= 1) sums[containers[index].parent] += sums[index];
  return sums;
}
