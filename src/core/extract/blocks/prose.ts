import { floats } from '../../text/scratch.js';
import type { Outline } from './outline.js';
import type { TextBlock } from './text-block.js';

/** A line of up to this length is a label, a date or a button as often as it is content. */
const LABEL_LENGTH = 20;

/** Such lines still count a little, since a table or a poem has no others. */
const LABEL_WEIGHT = 0.25;

export const isMostlyLinks = (block: TextBlock): boolean => block.linkShare > 0.6;

/** The share of the blocks' text that is in links, to two places. */
export function linkShareOf(blocks: TextBlock[]): number {
  const linked = blocks.reduce((sum, block) => sum + block.length * (block.isLinkedLabel ? 1 : block.linkShare), 0);
  return linked === 0 ? 0 : Math.round((100 * linked) / blocks.reduce((sum, { length }) => sum + length, 0)) / 100;
}

/** How much running text a block holds. */
export function proseOf(block: TextBlock): number {
  const length = isMostlyLinks(block) ? 0 : block.length * (1 - block.linkShare);
  return Math.max(LABEL_WEIGHT * length, length - LABEL_LENGTH);
}

/** A number for each block or container. */
export function measured<Item>(items: Item[], measure: (item: Item, index: number) => number): Float64Array {
  const values = floats(items.length);
  for (let index = 0; index < items.length; index += 1) values[index] = measure(items[index], index);
  return values;
}

/** The sum of the values of the kept blocks. */
export function keptSum(values: Float64Array, kept: boolean[]): number {
  let sum = 0;
  for (let index = 0; index < values.length; index += 1) if (kept[index]) sum += values[index];
  return sum;
}

/** For each container, the sum of `values` over the blocks inside it at any depth. */
export function subtreeSums(outline: Outline, values: Float64Array): Float64Array {
  const { containers, blocks } = outline;
  const sums = floats(containers.length);
  for (let index = 0; index < blocks.length; index += 1) sums[blocks[index].container] += values[index];
  return addUpwards(outline, sums);
}

/** Adds each container's value to those of its ancestors. */
export function addUpwards({ containers }: Outline, sums: Float64Array): Float64Array {
  for (let index = containers.length - 1; index > 0; index -= 1) sums[containers[index].parent] += sums[index];
  return sums;
}

/** The index after a container's last descendant. Its descendants follow it without a gap. */
export function subtreeEnd({ containers }: Outline, root: number): number {
  let end = root + 1;
  while (end < containers.length && containers[end].parent >= root) end += 1;
  return end;
}
