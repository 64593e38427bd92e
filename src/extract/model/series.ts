// Computations over a page's blocks and containers that many features share. Each is one pass.
import type { Outline } from '../outline.js';

export const share = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);

/** The value that stands at an index, or -1 past the ends. */
export const valueAt = (values: ArrayLike<number>, index: number): number =>
  index >= 0 && index < values.length ? values[index] : -1;

/** The index of the first of the greatest values. */
export function highest(values: ArrayLike<number>): number {
  let best = 0;
  for (let i = 1; i < values.length; i += 1) if (values[i] > values[best]) best = i;
  return best;
}

/** The sum of any range of values, in constant time. */
export class RangeSums {
  readonly total: number;
  readonly #sums = [0];

  constructor(values: ArrayLike<number>) {
    let sum = 0;
    for (let i = 0; i < values.length; i += 1) this.#sums.push((sum += values[i]));
    this.total = sum;
  }

  /** Negative if `end` comes before `start`. */
  between(start: number, end: number): number {
    return this.#sums[Math.min(end, this.#sums.length - 1)] - this.#sums[Math.max(start, 0)];
  }
}

/** For each key, the index of the first one that equals it, which stands for their group. */
export function groupsOf<Key>(keys: Key[]): number[] {
  const firsts = new Map<Key, number>();
  return keys.map((key, index) => firsts.get(key) ?? (firsts.set(key, index), index));
}

/** By group, the sum of its members' values, or else their number. */
export function groupSums(groups: number[], values?: ArrayLike<number>): Float64Array {
  const sums = new Float64Array(groups.length);
  for (let i = 0; i < groups.length; i += 1) sums[groups[i]] += values === undefined ? 1 : values[i];
  return sums;
}

/** For each container, the innermost ancestor that it has in common with `target`. */
export function meetingPoints({ containers }: Outline, target: number): number[] {
  const points = new Array<number>(containers.length).fill(0);
  for (let index = target; index > 0; index = containers[index].parent) points[index] = index;
  for (let index = 1; index < containers.length; index += 1) points[index] ||= points[containers[index].parent];
  return points;
}
