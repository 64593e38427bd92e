// Computations over a page's blocks and containers that many features share. Each is one pass.
import { unitAt } from '../../../util/strings.js';
import { HashTable } from '../../text/hash-table.js';
import { floats, integers } from '../../text/scratch.js';
import type { Outline } from '../blocks/outline.js';

export const fractionOf = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);

/** The value that stands at an index, or -1 past the ends. */
export const valueAt = (values: Float64Array, index: number): number =>
  index >= 0 && index < values.length ? values[index] : -1;

/** The index of the first of the greatest values. */
export function highest(values: Float64Array): number {
  let best = 0;
  for (let i = 1; i < values.length; i += 1) if (values[i] > values[best]) best = i;
  return best;
}

export function products(left: Float64Array, right: Float64Array): Float64Array {
  const values = floats(left.length);
  for (let i = 0; i < left.length; i += 1) values[i] = left[i] * right[i];
  return values;
}

/** The sum of any range of values, in constant time. */
export class RangeSums {
  readonly total: number;
  readonly #sums: Float64Array;

  constructor(values: Float64Array) {
    const sums = floats(values.length + 1);
    for (let i = 0; i < values.length; i += 1) sums[i + 1] = sums[i] + values[i];
    this.#sums = sums;
    this.total = sums[values.length];
  }

  /** Negative if `end` comes before `start`. */
  between(start: number, end: number): number {
    return this.#sums[Math.min(end, this.#sums.length - 1)] - this.#sums[Math.max(start, 0)];
  }
}

/** For each key, the index of the first one that equals it, which stands for their group. */
export function groupsOf(keys: Int32Array): Int32Array {
  // One more than the index, as the table holds no zeros.
  const ends = new HashTable(keys.length >> 1);
  const groups = integers(keys.length);
  for (let i = 0; i < keys.length; i += 1) {
    const end = ends.get(keys[i]);
    if (end === 0) ends.set(keys[i], i + 1);
    groups[i] = end === 0 ? i : end - 1;
  }
  return groups;
}

/** The same for the texts of blocks. Only those that look alike at a glance are read in full. */
export function groupsOfTexts({ blocks }: Outline): Int32Array {
  const roughHashes = integers(blocks.length);
  for (let i = 0; i < blocks.length; i += 1) {
    const { text, length } = blocks[i];
    roughHashes[i] = (length << 20) ^ (unitAt(text, 0) << 10) ^ unitAt(text, length >> 2);
  }
  const groups = groupsOf(roughHashes);
  const sizes = groupSizes(groups);
  const firsts = new Map<string, number>();
  for (let i = 0; i < blocks.length; i += 1) {
    if (sizes[groups[i]] === 1) continue;
    const first = firsts.get(blocks[i].text);
    if (first === undefined) firsts.set(blocks[i].text, i);
    groups[i] = first ?? i;
  }
  return groups;
}

/** By group, the sum of its members' values. */
export function groupSums(groups: Int32Array, values: Float64Array): Float64Array {
  const sums = floats(groups.length);
  for (let i = 0; i < groups.length; i += 1) sums[groups[i]] += values[i];
  return sums;
}

export function groupSizes(groups: Int32Array): Float64Array {
  const sizes = floats(groups.length);
  for (let i = 0; i < groups.length; i += 1) sizes[groups[i]] += 1;
  return sizes;
}

/** For each container, the innermost ancestor that it has in common with `target`. */
export function meetingPoints({ containers }: Outline, target: number): Int32Array {
  const points = integers(containers.length);
  for (let index = target; index > 0; index = containers[index].parent) points[index] = index;
  for (let index = 1; index < containers.length; index += 1) points[index] ||= points[containers[index].parent];
  return points;
}
