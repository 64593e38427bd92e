// A threshold would let one more line change all of a page's text. So each choice takes effect by degrees.
import type { TextBlock } from '../blocks/text-block.js';

/** From 0 at `none` to 1 at `all`, which may be the lower of the two. */
export const ramp = (value: number, none: number, all: number): number =>
  Math.min(1, Math.max(0, (value - none) / (all - none)));

/** Of the text on which `kept` and `wanted` disagree, gives the first `share` to `wanted`. */
export function shift(blocks: TextBlock[], kept: boolean[], wanted: (index: number) => boolean, share: number): void {
  if (share === 0) return;
  const disputed = [...blocks.keys()].filter((index) => kept[index] !== wanted(index));
  let left = share * disputed.reduce((sum, index) => sum + blocks[index].length, 0);
  for (const index of disputed) {
    if (left < blocks[index].length / 2) return;
    left -= blocks[index].length;
    kept[index] = !kept[index];
  }
}
