// What features are, and the shapes of computation that many of them share.
import type { Outline } from '../outline.js';

/** A number for each block of a page, by the block's index. */
export type Feature = (block: number) => number;

export type Features = Record<string, Feature>;

export const share = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);

/** One row of values for each of the blocks. */
export function tabulate(features: Features, blocks: number[]): Float32Array {
  const columns = Object.values(features);
  const table = new Float32Array(blocks.length * columns.length);
  columns.forEach((feature, column) => {
    for (let row = 0; row < blocks.length; row += 1) table[row * columns.length + column] = feature(blocks[row]);
  });
  return table;
}

/** The feature of the block that stands `offset` places away, or -1 past the page's ends. */
export const shifted =
  ({ blocks }: Outline, feature: Feature, offset: number): Feature =>
  (block) =>
    block + offset >= 0 && block + offset < blocks.length ? feature(block + offset) : -1;

/** The sum of a feature over the blocks from `start` up to `end`, in constant time. */
export function rangeSums({ blocks }: Outline, feature: Feature): (start: number, end: number) => number {
  const sums = new Float64Array(blocks.length + 1);
  for (let block = 0; block < blocks.length; block += 1) sums[block + 1] = sums[block] + feature(block);
  return (start, end) => sums[Math.min(end, blocks.length)] - sums[Math.max(start, 0)];
}

/** The sum of a feature over all the blocks that have the same key as a block. */
export function groupSums({ blocks }: Outline, keyOf: (block: number) => number | string, feature: Feature): Feature {
  const firstByKey = new Map<number | string, number>();
  const firsts = new Int32Array(blocks.length);
  const sums = new Float64Array(blocks.length);
  for (let block = 0; block < blocks.length; block += 1) {
    const key = keyOf(block);
    firsts[block] = firstByKey.get(key) ?? block;
    if (firsts[block] === block) firstByKey.set(key, block);
    sums[firsts[block]] += feature(block);
  }
  return (block) => sums[firsts[block]];
}

/** The nearest other block that passes a test, looking backwards (-1) or forwards (1); or -1. */
export function nearest({ blocks }: Outline, passes: (block: number) => boolean, direction: -1 | 1): Int32Array {
  const found = new Int32Array(blocks.length);
  let latest = -1;
  for (let step = 0; step < blocks.length; step += 1) {
    const block = direction === -1 ? step : blocks.length - 1 - step;
    found[block] = latest;
    if (passes(block)) latest = block;
  }
  return found;
}

/** For each container, the innermost ancestor that it has in common with `target`. */
export function meetingPoints({ containers }: Outline, target: number): Int32Array {
  const points = new Int32Array(containers.length);
  for (let index = target; index > 0; index = containers[index].parent) points[index] = index;
  for (let index = 1; index < containers.length; index += 1) points[index] ||= points[containers[index].parent];
  return points;
}
