import { SEED_LENGTH } from '../align/chain.js';
import { inCharacters, joined, type Stretch } from '../fingerprint/stretches.js';
import type { Comparable } from './comparable.js';

const SHORTEST_TRACE = 6;

/** Where `a` has wording that `b` has too, though it may be too short for a passage. In UTF-16 units of `a`. */
export function tracesOf(a: Comparable, b: Comparable): Stretch[] {
  const view = a.counted.own;
  const places = b.counted.own.alignable.seeds.firstOfEach(view.alignable.seeds);
  const traces: Stretch[] = [];
  for (let start = 0, end = 0; end <= places.length; end += 1) {
    if (end < places.length && places[end] >= 0) continue;
    const last = end + SEED_LENGTH - 2;
    if (last + 1 - start >= SHORTEST_TRACE) traces.push({ start: view.placeOf(start), end: view.placeOf(last) + 1 });
    start = end + 1;
  }
  return joined(traces).map((trace) => inCharacters(trace, a.words));
}
